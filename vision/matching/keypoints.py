"""Light and dark spots at one scale, each described by the patch round it, turned to face one way."""

import math

import cv2
import numpy as np

from vision.matching.compute import Array, kernel

PATCH_RADIUS = 7.5
_RINGS = ((2.5, 6), (5.0, 11), (PATCH_RADIUS, 15))
_ANGLES = np.concatenate([(np.arange(n) + 0.5 * k) * 2 * np.pi / n for k, (_, n) in enumerate(_RINGS)])
_RADII = np.concatenate([np.full(n, radius) for radius, n in _RINGS])
_PATCH_X = (_RADII * np.cos(_ANGLES)).astype(np.float32)
_PATCH_Y = (_RADII * np.sin(_ANGLES)).astype(np.float32)
LENGTH = 32
UNIT = 200  # A descriptor's norm: its entries then fill a signed byte.


def spots(grey: Array, faintest: float) -> tuple[Array, Array]:
    """Return the smoothed picture, and rows of (x, y, strength) for its difference-of-Gaussian extrema."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (7, 7), 1.2, borderType=cv2.BORDER_REPLICATE)
    response = smooth - cv2.GaussianBlur(smooth, (9, 9), 1.6, borderType=cv2.BORDER_REPLICATE)
    found = np.empty((grey.size // 4 + 1, 3), np.float32)
    return smooth, found[: _extrema(response, faintest, found)]


def describe(smooth: Array, points: Array, turn: float = 0.0) -> tuple[Array, Array]:
    """Return each spot's facing as (cos, sin), plus `turn` radians, and its descriptor."""
    facings = np.empty((len(points), 2), np.float32)
    descriptors = np.empty((len(points), LENGTH), np.int8)
    _describe(smooth, points, math.cos(turn), math.sin(turn), facings, descriptors)
    return facings, descriptors


@kernel
def _extrema(response: Array, faintest: float, found: Array) -> int:
    height, width = response.shape
    count = 0
    flags = np.zeros(width, np.uint8)
    for y in range(1, height - 1):
        above, row, below = response[y - 1], response[y], response[y + 1]
        for x in range(width - 2):  # Free of branches, so that it is vectorised.
            a, b, c, d = above[x], above[x + 1], above[x + 2], row[x]
            e, f, g, h = row[x + 2], below[x], below[x + 1], below[x + 2]
            v = row[x + 1]
            peak = (v > a) & (v > b) & (v > c) & (v > d) & (v >= e) & (v >= f) & (v >= g) & (v >= h)
            pit = (v < a) & (v < b) & (v < c) & (v < d) & (v <= e) & (v <= f) & (v <= g) & (v <= h)
            flags[x] = (peak & (v > faintest)) | (pit & (v < -faintest))
        for x in range(1, width - 1):
            if not flags[x - 1] or count == len(found):
                continue
            xx = row[x - 1] + row[x + 1] - 2 * row[x]
            yy = above[x] + below[x] - 2 * row[x]
            xy = (below[x + 1] - below[x - 1] - above[x + 1] + above[x - 1]) / 4
            determinant = xx * yy - xy * xy
            if determinant * 30 <= (xx + yy) ** 2:  # On a ridge, a spot slides along it.
                continue
            gx, gy = (row[x + 1] - row[x - 1]) / 2, (below[x] - above[x]) / 2
            found[count, 0] = x + min(max((xy * gy - yy * gx) / determinant, -1.0), 1.0)
            found[count, 1] = y + min(max((xy * gx - xx * gy) / determinant, -1.0), 1.0)
            found[count, 2] = math.sqrt(determinant)
            count += 1
    return count


@kernel
def _describe(
    smooth: Array, points: Array, cos: float, sin: float, facings: Array, descriptors: Array
) -> None:
    height, width = smooth.shape
    flat = smooth.reshape(-1)
    patch = np.empty(LENGTH, np.float32)
    for k in range(len(points)):
        px, py = points[k, 0], points[k, 1]
        c, s = np.float32(1), np.float32(0)
        for is_facing_known in range(2):
            total = np.float32(0)
            for i in range(LENGTH):
                x = min(max(px + c * _PATCH_X[i] - s * _PATCH_Y[i], np.float32(0)), np.float32(width - 1.01))
                y = min(max(py + s * _PATCH_X[i] + c * _PATCH_Y[i], np.float32(0)), np.float32(height - 1.01))
                ix, iy = int(x), int(y)
                fx, fy = x - np.float32(ix), y - np.float32(iy)
                at, under = np.uint64(iy * width + ix), np.uint64((iy + 1) * width + ix)
                top = flat[at] + fx * (flat[at + np.uint64(1)] - flat[at])
                bottom = flat[under] + fx * (flat[under + np.uint64(1)] - flat[under])
                patch[i] = top + fy * (bottom - top)
                total += patch[i]
            if not is_facing_known:  # A patch faces its lighter side.
                mx, my = 1e-6, 0.0
                for i in range(LENGTH):
                    mx += patch[i] * _PATCH_X[i] / _RADII[i]
                    my += patch[i] * _PATCH_Y[i] / _RADII[i]
                norm = math.hypot(mx, my)
                c, s = np.float32((mx * cos - my * sin) / norm), np.float32((my * cos + mx * sin) / norm)
        energy = np.float32(1e-3)
        for i in range(LENGTH):
            patch[i] -= total / np.float32(LENGTH)
            energy += patch[i] * patch[i]
        gain = np.float32(UNIT / math.sqrt(energy))
        for i in range(LENGTH):
            descriptors[k, i] = min(max(patch[i] * gain, -127), 127)
        facings[k, 0], facings[k, 1] = c, s
