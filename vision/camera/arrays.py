"""Small helpers for pictures and points."""

import cv2
import numpy as np

from vision.geometry import Point as Point
from vision.geometry import Size as Size
from vision.matching.compute import Array as Array


def as_point(pair: Array) -> Point:
    return float(pair[0]), float(pair[1])


def size_of(picture: Array) -> Size:
    return picture.shape[1], picture.shape[0]


def corners_of(size: Size) -> Array:
    """Return the centres of the top-left, top-right, bottom-right and bottom-left pixels."""
    right, bottom = size[0] - 1, size[1] - 1
    return np.array([[0, 0], [right, 0], [right, bottom], [0, bottom]], float)


def project(homography: Array, points: Array) -> Array:
    flat = np.asarray(points, float).reshape(-1, 1, 2)
    return (cv2.perspectiveTransform(flat, homography) if len(flat) else flat).reshape(np.shape(points))


def scaling(old: Size, new: Size) -> Array:
    """Return the homography from a picture's pixels to those of the same picture resized."""
    x, y = new[0] / old[0], new[1] / old[1]
    return np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])


def resized(picture: Array, factor: float) -> tuple[Array, Array]:
    """Return the picture at `factor` times its size, and the homography that leads to it."""
    old = size_of(picture)
    new = max(1, round(old[0] * factor)), max(1, round(old[1] * factor))
    method = cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR
    return cv2.resize(picture, new, interpolation=method), scaling(old, new)


def limit_area(picture: Array, most_pixels: float) -> tuple[Array, Array]:
    """Return the picture reduced to at most so many pixels, and the homography that leads to it."""
    return resized(picture, min(1.0, (most_pixels / (picture.shape[0] * picture.shape[1])) ** 0.5))


def limit_side(picture: Array, long_side: float) -> Array:
    """Return the picture reduced to at most `long_side` pixels each way."""
    factor = long_side / max(picture.shape[:2])
    return picture if factor >= 1 else resized(picture, factor)[0]


def inside(points: Array, size: Size, margin: float = 0) -> Array:
    return np.asarray(((points >= margin) & (points <= np.subtract(size, 1 + margin))).all(axis=-1))


def disc(width: int) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
