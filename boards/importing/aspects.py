"""The true proportions of rectangles that a photograph shows at a slant."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy.optimize import least_squares

from vision.camera.arrays import Array
from vision.camera.straightening import Quad, side_lengths

# A phone's main camera, as focal length over the long side of the photograph.
_USUAL_FOCAL = 0.76


def true_aspects(quads: Sequence[Quad], photo_size: tuple[int, int]) -> list[float]:
    """Each rectangle's first side over its second, given that they all lie on one table.

    Finds the camera's tilt and focal length under which their corners become right angles.
    """
    corners = (np.array(quads, np.float64) - np.array(photo_size) / 2) / max(photo_size)

    def from_above(camera: Array) -> Array:
        rays = np.dstack([corners, np.full(corners.shape[:2], _USUAL_FOCAL * np.exp(camera[2]))])
        turned = rays @ cv2.Rodrigues(np.array([camera[0], camera[1], 0.0]))[0]
        return np.asarray(turned[..., :2] / turned[..., 2:])

    def errors(camera: Array) -> Array:
        flat = from_above(camera)
        sides = (np.roll(flat, -1, axis=1) - flat) / side_lengths(flat)[..., None]
        cosines = (sides * np.roll(sides, 1, axis=1)).sum(axis=2)
        return np.concatenate([cosines.ravel(), camera * (0.003, 0.003, 0.01)])

    camera = least_squares(errors, np.zeros(3), loss="soft_l1", f_scale=0.02, bounds=(-1.0, 1.0)).x
    lengths = side_lengths(from_above(camera))
    return [float(aspect) for aspect in lengths[:, 0::2].sum(axis=1) / lengths[:, 1::2].sum(axis=1)]
