"""Which ZOOMIES! cards lie in a camera frame."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from boards.grid import Box
from games.zoomies.art.faces import CARD, FRAME, IDS, YOUR_PET, face_pixels
from games.zoomies.art.pet import Pet
from vision.cards.faces import Face
from vision.cards.identifying import CardIdentifier
from vision.cards.straightening import Quad, enlarged
from vision.loading import Pixels
from vision.masks import dark_line_masks
from vision.matching.judge import lenient_judge

_WIDTH = 143  # At this width, the frame's edges fall on whole pixels.
_PERSONAL = Box(20, 50, 230, 312)  # YOUR PET's photograph and name, which may be anything.
_CARD_OVER_FRAME = CARD.right / (FRAME.right - FRAME.left), CARD.bottom / (FRAME.bottom - FRAME.top)


@dataclass(frozen=True, eq=False)
class Seen:
    id: str | None
    """None for a card of the deck that could not be read."""
    corners: Quad


def read_cards(frame: Pixels) -> list[Seen]:
    """Return the printed cards in the frame, whatever pet is on the YOUR PET card."""
    return [
        Seen(None if seen.index is None else IDS[seen.index], enlarged(seen.corners, _CARD_OVER_FRAME))
        for seen in _identifier().find(frame)
    ]


@cache
def _identifier() -> CardIdentifier:
    # Every card has a dark frame inside a white margin, which shows on any table.
    # No other deck looks like this one, so a small difference is a finger, and not another card.
    faces = [Face(_within_frame(card_id)) for card_id in IDS]
    return CardIdentifier(faces, masks=dark_line_masks, by_keypoints=False, judge=lenient_judge)


def _within_frame(card_id: str) -> Pixels:
    face = face_pixels(card_id, Pet(), _WIDTH)
    if card_id == YOUR_PET:
        face = np.pad(face, ((0, 0), (0, 0), (0, 1)), constant_values=255)
        face[_slices(_PERSONAL)] = 0
    return np.ascontiguousarray(face[_slices(FRAME)])


def _slices(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = (round(edge * _WIDTH / CARD.right) for edge in box)
    return slice(top, bottom), slice(left, right)
