"""Reading which of a pack's printed cards the camera sees."""

import cv2
import numpy as np

from boards.card_face import PANEL_SHARES, draw_card_face
from boards.pack import Card, Pack
from vision.camera.arrays import Array, as_point
from vision.camera.pose import Pose
from vision.cards.faces import Face
from vision.cards.identifying import CardIdentifier

_HELD_UP = 1.4
"""A card that is held over its own place covers more than this many times the place's area."""


class CardReader:
    """Reads the faces that zoomin prints, and bare illustrations in the frame of a bought game."""

    def __init__(self, pack: Pack) -> None:
        # A cut-out is known by its face alone: the board is strewn with its look-alikes.
        photographed = [card for card in pack.cards if card.picture.pixels.shape[2] == 3]
        self._cards = [*pack.cards, *photographed]
        self._faces = len(pack.cards)
        faces = [Face(draw_card_face(card, width=180), PANEL_SHARES) for card in pack.cards]
        self._identifier = CardIdentifier(faces + [Face(card.picture.pixels) for card in photographed])

    def read(self, frame: Array, board: Pose | None) -> list[Card]:
        """Return the cards in sight, the clearest first. `board` is where the board was last seen."""
        places = (np.array(card.places[0].corners) for card in self._cards)
        printed = dict(enumerate(map(board.to_frame, places))) if board else {}
        named = ((seen.index, seen.corners) for seen in self._identifier.find(frame, printed))
        cards = [
            self._cards[index]
            for index, corners in named
            if index is not None
            and (index < self._faces or _is_off_board(self._cards[index], corners, board))
        ]
        return list({card.id: card for card in cards}.values())


def _is_off_board(card: Card, corners: Array, board: Pose | None) -> bool:
    """Return whether the illustration at these corners is on a card, and not the board's own."""
    if board is None:
        return False
    outline = board.to_picture(corners).astype(np.float32)
    own_area = cv2.contourArea(np.array(card.places[0].corners, np.float32))
    in_place = card.is_at(*as_point(outline.mean(axis=0)), tolerance=own_area**0.5)
    return not in_place or cv2.contourArea(outline) > _HELD_UP * own_area
