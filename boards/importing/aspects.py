"""Four-cornered outlines in a photograph, and what they look like from straight above."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from vision.camera.arrays import project, resized
from vision.loading import Pixels

# Four corners, clockwise on the screen.
Quad = NDArray[np.float32]
Matrix = NDArray[np.float64]

# A phone's main camera, as focal length over the long side of the photograph.
_USUAL_FOCAL = 0.76


def rectangle(width: float, height: float) -> Quad:
    """The outer edge of a picture of that size."""
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5


def side_lengths(quad: NDArray[np.floating]) -> Matrix:
    return np.asarray(np.linalg.norm(np.roll(quad, -1, axis=-2) - quad, axis=-1), np.float64)


def enlarged(quad: Quad, factor: float) -> Quad:
    """The outline of a larger rectangle round the same middle, in the same perspective."""
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
    return project(cv2.getPerspectiveTransform(square, quad), square * factor).astype(np.float32)


def overlap(first: Quad, second: Quad) -> float:
    """The area that two outlines share."""
    if (first.min(axis=0) > second.max(axis=0)).any() or (second.min(axis=0) > first.max(axis=0)).any():
        return 0.0
    return float(cv2.intersectConvexConvex(first, second)[0])


def shrink(picture: Pixels, long_side: float) -> Pixels:
    """The picture with at most `long_side` pixels each way."""
    factor = long_side / max(picture.shape[:2])
    return picture if factor >= 1 else resized(picture, factor)[0]


def straighten(photo: Pixels, quad: Quad, width: int, height: int) -> Pixels:
    """What lies inside the outline, as an upright picture of that size."""
    # Warping alone would skip pixels where it shrinks.
    finer = max(1, round(float(side_lengths(quad).sum()) / (2 * (width + height))))
    view = cv2.getPerspectiveTransform(quad, rectangle(width * finer, height * finer))
    flat = cv2.warpPerspective(photo, view, (width * finer, height * finer), borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(flat, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def true_aspects(quads: Sequence[Quad], photo_size: tuple[int, int]) -> list[float]:
    """Each rectangle's first side over its second, given that they all lie on one table.

    Finds the camera's tilt and focal length under which their corners become right angles.
    """
    corners = (np.array(quads, np.float64) - np.array(photo_size) / 2) / max(photo_size)

    def from_above(camera: Matrix) -> Matrix:
        rays = np.dstack([corners, np.full(corners.shape[:2], _USUAL_FOCAL * np.exp(camera[2]))])
        turned = rays @ cv2.Rodrigues(np.array([camera[0], camera[1], 0.0]))[0]
        return np.asarray(turned[..., :2] / turned[..., 2:])

    def errors(camera: Matrix) -> Matrix:
        flat = from_above(camera)
        sides = (np.roll(flat, -1, axis=1) - flat) / side_lengths(flat)[..., None]
        cosines = (sides * np.roll(sides, 1, axis=1)).sum(axis=2)
        return np.concatenate([cosines.ravel(), camera * (0.003, 0.003, 0.01)])

    camera = least_squares(errors, np.zeros(3), loss="soft_l1", f_scale=0.02, bounds=(-1.0, 1.0)).x
    lengths = side_lengths(from_above(camera))
    return [float(aspect) for aspect in lengths[:, 0::2].sum(axis=1) / lengths[:, 1::2].sum(axis=1)]
