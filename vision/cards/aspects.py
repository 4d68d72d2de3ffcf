"""Recovering the true shapes of rectangles and circles that a photograph shows at a slant."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy.optimize import least_squares

from vision.camera.arrays import Array
from vision.cards.straightening import Quad, side_lengths

# A phone's main camera, as focal length over the long side of the photograph.
_USUAL_FOCAL = 0.76


def true_aspects(quads: Sequence[Quad], photo_size: tuple[int, int]) -> list[float]:
    """Return each rectangle's first side over its second, given that they all lie on one table."""
    sides = mean_sides(from_above(quads, photo_size))
    return [float(aspect) for aspect in sides[:, 0] / sides[:, 1]]


def from_above(
    quads: Sequence[Quad],
    photo_size: tuple[int, int],
    trust: Sequence[float] | None = None,
    squares: Sequence[bool] | None = None,
) -> Array:
    """Return the outlines as they lie on the table, at some scale.

    Finds the camera's tilt and focal length under which the corners of those that it may `trust` become
    right angles, and `squares`, such as the boxes round circles, have equal sides.
    """
    corners = (np.array(quads, np.float64) - np.array(photo_size) / 2) / max(photo_size)
    weights = np.ones(len(quads)) if trust is None else np.array(trust)
    is_square = np.zeros(len(quads)) if squares is None else np.array(squares)

    def flat(camera: Array) -> Array:
        rays = np.dstack([corners, np.full(corners.shape[:2], _USUAL_FOCAL * np.exp(camera[2]))])
        turned = rays @ cv2.Rodrigues(np.array([camera[0], camera[1], 0.0]))[0]
        return np.asarray(turned[..., :2] / turned[..., 2:])

    def errors(camera: Array) -> Array:
        lying = flat(camera)
        skews = corner_cosines(lying)
        # A circle's box is no rectangle on the table, but on average its corners are right.
        skews = np.where(is_square[:, None], (skews * (1, -1, 1, -1)).mean(axis=1, keepdims=True), skews)
        unequal = np.diff(np.log(mean_sides(lying)))[:, 0] * is_square
        return np.concatenate(
            [(skews * weights[:, None]).ravel(), unequal * weights, camera * (0.003, 0.003, 0.01)]
        )

    # Circles alone look much the same tilted towards the camera as away from it.
    starts = [(0, 0, 0)] + [(0.5, 0, 0), (-0.5, 0, 0), (0, 0.5, 0), (0, -0.5, 0)] * bool(
        weights @ is_square > 0.5 * weights.sum()
    )
    fits = (least_squares(errors, at, loss="soft_l1", f_scale=0.02, bounds=(-1.0, 1.0)) for at in starts)
    return flat(min(fits, key=lambda fit: float(fit.cost)).x)


def mean_sides(quads: Array) -> Array:
    """Return for each outline the mean length of its first pair of sides, and of its second."""
    return np.asarray(side_lengths(quads).reshape(-1, 2, 2).mean(axis=1))


def corner_cosines(quads: Array) -> Array:
    sides = (np.roll(quads, -1, axis=1) - quads) / side_lengths(quads)[..., None]
    return np.asarray((sides * np.roll(sides, 1, axis=1)).sum(axis=2))
