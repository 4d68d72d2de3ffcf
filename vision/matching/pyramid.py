"""A picture at every halving of its size, and views of it through any affine map."""

import math

import cv2
import numpy as np

from vision.matching.compute import Array, helper
from vision.matching.instructions import byte_pair

SMALLEST_SIDE = 6
_WARP = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


class Pyramid:
    """Pixel (x, y) of level k lies at (x, y) * 2**k in the picture (Burt and Adelson, 1983)."""

    def __init__(self, picture: Array) -> None:
        self._levels = {0: picture}
        self.shapes = [picture.shape[:2]]
        while min(self.shapes[-1]) >= 2 * SMALLEST_SIDE:
            height, width = self.shapes[-1]
            self.shapes.append(((height + 1) // 2, (width + 1) // 2))

    def level(self, k: int) -> Array:
        """Level k, or the smallest one. It is made when it is first asked for."""
        k = min(k, len(self.shapes) - 1)
        if k not in self._levels:
            self._levels[k] = cv2.pyrDown(self.level(k - 1))
        return self._levels[k]

    def view(self, matrix: Array, width: int, height: int) -> Array:
        """Resample without aliasing; `matrix` (2 x 3) takes the view's pixels to the picture's."""
        (a, b, _), (c, d, _) = matrix.tolist()
        k = min(max(math.floor(0.5 * math.log2(abs(a * d - b * c)) + 0.4), 0), len(self.shapes) - 1)
        source, matrix = self.level(k), matrix / (1 << k) if k else matrix
        if max(source.shape) > 32000:
            source, matrix = _crop_to_view(source, matrix, width, height)
        return cv2.warpAffine(source, matrix, (width, height), None, _WARP, cv2.BORDER_REPLICATE)


def _crop_to_view(source: Array, matrix: Array, width: int, height: int) -> tuple[Array, Array]:
    """OpenCV 4 warps with 16-bit coordinates, which a long panorama overflows."""
    corners = matrix @ np.array([[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]])
    last = (source.shape[1] - 1, source.shape[0] - 1)
    left, top = np.clip(corners.min(axis=1) - 1, 0, last).astype(int)
    right, bottom = np.clip(corners.max(axis=1) + 1, 0, last).astype(int)
    return source[top : bottom + 1, left : right + 1], matrix - [[0, 0, left], [0, 0, top]]


class PackedPyramid(Pyramid):
    """A grey pyramid in one buffer, so that a kernel can pick its own level."""

    def __init__(self, grey: Array) -> None:
        super().__init__(grey)
        rows, start = [], 0
        for height, width in self.shapes:
            rows.append((start, height, width))
            start += height * width
        self.pixels, self.layout = np.empty(start, np.uint8), np.array(rows, np.int64)
        for k, (start, height, width) in enumerate(rows):
            self._levels[k] = level = self.pixels[start : start + height * width].reshape(height, width)
            if k:
                cv2.pyrDown(self._levels[k - 1], level)
            else:
                level[:] = grey


@helper
def level_for(layout: Array, area: float) -> int:
    """The coarsest level of which a sample, of this area in the picture, covers a pixel or more."""
    level = 0
    while area >= 4 and level < len(layout) - 1:
        area *= 0.25
        level += 1
    return level


@helper
def sample(
    pixels: Array, layout: Array, level: int, xs: Array, ys: Array, words: Array, out: Array, count: int
) -> None:
    """Bilinear samples at points of a level, which are overwritten. Three plain loops vectorise best."""
    start, width = np.uint32(layout[level, 0]), np.int32(layout[level, 2])
    last_x, last_y = np.float32((width - 1) * 0.999999), np.float32((layout[level, 1] - 1) * 0.999999)
    for i in range(count):
        x, y = min(max(xs[i], np.float32(0)), last_x), min(max(ys[i], np.float32(0)), last_y)
        left, top = np.int32(x), np.int32(y)
        xs[i], ys[i] = x - np.float32(left), y - np.float32(top)
        words[i] = start + top * width + left
    for i in range(count):
        at = np.uint64(words[i])
        words[i] = byte_pair(pixels, at) | byte_pair(pixels, at + np.uint64(width)) << 16
    for i in range(count):
        word = words[i]
        p, q = np.float32(np.uint8(word)), np.float32(np.uint8(word >> 8))
        r, s = np.float32(np.uint8(word >> 16)), np.float32(np.uint8(word >> 24))
        upper, lower = p + xs[i] * (q - p), r + xs[i] * (s - r)
        out[i] = upper + ys[i] * (lower - upper)
