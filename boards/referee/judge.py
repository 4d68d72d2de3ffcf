"""Judges whether a fingertip is on a card's illustration."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from boards.pack import Card, Pack
from vision.camera.watcher import Advice, Fingertip

HALF_A_FINGER = 0.014
"""As a share of the board's width, like the two below."""
_STOPS_SHORT = 0.01
"""People stop short of a small thing, so as not to hide it."""
_NEAR_MISS = 0.028

# Heights over the board, in fingers' widths.
_LOWEST_NAIL, _NAIL = 0.2, 0.5
"""The nail of a finger that touches. A low camera sees even that beyond its place."""
_HOVER = 3.0
"""The nail of a finger that is about 4 cm in the air."""


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Ruling:
    card: Card | None
    """The card pointed at, if any."""
    doubtful: bool
    """Whether the camera could easily be mistaken."""
    advice: Advice | None = None
    """What the player can do to settle the doubt."""

    @property
    def verdict(self) -> Verdict:
        """Return the verdict. A doubtful miss is "unsure", so that it never counts against the player."""
        return Verdict.RIGHT if self.card else Verdict.UNSURE if self.doubtful else Verdict.WRONG


def judge(pack: Pack, fingertip: Fingertip, among: Iterable[int] | None = None) -> Ruling:
    """Judge a fingertip against the cards with the ids in `among`, or against all."""
    width, seen = max(pack.width, pack.height), fingertip.on_board
    reach, parallax = HALF_A_FINGER * width, math.hypot(*fingertip.parallax)
    # On a small page, a finger hides more than the usual near miss.
    near = max(_NEAR_MISS * width, 0.6 * fingertip.width_on_board)
    cards = pack.cards if among is None else map(pack.card, among)
    nearby = [card.id for card in cards if card.is_at(*seen, near + _HOVER * parallax)]

    def card_at(places: Iterable[Iterable[float]], tolerance: float) -> Card | None:
        return next(filter(None, (pack.card_at(x, y, nearby, tolerance) for x, y in places)), None)

    touched, lowest = fingertip.under(_NAIL), fingertip.under(_LOWEST_NAIL)
    ahead = np.add(lowest, np.multiply(fingertip.direction, _STOPS_SHORT * width))
    if card := card_at((touched, lowest, ahead), reach):
        return Ruling(card, doubtful=not fingertip.sure)
    near_miss = card_at((touched, seen), near) is not None
    # A finger does not come straight down, so it need only hover near the card.
    below = map(fingertip.under, np.linspace(_NAIL, _HOVER, 12))
    if not fingertip.touches and card_at(below, reach if near_miss else near):
        return Ruling(None, doubtful=True, advice=Advice.TOUCH)
    return Ruling(None, doubtful=near_miss or not fingertip.sure)
