"""Quadrilaterals in a photograph, and how their contents look from straight above."""

import cv2
import numpy as np

from vision.camera.arrays import Array, project

Quad = Array
"""Four corners in float32, clockwise on the screen."""


def rectangle(width: float, height: float) -> Quad:
    """Return the outer edge of a picture of that size."""
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5


def homography_onto(quad: Quad, width: float, height: float) -> Array:
    """Return the homography that lays a picture of that size onto the quad."""
    return cv2.getPerspectiveTransform(rectangle(width, height), np.asarray(quad, np.float32))


def side_lengths(quad: Array) -> Array:
    return np.asarray(np.linalg.norm(np.roll(quad, -1, axis=-2) - quad, axis=-1), np.float64)


def enlarged(quad: Quad, factor: float | tuple[float, float]) -> Quad:
    """Return the outline of a larger rectangle round the same middle, in the same perspective."""
    return project(homography_onto(quad, 1, 1), rectangle(1, 1) * factor).astype(np.float32)


def overlap(first: Quad, second: Quad) -> float:
    """Return the area that two quads share."""
    if (first.min(axis=0) > second.max(axis=0)).any() or (second.min(axis=0) > first.max(axis=0)).any():
        return 0.0
    return float(cv2.intersectConvexConvex(first, second)[0])


def straighten(photo: Array, quad: Quad, width: int, height: int) -> Array:
    """Return what lies inside the quad as an upright picture of that size."""
    # A large quad is sampled finely and then averaged, or it would alias.
    fineness = int(np.clip(side_lengths(quad).sum() / (2 * (width + height)) + 0.5, 1, 8))
    fine, flags = (width * fineness, height * fineness), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warped = cv2.warpPerspective(
        photo, homography_onto(quad, *fine), fine, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return cv2.resize(warped, (width, height), interpolation=cv2.INTER_AREA)
