"""Recognises a pack's printed cards in camera frames."""

import cv2
import numpy as np

from boards.card_face import draw_card_face
from boards.pack import Card, Pack
from vision.camera.arrays import Array, as_point
from vision.camera.pose import Pose
from vision.cards.recognition import PictureRecogniser, Sighting


class CardReader:
    """Recognises the faces that zoomin prints, and the illustrations on a bought game's cards."""

    def __init__(self, pack: Pack) -> None:
        # A cut-out is known by its face alone: the board is strewn with its look-alikes.
        photographed = [card for card in pack.cards if card.picture.pixels.shape[2] == 3]
        self._cards = [*pack.cards, *photographed]
        self._faces = len(pack.cards)
        faces = [draw_card_face(card, width=180) for card in pack.cards]
        self._recogniser = PictureRecogniser(faces + [card.picture.pixels for card in photographed])

    def read(self, frame: Array, board: Pose | None) -> list[Card]:
        """Return the cards in the frame, the clearest first. `board` is where the board was last seen."""
        sightings = self._recogniser.find(frame)
        cards = [
            self._cards[s.index] for s in sightings if s.index < self._faces or self._is_off_board(s, board)
        ]
        return list({card.id: card for card in cards}.values())

    def _is_off_board(self, sighting: Sighting, board: Pose | None) -> bool:
        """Return whether the sighting is a card, and not the same illustration on the board."""
        if board is None:
            return False
        outline = board.to_picture(sighting.corners).astype(np.float32)
        card = self._cards[sighting.index]
        own_size = cv2.contourArea(np.array(card.places[0].corners, np.float32))
        in_place = card.is_at(*as_point(outline.mean(axis=0)), tolerance=own_size**0.5)
        return not in_place or cv2.contourArea(outline) > 2.5 * own_size
