"""A bot that searches at the pace of a Zoom-in! bot."""

import math

from games.everyone.rules.state import State
from games.zoom_in.rules.bot import REACH, SKILLS, SLOWNESS, SPREAD, TURN_DELAY
from rules import SECOND, Action, Bot


def next_action(state: State, bot: Bot) -> Action | None:
    if state.phase in ("ready", "reveal"):
        return Action("turn", state.since + TURN_DELAY)
    search = state.players[bot.seat].search
    if search is None or bot.seat not in state.race.seats:
        return None
    skill, rng = SKILLS[bot.strength], bot.rng(state.turned, search.misses)
    median = skill.green_seconds * SECOND * SLOWNESS[state.card.colour]
    began = state.race.locked_until(bot.seat) or state.opens
    at = began + REACH + round(rng.lognormvariate(math.log(median), SPREAD))
    return Action("miss" if rng.random() < skill.wrong_share else "found", at, bot.seat)
