"""A bot that practises, at the speeds of the Zoom-in! bots."""

import math

from games.practice.rules.state import State
from games.zoom_in.rules.bot import REACH, SKILLS, SLOWNESS, SPREAD, TURN_DELAY
from rules import SECOND, Action, Bot


def next_action(state: State, bot: Bot) -> Action | None:
    if state.phase == "ready":
        return Action("turn", TURN_DELAY, bot.seat)
    if state.search is None:
        return None
    card, skill = state.search.card, SKILLS[bot.strength]
    rng = bot.rng(state.race.number, state.search.misses, *state.search.counted)
    median = skill.green_seconds * SECOND * SLOWNESS[card.colour]
    began = max(state.race.locked_until(bot.seat) or 0, state.search.began)
    at = began + REACH + round(rng.lognormvariate(math.log(median), SPREAD))
    if rng.random() < skill.wrong_share:
        return Action("miss", at, bot.seat)
    return Action("found", at, bot.seat, {"card": card.id})
