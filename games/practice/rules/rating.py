"""Ratings of players and cards, on one scale, and the time that makes a card a fair test.

It is Elo's model with the clock added: the odds of a find in time depend on the player's rating less the
card's, and doubling the time is worth as much as 300 points. Every result is rounded to a whole number,
so a record replays alike on any machine.
"""

import math
from dataclasses import dataclass

from rules import SECOND

START, LOWEST = 1000, 300  # Below LOWEST, even the longest clock on the easiest card would be too short.
TARGET = 0.8
EVEN_MS = 15 * SECOND  # between equal ratings, the time that gives even odds
POINTS_PER_DOUBLING = 300
POINTS_PER_LOGIT = 400 / math.log(10)
SHORTEST_MS, LONGEST_MS = 2 * SECOND, 60 * SECOND
COLOUR_RATINGS = {"green": 850, "blue": 1050, "purple": 1250, "yellow": 1150}

_TARGET_LEAD = POINTS_PER_LOGIT * math.log(TARGET / (1 - TARGET))


@dataclass(frozen=True, slots=True)
class LearningRate:
    """A rating's learning rate: `first` points for a full surprise at first, falling to `least`."""

    first: int
    least: int

    def step(self, count: int) -> float:
        # A Kalman filter's gain: each attempt adds the information of one coin tossed at the target.
        information = count * TARGET * (1 - TARGET) / POINTS_PER_LOGIT
        return max(self.least, 1 / (1 / self.first + information))


PLAYER_RATE, CARD_RATE = LearningRate(300, 20), LearningRate(60, 10)


@dataclass(frozen=True, slots=True)
class Rating:
    points: int = START
    count: int = 0

    def moved(self, gain: int) -> "Rating":
        return Rating(self.points + gain, self.count + 1)


def chance(player: int, card: int, limit_ms: int) -> float:
    """Return the probability of a find within the limit, without a hint.

    >>> chance(1000, 1000, 15_000)
    0.5
    """
    lead = player - card + POINTS_PER_DOUBLING * math.log2(max(limit_ms, 1) / EVEN_MS)
    return (1 + math.tanh(lead / POINTS_PER_LOGIT / 2)) / 2


def target_time(player: int, card: int) -> int:
    """Return the time in which this player finds this card 8 times in 10, within the clock's limits."""
    doublings = (card - player + _TARGET_LEAD) / POINTS_PER_DOUBLING
    return max(SHORTEST_MS, min(LONGEST_MS, round(EVEN_MS * 2 ** min(doublings, 10) / 100) * 100))


def first_clock(usual_ms: int, player: int) -> int:
    """Return the first card's time: up to twice the usual for a slow player, but never less than it."""
    doublings = max(0, min(1, (START - player) / POINTS_PER_DOUBLING))
    return round(usual_ms * math.pow(2, doublings) / SECOND) * SECOND


def target_card_rating(player: int, limit_ms: int) -> int:
    """Return the rating of a card that this player finds 8 times in 10 within the limit."""
    return round(player - _TARGET_LEAD + POINTS_PER_DOUBLING * math.log2(limit_ms / EVEN_MS))


def gains(player: Rating, card: Rating, limit_ms: int, success: bool) -> tuple[int, int]:
    """Return what one attempt adds to the player's rating, and to the card's."""
    surprise = success - chance(player.points, card.points, limit_ms)
    gain = max(round(surprise * PLAYER_RATE.step(player.count)), min(0, LOWEST - player.points))
    return gain, round(-surprise * CARD_RATE.step(card.count))
