"""A bot that looks for one target at a time, as slowly as a Zoom-in! bot looks for a hard card."""

import math

from games.puzzle.rules.state import State
from games.zoom_in.rules.bot import REACH, SKILLS, SLOWNESS, SPREAD, TURN_DELAY
from rules import SECOND, Action, Bot


def next_action(state: State, bot: Bot) -> Action | None:
    if not state.left:
        return None
    if state.began is None:
        return Action("turn", TURN_DELAY, bot.seat)
    player, skill = state.players[bot.seat], SKILLS[bot.strength]
    rng = bot.rng(player.answered_at)
    search = round(rng.lognormvariate(math.log(skill.green_seconds * SECOND * SLOWNESS["purple"]), SPREAD))
    at = max(state.began, player.answered_at, state.race.locked_until(bot.seat) or 0) + REACH + search
    if rng.random() < skill.wrong_share:
        return Action("miss", at, bot.seat)
    return Action("found", at, bot.seat, {"card": rng.choice(state.left).card})
