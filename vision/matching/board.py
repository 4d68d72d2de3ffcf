"""All that is worked out once for a board."""

from functools import lru_cache, partial

import cv2
import numpy as np

from vision.errors import InputError
from vision.matching.compute import Array
from vision.matching.patches import Colour, patches_of
from vision.matching.pyramid import PackedPyramid, Pyramid
from vision.matching.subject import SMALLEST_CARD, is_grey
from vision.matching.table import SpotTable


class Board:
    def __init__(self, picture: Array) -> None:
        self.height, self.width = picture.shape[:2]
        if min(self.height, self.width) < SMALLEST_CARD:
            raise InputError(
                f"the board is only {self.width} x {self.height} pixels; it needs {SMALLEST_CARD} each way"
            )
        self.grey = PackedPyramid(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY))
        self.spots = SpotTable(self.grey)
        self.colour = Pyramid(picture)
        small = self.colour.levels[min(2, len(self.colour.levels) - 1)]
        self.is_grey = is_grey(small)
        self.ground = np.median(small[::4, ::4], axis=(0, 1)).astype(np.uint8)
        """The best guess at what lies behind a cut-out."""
        # A deck's cards often share a palette.
        self.patches = lru_cache(256)(partial(_patches, self.colour, self.grey))


def _patches(colour: Pyramid, grey: Pyramid, level: int, shade: Colour, in_grey: bool) -> Array:
    picture = cv2.cvtColor(grey.levels[level], cv2.COLOR_GRAY2RGB) if in_grey else colour.levels[level]
    return patches_of(picture, shade)
