"""Judges whether a fingertip is on a card's illustration."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from boards.pack import Card, Pack
from vision.camera.watcher import Fingertip

_HALF_A_FINGER = 0.014
"""As a share of the board's width, like the two below."""
_STOPS_SHORT = 0.01
"""People stop short of a small thing, so as not to hide it."""
_NEAR_MISS = 0.028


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

    @property
    def verdict(self) -> Verdict:
        """Return the verdict. A doubtful miss is "unsure", so that it never counts against the player."""
        return Verdict.RIGHT if self.card else Verdict.UNSURE if self.doubtful else Verdict.WRONG


def judge(pack: Pack, fingertip: Fingertip, among: Iterable[int] | None = None) -> Ruling:
    """Judge a fingertip against the cards with the ids in `among`, or against all."""
    ids = None if among is None else list(among)
    width = max(pack.width, pack.height)
    (x, y), (along_x, along_y) = fingertip.on_board, fingertip.direction
    ahead = x + along_x * _STOPS_SHORT * width, y + along_y * _STOPS_SHORT * width
    card = pack.card_at(x, y, ids, _HALF_A_FINGER * width) or pack.card_at(
        *ahead, ids, _HALF_A_FINGER * width
    )
    # On a small page, a finger hides more than the usual near miss.
    near = max(_NEAR_MISS * width, 0.6 * fingertip.width_on_board)
    near_miss = card is None and pack.card_at(x, y, ids, near) is not None
    return Ruling(card, doubtful=near_miss or not fingertip.sure)
