"""The fine detail of two aligned pictures: how well it agrees, and how far that is from chance."""

import math
from functools import cache

import cv2
import numpy as np

from vision.matching.compute import Array

NOISE, SHADING = 0.8, 3.0  # Detail is the band between these two blurs, in cells.
_SQUARE = np.ones((3, 3), np.uint8)


def blur(picture: Array, sigma: float) -> Array:
    taps = _gaussian(sigma)
    return cv2.sepFilter2D(picture, cv2.CV_32F, taps, taps)


@cache
def _gaussian(sigma: float) -> Array:
    return cv2.getGaussianKernel(2 * math.ceil(2 * sigma) + 1, sigma, cv2.CV_32F)


def dot(first: Array, second: Array) -> float:
    return float(np.vdot(first, second))


def correlation(first: Array, second: Array) -> float:
    return dot(first, second) / math.sqrt((dot(first, first) + 1e-3) * (dot(second, second) + 1e-3))


def evidence_of(detail: Array, seen: Array, part: Array | None = None) -> float:
    """Return how many standard deviations their correlation lies above chance, within a mask of cells.

    This is Fisher's z-transformation (1915).
    """
    across, down = (cv2.Sobel(detail, cv2.CV_32F, k, 1 - k, ksize=1) for k in (1, 0))
    if part is not None:
        inner = cv2.erode(part, _SQUARE)
        detail, seen, across, down = detail * part, seen * part, across * inner, down * inner
    squares, energy = detail * detail, dot(detail, detail) + 1e-3
    busy_area = 3 * energy**2 / (dot(squares, squares) + 1e-6)
    # The density of a random field's peaks follows from its slopes (Longuet-Higgins, 1957).
    spread = math.sqrt(max(dot(across, across) * dot(down, down) - dot(across, down) ** 2, 0.0))
    freedom = busy_area * spread / energy / (4 * math.pi)
    return math.atanh(min(max(correlation(detail, seen), 0.0), 0.998)) * math.sqrt(freedom)


def sharpness(detail: Array) -> float:
    curvature = cv2.Laplacian(detail, cv2.CV_32F)
    return dot(curvature, curvature) / (dot(detail, detail) + 1e-3)
