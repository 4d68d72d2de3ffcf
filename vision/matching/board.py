"""All that is worked out once for a board."""

import cv2

from vision.errors import InputError
from vision.matching.compute import Array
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
        colour = Pyramid(cv2.pyrDown(picture))
        self.colour = None if is_grey(colour.levels[min(1, len(colour.levels) - 1)]) else colour
        """At half size; None for a grey board."""
