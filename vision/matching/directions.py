"""Which way a picture's edges run, whatever their colours and whichever side is lighter.

A pixel's direction is a vector at twice its gradient's angle, so that opposite gradients agree. It comes from
the structure tensor of all channels (Di Zenzo, "A note on the gradient of a multi-image", 1986).
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.matching.compute import Array
from vision.matching.pyramid import Pyramid
from vision.matching.scope import Region

LONGEST = 127  # The length of a vector on the clearest edge.
BINS = 12
BLANK_RESPONSE = 15  # No response is over 31, so that eight add up within a byte.
_NOISE = 3.0  # Grey levels a pixel.
_DIMMING = 0.5  # How much a strong edge dims the weak ones beside it.


def directions(picture: Array) -> Array:
    """Return a vector for each pixel: long on a clear edge, though it be faint, and 0 on a blank."""
    gx, gy = (cv2.Scharr(picture, cv2.CV_32F, dx, 1 - dx, scale=1 / 32) for dx in (1, 0))
    thirds = np.full((1, picture.shape[2]), 1 / 3)
    xx, yy, xy = (
        cv2.GaussianBlur(cv2.transform(first * second, thirds), (5, 5), 0.7)
        for first, second in ((gx, gx), (gy, gy), (gx, gy))
    )
    energy = xx + yy
    gain = LONGEST / (energy + _DIMMING * cv2.GaussianBlur(energy, (13, 13), 2.5) + _NOISE**2)
    return cv2.merge([(xx - yy) * gain, 2 * xy * gain]).astype(np.float32, copy=False)


def sharp_view(picture: Pyramid, matrix: Array, width: int, height: int) -> Array:
    """Resample like `Pyramid.view`, but without blurring thin lines into each other."""
    if np.linalg.det(matrix[:, :2]) < 1.5:
        return picture.view(matrix, width, height)
    doubled = picture.view(matrix @ [[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]], 2 * width, 2 * height)
    return cv2.resize(doubled, (width, height), interpolation=cv2.INTER_AREA)


@dataclass(frozen=True)
class Layer:
    """The directions in a box of a board, at one size."""

    fine: Array
    coarse: Array
    """Half the size of `fine`."""
    responses: Array
    """For each bin of directions, how well each pixel of `coarse` agrees with it."""


def layer_of(picture: Pyramid, box: Region, step: float) -> Layer:
    """Return the directions in the box, with `step` pixels of the picture to one of `fine`."""
    left, top, right, bottom = box
    width, height = (max(math.ceil(side / step), 4) for side in (right - left, bottom - top))
    fine = directions(sharp_view(picture, np.array([[step, 0, left], [0, step, top]]), width, height))
    coarse = cv2.pyrDown(fine)
    angles = np.arange(BINS) * math.tau / BINS
    axes = np.column_stack([np.cos(angles), np.sin(angles)]) * 2 * BLANK_RESPONSE / LONGEST
    responses = [
        (cv2.transform(coarse, axis[None]) + BLANK_RESPONSE).clip(0, 2 * BLANK_RESPONSE + 1).astype(np.uint8)
        for axis in axes
    ]
    return Layer(fine.astype(np.int8), coarse.astype(np.int8), np.array(responses))
