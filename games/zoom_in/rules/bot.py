"""A bot that searches as people do: slower on hard cards, and sometimes fooled by a look-alike.

The figures are chosen to give a fair game at each strength; they are not measured on people.
"""

import math
from dataclasses import dataclass

from games.zoom_in.rules.cards import Card
from games.zoom_in.rules.state import State
from rules import SECOND, Action, Bot, Strength


@dataclass(frozen=True, slots=True)
class Skill:
    green_seconds: float  # the median time to find a green card
    wrong_share: float  # the share of its points that are wrong


SKILLS = {
    Strength.EASY: Skill(15.0, 0.25),
    Strength.MEDIUM: Skill(9.0, 0.12),
    Strength.HARD: Skill(5.0, 0.04),
}
SLOWNESS = {"green": 1.0, "blue": 1.7, "purple": 2.8, "yellow": 2.2}
SPREAD = 0.7  # the standard deviation of a search time's logarithm
DIVIDED_ATTENTION = 0.3  # how much each further card slows the search for the others
FAMILIAR_AFTER = 60 * SECOND  # A card that has been in the series this long is found twice as quickly.
HINT_SPEED_UP = 0.5
SECOND_TRY_SPEED_UP = 0.5  # part of the board has been ruled out
REACH = 700  # ms to look at the card and move a hand
TURN_DELAY = 2 * SECOND  # the pause before turning a card, so that people can follow the game


def next_action(state: State, bot: Bot) -> Action | None:
    if bot.seat in state.turners:
        return Action("turn", state.ready_since + TURN_DELAY, bot.seat)
    if bot.seat not in state.race.seats or not state.answerable:
        return None
    player = state.players[bot.seat]
    began = max(state.race.opens, player.missed_at, state.race.locked_until(bot.seat) or 0)
    card = min(state.answerable, key=lambda card: _search_time(state, bot, card))
    at = began + REACH + _search_time(state, bot, card)
    if bot.rng("wrong", state.race.number, player.misses).random() < SKILLS[bot.strength].wrong_share:
        return Action("miss", at, bot.seat, race=state.race.number)
    return Action("found", at, bot.seat, {"card": card.id})


def _search_time(state: State, bot: Bot, card: Card) -> int:
    player = state.players[bot.seat]
    median = SKILLS[bot.strength].green_seconds * SECOND * SLOWNESS[card.colour]
    median *= 1 + DIVIDED_ATTENTION * (len(state.answerable) - 1)
    if card in state.series:
        median /= 1 + (state.race.opens - dict(state.missed)[card]) / FAMILIAR_AFTER
    if card in state.hinted:
        median *= HINT_SPEED_UP
    if player.missed_at > state.race.opens:
        median *= SECOND_TRY_SPEED_UP
    rng = bot.rng("search", state.race.number, player.misses, card.id)
    return round(rng.lognormvariate(math.log(median), SPREAD))
