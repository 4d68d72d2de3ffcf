"""All that is worked out once for a board. The costly parts wait until a search needs them."""

import math
import threading
from functools import cache, cached_property, lru_cache, partial

import cv2
import numpy as np

from common.errors import InputError
from vision.matching.compute import Array
from vision.matching.directions import layer_of
from vision.matching.exact import ExactIndex
from vision.matching.patches import Colour, patches_of
from vision.matching.pyramid import PackedPyramid, Pyramid
from vision.matching.subject import SMALLEST_CARD, in_one_channel, is_grey
from vision.matching.table import SpotTable

_GROUND_SAMPLES = 4000


class Board:
    def __init__(self, picture: Array, channel: int | None = None) -> None:
        """Detail is looked for in the lightness, or else in one `channel`."""
        self.height, self.width = picture.shape[:2]
        if min(self.height, self.width) < SMALLEST_CARD:
            raise InputError(
                f"the board is only {self.width} x {self.height} pixels; it needs {SMALLEST_CARD} each way"
            )
        self.grey = PackedPyramid(in_one_channel(picture, channel))
        self._exact = ExactIndex(picture)
        self.colour = Pyramid(picture)
        step = math.isqrt(self.width * self.height // _GROUND_SAMPLES) + 1
        self._sample = np.ascontiguousarray(picture[::step, ::step])
        levels = np.sort(self._sample.reshape(-1, 3), axis=0, kind="stable")
        self.ground = levels[len(levels) // 2]
        """The best guess at what lies behind a cut-out."""
        # A deck's cards often share a palette.
        self.patches = lru_cache(256)(partial(_patches, self.colour, self.grey))
        self.layers = cache(partial(layer_of, self.colour, (0, 0, self.width, self.height)))
        """The directions of its edges, at so many of its pixels to one."""
        self._lock = threading.Lock()
        self._coarse_spots: SpotTable | None = None
        self._spots: SpotTable | None = None
        self._channels: dict[int, Board] = {}

    def exact_places(self, card: Array, mask: Array | None = None) -> Array:
        """Return every (left, top) at which the RGB card lies pixel for pixel, but for where `mask` is 0."""
        return self._exact.places(card, mask)

    @cached_property
    def is_grey(self) -> bool:
        # The sample rules most boards out. It is not smoothed, so it is allowed four times the noise.
        return is_grey(self._sample // 4) and is_grey(self.colour.level(2))

    @property
    def coarse_spots(self) -> SpotTable:
        """The spots of all levels but the finest. They cost a quarter as much, and find most cards."""
        with self._lock:
            self._coarse_spots = self._coarse_spots or SpotTable(self.grey, range(1, len(self.grey.shapes)))
            return self._coarse_spots

    @property
    def spots(self) -> SpotTable:
        coarse = self.coarse_spots
        with self._lock:
            self._spots = self._spots or SpotTable(self.grey, range(1), coarse)
            return self._spots

    def in_channel(self, channel: int | None) -> "Board":
        if channel is None:
            return self
        with self._lock:
            if channel not in self._channels:
                self._channels[channel] = Board(self.colour.level(0), channel)
            return self._channels[channel]


def _patches(colour: Pyramid, grey: Pyramid, level: int, shade: Colour, in_grey: bool) -> Array:
    picture = cv2.cvtColor(grey.level(level), cv2.COLOR_GRAY2RGB) if in_grey else colour.level(level)
    return patches_of(picture, shade)
