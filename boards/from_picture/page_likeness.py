"""Whether a camera looks at print, such as a book, puzzle or board, rather than at a room or a person.

An ImageNet classifier names what it sees, and the chances of the printed things are added up.
`networks.pages` makes its file.
"""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.camera.arrays import Array

WEIGHTS = Path(__file__).with_name("pages.onnx")
SIDE = 224
_MEAN, _SPREAD = (123.7, 116.3, 103.5), (58.4, 57.1, 57.4)
_PRINTED = {
    "binder": 446,
    "envelope": 549,
    "handkerchief": 591,
    "jigsaw puzzle": 611,
    "maze": 646,
    "packet": 692,
    "prayer rug": 741,
    "web site": 916,
    "comic book": 917,
    "crossword puzzle": 918,
    "book jacket": 921,
    "menu": 922,
}
"""ImageNet has no class for a page. These are the flat, printed things that it takes pages for."""
_LEAST_CHANCE = 0.1
_lock = threading.Lock()


def looks_like_a_page(frame: Array) -> bool:
    return page_likeness(frame) >= _LEAST_CHANCE


def page_likeness(frame: Array) -> float:
    """Return the chance, from 0 to 1, that the whole frame shows something printed."""
    odds = class_odds(frame)
    chances = np.exp(odds - odds.max())
    return float(chances[list(_PRINTED.values())].sum() / chances.sum())


def class_odds(picture: Array, side: int = SIDE) -> Array:
    """Return the log odds of each of ImageNet's classes, for the picture squeezed to a square."""
    how = cv2.INTER_AREA if min(picture.shape[:2]) > side else cv2.INTER_LINEAR
    small = (cv2.resize(picture, (side, side), interpolation=how) - _MEAN) / _SPREAD
    with _lock:
        _network().setInput(cv2.dnn.blobFromImage(small.astype(np.float32)))
        return np.array(_network().forward().ravel())


@cache
def _network() -> cv2.dnn.Net:
    # From memory, since OpenCV on Windows cannot open a path with accents.
    return cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS, np.uint8))
