"""Reading the kind of a yellow card that zoomin printed."""

from functools import cache
from itertools import product

import cv2
import numpy as np

from boards.card_face import draw_card_face
from boards.pack import YELLOW_KINDS, Card, Picture, Place, YellowKind
from vision.camera.arrays import resized
from vision.loading import Pixels

_SURE, _MARGIN = 0.8, 0.02


@cache
def _captions() -> tuple[dict[YellowKind, Pixels], int]:
    """Return each kind's caption in grey, and the width of the face that it is drawn for."""
    blank = Picture.from_pixels(np.full((8, 8, 3), 255, np.uint8))
    place = Place.from_box(0, 0, 8, 8)
    faces = np.array(
        [draw_card_face(Card(1, blank, "yellow", 1, (place,), kind), 300)[..., 0] for kind in YELLOW_KINDS]
    )
    left, top, width, height = cv2.boundingRect((np.ptp(faces, axis=0) > 60).astype(np.uint8))
    captions = faces[:, top - 3 : top + height + 3, left - 3 : left + width + 3]
    return dict(zip(YELLOW_KINDS, captions, strict=True)), faces.shape[2]


def read_yellow_kind(portrait: Pixels) -> YellowKind | None:
    """Return the kind, or None. The card may be any way up, and fills over half the width."""
    captions, face_width = _captions()
    turns = [np.ascontiguousarray(np.rot90(portrait[..., 0], turn)) for turn in range(4)]
    shares = np.geomspace(0.58, 1, 22)

    def score(caption: Pixels, share: float, turn: int) -> float:
        template = resized(caption, share * min(portrait.shape[:2]) / face_width)[0]
        return float(cv2.matchTemplate(turns[turn], template, cv2.TM_CCOEFF_NORMED).max())

    # The portrait is upright or upside down, and every other size is near enough to find the caption.
    step, turn = max(
        product(range(0, len(shares), 2), (0, 2)),
        key=lambda at: max(score(caption, shares[at[0]], at[1]) for caption in captions.values()),
    )
    near = shares[max(step - 1, 0) : step + 2]
    scores = {kind: max(score(caption, share, turn) for share in near) for kind, caption in captions.items()}
    first, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    return first if scores[first] > max(_SURE, scores[second] + _MARGIN) else None
