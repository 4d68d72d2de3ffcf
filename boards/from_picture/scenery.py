"""Leaving out what nobody would call a thing to find: words, logos, grass and foliage."""

from functools import cache

import cv2
import numpy as np

from boards.captions import is_legible, lines_of_print
from boards.from_picture.framing import OUTWARDS, own_pixels
from boards.from_picture.things import Thing
from vision.camera.arrays import Array, size_of
from vision.loading import Pixels

_WORD, _LABEL = 0.4, 0.7
"""The share of a thing that print must cover. An outlined thing, such as a box of cards, may bear more."""
_MARGIN, _LOGO_SIZE = 0.16, 0.2
"""As shares of the picture's sides: how near to a corner a logo is, and how large at most."""
_SIDE = 48
_GREEN = ((30, 50, 30), (80, 255, 255))
_GREEN_ROUND = 0.3
_OVERGROWN = (0.2, 0.45), (0.55, 1.01)
"""The share of green that makes a thing greenery, by its score."""


def without_print_or_scenery(picture: Pixels, things: list[Thing]) -> list[Thing]:
    lines = lines_of_print(picture) if things else []
    is_print = cache(lambda index: is_legible(picture, lines[index]))

    def is_covered(box: Array, least: float) -> bool:
        shares = np.array([_share_under(line, box) for line in lines])
        # Reading is slow, so it waits until it would matter.
        return bool(
            shares.sum() > least
            and sum(shares[each] * is_print(each) for each in shares.nonzero()[0]) > least
        )

    def is_word_or_logo(thing: Thing) -> bool:
        if is_covered(thing.core, _WORD if thing.outline is None else _LABEL):
            return True
        beside = thing.core + OUTWARDS * 0.4 * np.tile(thing.core[2:] - thing.core[:2], 2)
        return _is_in_a_corner(thing.core, size_of(picture)) and is_covered(beside, 0.04)

    return [thing for thing in things if not (is_word_or_logo(thing) or _is_greenery(picture, thing))]


def _share_under(line: Array, box: Array) -> float:
    corners = box[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2).astype(np.float32)
    return float(cv2.intersectConvexConvex(line.astype(np.float32), corners)[0] / cv2.contourArea(corners))


def _is_in_a_corner(box: Array, size: tuple[int, int]) -> bool:
    middle, sides = (box[:2] + box[2:]) / 2 / size, (box[2:] - box[:2]) / size
    return bool((np.minimum(middle, 1 - middle) < _MARGIN).all() and np.sqrt(sides.prod()) < _LOGO_SIZE)


def _is_greenery(picture: Pixels, thing: Thing) -> bool:
    """Return whether a thing is leaves or blades among more of them. A frog scores too high for that."""
    sides = np.tile(thing.core[2:] - thing.core[:2], 2)
    around = _green(picture, (thing.core + OUTWARDS * sides).clip(0, size_of(picture) * 2))
    own = cv2.resize(own_pixels(picture, thing.core), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    share = np.average(_green(picture, thing.core), weights=own)
    return bool(
        thing.outline is None and around.mean() > _GREEN_ROUND and share > np.interp(thing.score, *_OVERGROWN)
    )


def _green(picture: Pixels, box: Array) -> Array:
    left, top, right, bottom = box.round().astype(int)
    small = cv2.resize(picture[top:bottom, left:right], (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.inRange(cv2.cvtColor(small, cv2.COLOR_RGB2HSV), *map(np.array, _GREEN)) > 0)
