"""A picture at every halving of its size, and views of it through any affine map."""

import math

import cv2
import numpy as np

from vision.matching.compute import Array

SMALLEST_SIDE = 6


class Pyramid:
    """Pixel (x, y) of level k lies at (x, y) * 2**k in the picture."""

    def __init__(self, picture: Array) -> None:
        self.levels = [picture]
        while min(self.levels[-1].shape[:2]) >= 2 * SMALLEST_SIDE:
            self.levels.append(cv2.pyrDown(self.levels[-1]))

    def view(self, matrix: Array, width: int, height: int) -> Array:
        """Resample without aliasing; `matrix` (2 x 3) takes the view's pixels to the picture's."""
        (a, b, _), (c, d, _) = matrix.tolist()
        level = min(max(math.floor(0.5 * math.log2(abs(a * d - b * c)) + 0.4), 0), len(self.levels) - 1)
        source, matrix = self.levels[level], matrix / (1 << level)
        if max(source.shape) > 32000:
            source, matrix = _crop_to_view(source, matrix, width, height)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(source, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)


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
        self.pixels = np.concatenate([level.ravel() for level in self.levels])
        starts = np.cumsum([0] + [level.size for level in self.levels])
        self.layout = np.array([(starts[k], *level.shape) for k, level in enumerate(self.levels)], np.int64)
        self.levels = [self.pixels[start : start + h * w].reshape(h, w) for start, h, w in self.layout]
