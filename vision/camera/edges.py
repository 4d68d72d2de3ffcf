"""Aligning a plain board by its edges and its outline, since it has too few corners to fix a pose."""

from dataclasses import replace

import cv2
import numpy as np

from vision.camera.arrays import Array, Size, corners_of, inside, project
from vision.camera.pose import Pose
from vision.camera.view import Alignment, Reference, View

_FEW_PATCHES = 40
_LITTLE_SPREAD = 0.25
"""A board is plain if it has few patches, or if they span less than this share of it."""
_EDGE_WORTH = 0.5
"""An edge's worth as evidence, beside a patch's: it fixes one coordinate, and not two."""
_MOST_LINE_UP = 0.72
_OUTLINE_WEIGHT = 0.3
"""The outline counts for less than the print, since a crop or a margin may put it a little off."""
_ALIKE = 0.75
_FAINTEST = 2.0
"""In grey levels. A fainter edge may be noise."""
# In the view's pixels.
_SPACING = 7
_PROFILE = 4
"""How far to each side of an edge it is compared."""
_SLACK = 1.2
_ON_A_SIDE = 24


class BoardView(View):
    """A view that aligns a plain board by its edges, and any other by its patches."""

    def __init__(self, reference: Reference, pose: Pose, frame: Size, pixels: float) -> None:
        super().__init__(reference, pose, frame, pixels)
        self.is_plain = len(self._patches) < _FEW_PATCHES or (
            cv2.contourArea(cv2.convexHull(self._patches))
            < _LITTLE_SPREAD * cv2.countNonZero(self.on_picture)
        )
        self._edges = _Edges(self, reference.size) if self.is_plain else None

    def has_moved(self, seen: Array, before: Array) -> bool:
        return self._edges.have_moved(seen, before) if self._edges else super().has_moved(seen, before)

    def align(self, seen: Array, pose: Pose, levels: int) -> Alignment | None:
        by_edges = self._edges.align(self, seen, pose, 3 + 3 * levels) if self._edges else None
        if by_edges and by_edges.agreement >= _MOST_LINE_UP * _EDGE_WORTH:
            return by_edges
        by_patches = super().align(seen, pose, levels)
        if by_edges is None or by_patches is None:
            return by_edges or by_patches
        if by_patches.movement < _SLACK:  # Patches in a row or a huddle do not fix the rest of the board.
            by_patches = replace(by_patches, pose=by_edges.pose, movement=by_edges.movement)
        return max(by_edges, by_patches, key=lambda alignment: alignment.agreement)


class _Edges:
    """Points on a drawing's edges and outline, each sought along its normal (RAPiD: Harris, 1990)."""

    def __init__(self, view: View, size: Size) -> None:
        drawing = cv2.GaussianBlur(view.expected, (0, 0), 0.8)
        printed, rim = _edge_points(drawing, view.on_picture), _outline_points(view, size)
        self._printed = len(printed[0])
        self._points, self._normals = (np.vstack(pair) for pair in zip(printed, rim, strict=True))
        self._profiles = _normalised(_across(drawing, *printed, _PROFILE))[0]
        # One long line says less than as many points on a figure: many boards have a frame or a table.
        points, normals = printed
        in_line = (np.abs(normals @ points.T - (normals * points).sum(axis=1)[:, None]) < 2) & (
            np.abs(normals @ normals.T) > 0.98
        )
        self._evidence = in_line.sum(axis=1) ** -0.5
        (x, y), (across, down) = self._points.T / max(view.size), self._normals.T
        outward = across * x + down * y
        # How far each of a small homography's eight terms moves each point along its normal.
        self._design = np.c_[
            across * x, across * y, across, down * x, down * y, down, -outward * x, -outward * y
        ]

    def have_moved(self, seen: Array, before: Array) -> bool:
        """Return whether more than a few edges look otherwise in `seen` than in `before`."""
        now, then = (_across(picture, self._points, self._normals, 2) for picture in (seen, before))
        change, contrast = np.abs(now - then)[:, 2].max(axis=1), np.ptp(then, axis=1).max(axis=1)
        return bool((change > 0.15 * contrast + 2 * _FAINTEST).mean() > 0.1)

    def align(self, view: View, seen: Array, pose: Pose, reach: int) -> Alignment | None:
        """Correct `pose` by finding each edge in `seen`, at most `reach` pixels from where it was drawn."""
        count = self._printed
        shown = inside(pose.to_frame(view.to_picture(self._points)), view.frame_size, 4)
        if shown[:count].sum() < 16:
            return None
        strips = _across(cv2.GaussianBlur(seen, (0, 0), 0.8), self._points, self._normals, reach + _PROFILE)
        scores = np.vstack([self._likeness(strips[:count]), _steps(strips[count:])]) * shown[:, None]
        terms, agree = self._fit(scores, reach)
        if agree[:count].sum() < 16:
            return None
        to_unit = np.diag([1, 1, max(view.size)])
        change = np.linalg.inv(to_unit) @ (np.eye(3) + np.append(terms, 0).reshape(3, 3) / max(view.size))
        change = change @ to_unit
        better = Pose(pose.size, pose.homography @ view.onto_picture @ change @ view.from_picture)
        if not better.is_plausible():
            return None
        movement = np.percentile(np.linalg.norm(project(change, self._points) - self._points, axis=1), 90)
        share = self._evidence[agree[:count]].sum() / self._evidence[shown[:count]].sum()
        return Alignment(
            better, float(_EDGE_WORTH * share), int(_EDGE_WORTH * agree[:count].sum()), float(movement)
        )

    def _likeness(self, strips: Array) -> Array:
        """Return each printed edge's correlation with its strip, at every shift."""
        windows = np.lib.stride_tricks.sliding_window_view(strips, 2 * _PROFILE + 1, axis=1).swapaxes(2, 3)
        windows, contrast = _normalised(windows)
        return np.asarray(np.einsum("nspc,npc->ns", windows, self._profiles) * (contrast > _FAINTEST))

    def _fit(self, scores: Array, reach: int) -> tuple[Array, Array]:
        """Return the homography's terms that most edges agree on, and which do."""
        before, here, after = scores[:, :-2], scores[:, 1:-1], scores[:, 2:]
        is_peak = (here > _ALIKE) & (here >= before) & (here > after)
        between = (after - before) / np.maximum(2 * (2 * here - before - after), 1e-6)
        peaks = np.where(is_peak, np.arange(1 - reach, reach) + between, 1e3)
        weights, terms = np.ones(len(scores)), np.zeros(8)
        for slack in np.geomspace(reach, _SLACK / 2, 7):
            expected = self._design @ terms
            shifts = peaks[np.arange(len(peaks)), np.abs(peaks - expected[:, None]).argmin(axis=1)]
            errors = np.abs(shifts - expected)
            # A board that was cut from a larger page has no outline, and stray edges are not to pull it.
            sides = (errors[self._printed :] < 2 * slack).reshape(4, -1).mean(axis=1) > 0.35
            weights[self._printed :] = _OUTLINE_WEIGHT * np.repeat(sides, _ON_A_SIDE)
            weighted = self._design.T * weights / (1 + (errors / slack) ** 2) ** 2
            # The damping leaves alone whatever the edges do not fix.
            terms = np.linalg.solve(weighted @ self._design + 1e-3 * np.eye(8), weighted @ shifts)
        return terms, np.abs(shifts - self._design @ terms) < _SLACK


def _edge_points(drawing: Array, on_picture: Array) -> tuple[Array, Array]:
    """Return points spread along the drawing's edges, clear of its outline, and their unit normals."""
    across, down = (cv2.Sobel(drawing, cv2.CV_16S, *order) for order in ((1, 0), (0, 1)))
    clear = cv2.erode(on_picture, np.ones((2 * _PROFILE + 1,) * 2, np.uint8), borderValue=(0,))
    rows, columns = np.nonzero(cv2.bitwise_and(cv2.Canny(across, down, 25, 50, L2gradient=True), clear))
    _, spread = np.unique(rows // _SPACING * drawing.shape[1] + columns // _SPACING, return_index=True)
    spread = spread[:: 1 + len(spread) // 400]
    rows, columns = rows[spread], columns[spread]
    gradients = np.dstack([across[rows, columns], down[rows, columns]]).astype(float)
    normals = gradients[np.arange(len(rows)), np.linalg.norm(gradients, axis=2).argmax(axis=1)]
    return np.c_[columns, rows].astype(float), normals / np.linalg.norm(normals, axis=1, keepdims=True)


def _outline_points(view: View, size: Size) -> tuple[Array, Array]:
    """Return points along the four sides of the board, and their unit normals."""
    starts = project(view.from_picture, corners_of((size[0] + 1, size[1] + 1)) - 0.5)
    sides = np.roll(starts, -1, axis=0) - starts
    points = starts[:, None] + np.linspace(0.03, 0.97, _ON_A_SIDE)[:, None] * sides[:, None]
    normals = sides[:, ::-1] * (1, -1) / np.linalg.norm(sides, axis=1, keepdims=True)
    return points.reshape(-1, 2), np.repeat(normals, _ON_A_SIDE, axis=0)


def _across(picture: Array, points: Array, normals: Array, reach: int) -> Array:
    """Return the colours along each normal, from `reach` pixels before its point to as many after."""
    places = (points[:, None] + np.arange(-reach, reach + 1)[:, None] * normals[:, None]).astype(np.float32)
    if not len(points):
        return np.empty((0, 2 * reach + 1, 3), np.float32)
    return cv2.remap(picture, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).astype(
        np.float32
    )


def _normalised(profiles: Array) -> tuple[Array, Array]:
    """Return profiles of colours with their brightness and contrast divided out, and that contrast."""
    centred = profiles - profiles.mean(axis=-2, keepdims=True)
    length = np.sqrt(np.einsum("...pc,...pc->...", centred, centred)) + 1e-3
    return centred / length[..., None, None], length / np.sqrt(3 * profiles.shape[-2])


def _steps(strips: Array) -> Array:
    """Return how sharply each strip changes at every shift, up to 1. The table may have any colour."""
    change = np.linalg.norm(strips[:, 2:] - strips[:, :-2], axis=2)[:, _PROFILE - 1 : 1 - _PROFILE]
    return np.asarray(change / np.maximum(change.max(axis=1, keepdims=True), 8 * _FAINTEST))
