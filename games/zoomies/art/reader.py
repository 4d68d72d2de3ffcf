"""Which ZOOMIES! cards lie in a camera frame.

Every card has a dark frame inside a white margin, which shows on any table. Each frame found is straightened
and compared with all 52 faces in local contrast, which glare and shadow leave alone. The referee's
`PictureRecogniser` does not serve: YOUR PET must be read whatever is printed on it, and a card that cannot be
named must still be reported.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from boards.grid import Box
from games.zoomies.art.faces import CARD, FRAME, IDS, INSIDE, YOUR_PET, face_pixels
from games.zoomies.art.pet import Pet
from vision.camera.arrays import Array, limit_area, project
from vision.camera.outlines import as_quadrilateral
from vision.cards.straightening import lies_on, lined_up, straightened
from vision.loading import Pixels

_SIZE = (50, 70)  # at which cards are compared
_FINE = 3
_FRAME_PIXELS = 1_000_000
_PERSONAL = Box(20, 50, 230, 312)  # YOUR PET's photograph and name
_PET = IDS.index(YOUR_PET)
_MOST_OUTLINES = 80
_SHORTEST_OUTLINE = 130  # px
# Correlations:
_WORTH_ALIGNING = 0.3
_LIKE_A_CARD = 0.5
_SURE = 0.68
_CLEAR_LEAD = 0.3  # over each rival, where the two faces differ


@dataclass(frozen=True, eq=False)
class Seen:
    id: str | None
    """None for a card of the deck that could not be read."""
    corners: Array


class DeckReader:
    """Reads the printed deck, whatever pet is on its YOUR PET card. Safe to share between threads."""

    def __init__(self) -> None:
        faces = (face_pixels(card_id, Pet(), _SIZE[0] * _FINE) for card_id in IDS)
        self._faces = np.array([_look(_reduced(face), index) for index, face in enumerate(faces)])
        self._masks = np.array([_within(FRAME)] * len(IDS))
        self._masks[_PET] &= ~_within(_PERSONAL)
        self._weights = np.repeat(self._masks.reshape(len(IDS), -1), 3, axis=1).astype(np.float32)
        patterns = self._faces.reshape(len(IDS), -1) * self._weights
        self._patterns = patterns / np.linalg.norm(patterns, axis=1, keepdims=True)

    def read(self, frame: Pixels) -> list[Seen]:
        frame, to_small = limit_area(frame, _FRAME_PIXELS)
        found: list[Seen] = []
        for quad in _dark_frames(frame):
            named = (each.corners for each in found if each.id)
            if not lies_on(quad, named) and (seen := self._read(frame, quad)):
                found = [each for each in found if each.id or not lies_on(each.corners, [seen.corners])]
                found.append(seen)
        return [Seen(seen.id, project(np.linalg.inv(to_small), seen.corners)) for seen in found]

    def _read(self, frame: Array, quad: Array) -> Seen | None:
        """The card may lie any way up, or be in a mirror."""
        ways = [np.roll(order, turn, axis=0) for order in (quad, quad[::-1]) for turn in range(4)]
        placements = [cv2.getPerspectiveTransform(_corners(FRAME), way) for way in ways]
        likeness = np.array([self._likeness(straightened(frame, placed, _SIZE, 1)) for placed in placements])
        way, best = np.unravel_index(likeness.argmax(), likeness.shape)
        if likeness[way, best] < _WORTH_ALIGNING:
            return None
        placed = self._aligned(frame, placements[way], int(best))
        flat = straightened(frame, placed, _SIZE)
        scores = self._likeness(flat)
        if scores.max() < _LIKE_A_CARD:
            return None
        best = scores.argmax()
        look = _look(flat, int(best))
        sure = scores[best] > _SURE and all(
            self._lead(look, int(best), int(rival)) > _CLEAR_LEAD for rival in np.argsort(-scores)[1:6]
        )
        return Seen(IDS[best] if sure else None, project(placed, _corners(CARD)))

    def _likeness(self, flat: Array) -> Array:
        """Of a straightened card to each face."""
        as_scene, as_pet = (
            self._patterns @ look / np.sqrt(self._weights @ look**2 + 1e-3)
            for look in (_look(flat, 0).ravel(), _look(flat, _PET).ravel())
        )
        return np.asarray(np.where(np.arange(len(IDS)) == _PET, as_pet, as_scene))

    def _lead(self, look: Array, best: int, rival: int) -> float:
        """Where the two faces differ: near 1 if the look is `best`, -1 if `rival`, and 0 if hidden."""
        ours, theirs = self._faces[best], self._faces[rival]
        gap = (ours - theirs) * (self._masks[best] & self._masks[rival])[..., None]
        return float(((look - (ours + theirs) / 2) * gap).sum() * 2 / (gap**2).sum())

    def _aligned(self, frame: Array, placed: Array, best: int) -> Array:
        face, look = (
            image.mean(axis=2)
            for image in (self._faces[best], _look(straightened(frame, placed, _SIZE), best))
        )
        found = lined_up(face, look, np.eye(3), 25, 3, self._masks[best].astype(np.uint8))
        return placed if found is None else np.asarray(placed @ found[1])


@cache
def deck_reader() -> DeckReader:
    return DeckReader()


def _dark_frames(frame: Array) -> list[Array]:
    """Four-sided shapes drawn in a thin dark line, near or far, the largest first."""
    red, green, _ = cv2.split(frame)
    # Of all the inks, only the frame's is dark in both.
    grey = cv2.GaussianBlur(cv2.max(red, green), (0, 0), 1)
    quads = []
    for reach, share in ((15, 0.35), (31, 0.5), (15, 0.2)):
        square = np.ones((reach, reach), np.uint8)
        paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square)
        darkness = cv2.subtract(paper, grey)
        deepest = cv2.dilate(darkness, square)
        dark = (darkness > np.maximum(cv2.convertScaleAbs(deepest, alpha=share), 9)).astype(np.uint8)
        for contour in cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if (
                len(contour) > _SHORTEST_OUTLINE
                and (quad := as_quadrilateral(cv2.convexHull(contour))) is not None
            ):
                quads.append(quad)
    return sorted(quads, key=cv2.contourArea, reverse=True)[:_MOST_OUTLINES]


def _reduced(face: Array) -> Array:
    return cv2.resize(face, _SIZE, interpolation=cv2.INTER_AREA).astype(np.float32)


def _look(face: Array, taken_for: int) -> Array:
    """Each pixel against its surroundings, over how much they vary."""
    if taken_for == _PET:
        # Or a dark photograph would change the contrast of all that lies near it.
        personal = _within(_PERSONAL)
        face = face.copy()
        face[personal] = face[_within(INSIDE) & ~personal].mean(axis=0)
    detail = cv2.GaussianBlur(face, (0, 0), 0.9) - cv2.blur(face, (11, 11))
    energy = cv2.blur(cv2.transform(detail * detail, np.full((1, 3), 1 / 3)), (13, 13))
    return np.asarray(detail / np.sqrt(energy + 0.1 * energy.mean() + 1)[..., None], np.float32)


def _corners(box: Box) -> Array:
    left, top, right, bottom = np.multiply(box, _SIZE[0] / CARD.right) - 0.5
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


@cache
def _within(box: Box) -> Array:
    mask = np.zeros(_SIZE[::-1], bool)
    (left, top), _, (right, bottom), _ = (_corners(box) + 0.5).round().astype(int)
    mask[top:bottom, left:right] = True
    return mask
