"""Where a flat picture lies in a frame: a homography, and a slight bend for folds and wide lenses."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.camera.arrays import Array, Size, corners_of, project

BEND_KNOTS = (9, 7)
"""Columns and rows of the lattice over the picture on which a bend is stored."""
_FOCAL_LENGTHS = np.geomspace(0.4, 5, 48)
"""As multiples of the frame's longer side."""
_USUAL_FOCAL_LENGTH = 0.85
_SKEW_WEIGHT = 30
"""A picture that is 3% out of shape is as unlikely as a focal length that is 2.5 times the usual."""


@dataclass(frozen=True, eq=False)
class Pose:
    size: Size
    homography: Array
    """From the picture's pixels to the frame's."""
    bend: Array | None = None
    """For each knot, how far (in frame pixels) the picture lies from where the homography puts it."""

    def to_frame(self, points: Array) -> Array:
        return project(self.homography, points) + self._bend_at(np.asarray(points, float))

    def to_picture(self, points: Array) -> Array:
        inverse = np.linalg.inv(self.homography)
        found = project(inverse, points)
        for _ in range(0 if self.bend is None else 2):
            found = project(inverse, points - self._bend_at(found))
        return found

    @property
    def corners(self) -> Array:
        """The picture's top-left, top-right, bottom-right and bottom-left, in the frame."""
        # A bend is least sure at the corners, so a faint one would only add noise there.
        if self.bend is None or np.median(np.linalg.norm(self.bend, axis=1)) < 1.5:
            return project(self.homography, corners_of(self.size))
        return self.to_frame(corners_of(self.size))

    @property
    def foreshortening(self) -> float:
        """How much the picture's middle is squeezed: 1 seen from above, 0.5 at a tilt of 60 degrees."""
        cross = project(self.homography, np.divide(self.size, 2) + np.array([[0, 0], [1, 0], [0, 1]]))
        longest, shortest = np.linalg.svd(cross[1:] - cross[0], compute_uv=False)
        return float(shortest / (longest + 1e-12))

    def camera_place(self, frame: Size) -> Array:
        """Return the camera's x, y and height over the picture, in the picture's pixels.

        The focal length is the one that best keeps the picture's shape (Zhang, 2000). Where the view says
        little about it, as from straight above, a usual webcam's is taken.
        """
        centred = np.array([[1, 0, -frame[0] / 2], [0, 1, -frame[1] / 2], [0, 0, 1]]) @ self.homography
        rays = np.tile(centred, (len(_FOCAL_LENGTHS), 1, 1))
        rays[:, :2] /= max(frame) * _FOCAL_LENGTHS[:, None, None]
        longest, shortest = np.linalg.svd(rays[..., :2], compute_uv=False).T
        costs = np.hypot(
            _SKEW_WEIGHT * np.log(longest / shortest), np.log(_FOCAL_LENGTHS / _USUAL_FOCAL_LENGTH)
        )
        across, down, origin = rays[costs.argmin()].T
        up = np.cross(across, down)
        x, y, height = np.linalg.solve(np.c_[across, down, up / np.linalg.norm(up) ** 0.5], -origin)
        return np.array([x, y, abs(height)])

    def visible_area(self, frame: Size) -> float:
        outline = self.visible_outline(frame)
        return cv2.contourArea(outline) if len(outline) else 0

    def visible_outline(self, frame: Size) -> Array:
        """Return the part of the picture's outline that lies in the frame. It may be empty."""
        area, outline = cv2.intersectConvexConvex(
            self.corners.astype(np.float32), corners_of(frame).astype(np.float32)
        )
        return outline.reshape(-1, 2) if area > 0 else np.empty((0, 2), np.float32)

    def is_plausible(self) -> bool:
        """Return whether a camera could see a flat picture so: in front of it, and not edge-on."""
        depth = np.c_[corners_of(self.size), np.ones(4)] @ self.homography[2]
        if not np.isfinite(self.homography).all() or depth.min() * depth.max() <= 0:
            return False
        return bool(np.abs(depth).max() < 8 * np.abs(depth).min()) and self.foreshortening > 0.2

    def _bend_at(self, points: Array) -> Array:
        if self.bend is None:
            return np.zeros(points.shape)
        knots, weights = knot_weights(points.reshape(-1, 2), self.size)
        return np.asarray(np.einsum("nk,nkd->nd", weights, self.bend[knots]).reshape(points.shape))


def knot_weights(points: Array, size: Size) -> tuple[Array, Array]:
    """Return for each point the four knots round it, and their bilinear weights."""
    last = np.subtract(BEND_KNOTS, 1)
    place = np.clip(points / size * last, 0, last - 1e-6)
    cell = place.astype(int)
    x, y = (place - cell).T
    first = cell[:, 1] * BEND_KNOTS[0] + cell[:, 0]
    knots = first[:, None] + [0, 1, BEND_KNOTS[0], BEND_KNOTS[0] + 1]
    return knots, np.stack([(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y], axis=1)


def _stiffness() -> Array:
    """Return a thin plate's energy on the lattice, which carries a bend smoothly under a hand."""
    columns, rows = BEND_KNOTS
    across, down = np.eye(columns), np.eye(rows)
    curvature = np.vstack([
        np.kron(down, np.diff(across, 2, axis=0)),
        np.kron(np.diff(down, 2, axis=0), across),
        np.kron(np.diff(down, axis=0), np.diff(across, axis=0)),
    ])  # fmt: skip
    return np.asarray(0.1 * curvature.T @ curvature + 1e-3 * np.eye(columns * rows))


_STIFFNESS = _stiffness()


def fit_pose(size: Size, in_picture: Array, in_frame: Array, slack: float) -> tuple[Pose, Array] | None:
    """Return the pose that most pairs agree on within `slack` frame pixels, and which pairs do."""
    if len(in_picture) < 8:
        return None
    homography, _ = cv2.findHomography(in_picture, in_frame, cv2.RANSAC, 5 * slack, maxIters=200)
    if homography is None:
        return None
    error = np.linalg.norm(in_frame - project(homography, in_picture), axis=1)
    near = error < min(5 * slack, max(slack, 4 * np.median(error)))
    if near.sum() < 8:
        return None
    homography, _ = cv2.findHomography(in_picture[near], in_frame[near])
    if homography is None or not Pose(size, homography).is_plausible():
        return None
    left_over = in_frame - project(homography, in_picture)
    knots, weights = knot_weights(in_picture, size)
    design = np.zeros((len(knots), len(_STIFFNESS)))
    np.put_along_axis(design, knots, weights, axis=1)
    flat_error = np.linalg.norm(left_over, axis=1)
    trust = (flat_error < 8 * slack).astype(float)
    for _ in range(4):
        weighted = design.T * trust
        bend = np.linalg.solve(weighted @ design + _STIFFNESS, weighted @ left_over)
        error = np.linalg.norm(left_over - design @ bend, axis=1)
        trust = 1 / (1 + (error / slack) ** 2) ** 2
    fits = error < slack
    if not fits.any() or np.percentile(flat_error[fits], 90) < 0.4 * slack:
        return Pose(size, homography), flat_error < slack
    return Pose(size, homography, bend), fits
