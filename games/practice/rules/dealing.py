"""Chooses the next card and its time limit."""

import math
from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

from games.practice.rules import rating
from games.practice.rules.options import Card
from games.practice.rules.state import Attempt, State
from rules import SECOND, Deck

COMFORTABLE_MS = 15 * SECOND  # the real game's base time
TWICE_AS_OFTEN = 150  # The handicap that doubles a card's chance of being drawn.
# A card this many rating points further from the ideal than the best one comes a third as often.
RATING_SPREAD = 250


def deal(state: State, at: int) -> State:
    if state.mode.in_order:
        card = state.deck.cards[0]
    else:
        state, card = _choose(state if state.deck else _reuse(state))
    player = state.ratings[state.skill_for(card)].points
    limit = _fixed_limit(state) or max(
        rating.target_time(player, card.difficulty), state.mode.known_ms * card.known
    )
    if state.clock:
        limit = min(limit, state.clock.left(at))
    return replace(
        state,
        deck=state.deck.without(card),
        search=Attempt(card, at, limit),
        race=state.race.next([0], at),
        review_ends=None,
    )


def _fixed_limit(state: State) -> int | None:
    mode = state.mode
    return mode.card_ms and max(rating.SHORTEST_MS, round(mode.card_ms * mode.shrink**state.finds))


def _reuse(state: State) -> State:
    """Turn the used cards into a new deck.

    The last one is held back, so that it does not come twice running.
    """
    last, others = state.used.draw()
    return (
        replace(state, deck=others, used=Deck((last,)))
        if others
        else replace(state, deck=state.used, used=others)
    )


def _choose(state: State) -> tuple[State, Card]:
    """Draw a card at random, favouring weak zones and cards that the player would find 8 times in 10."""
    limit = _fixed_limit(state) or COMFORTABLE_MS
    ideals = [rating.target_card_rating(each.points, limit) for each in state.ratings]
    gaps = [abs(card.rating - ideals[state.skill_for(card)]) for card in state.deck]
    least = min(gaps)
    lots = list(
        accumulate(
            math.ceil(
                10_000
                * 2 ** (card.handicap / TWICE_AS_OFTEN)
                * math.exp(-(((gap - least) / RATING_SPREAD) ** 2))
            )
            for card, gap in zip(state.deck, gaps, strict=True)
        )
    )
    drawn, chance = state.chance.below(lots[-1])
    return replace(state, chance=chance), state.deck.cards[bisect_right(lots, drawn)]
