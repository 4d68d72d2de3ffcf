"""Finding the rectangles and circles in a photograph: the places where a card may lie.

No single way to separate cards from a table suits every table. So the photograph is turned into several
binary masks, and a shape is fitted to each contour of each mask.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.straightening import Quad, side_lengths
from vision.loading import Pixels
from vision.masks import Masks, edge_and_ink_masks

Points = NDArray[np.float32]

_MIN_SIDE = 40
_MIN_SUPPORT = 0.72
_BINS = 20


@dataclass(frozen=True, eq=False)
class Outline:
    """A rectangle, or the square round a circle. `support` is the share of its edge that was seen."""

    quad: Quad
    support: float
    is_round: bool = False

    @cached_property
    def area(self) -> float:
        return float(cv2.contourArea(self.quad))

    @cached_property
    def centre(self) -> Points:
        return np.asarray(self.quad.mean(axis=0), np.float32)

    @cached_property
    def place(self) -> complex:
        return complex(*self.centre)

    @cached_property
    def reach(self) -> float:
        """How far its farthest corner is from its centre."""
        return float(np.linalg.norm(self.quad - self.centre, axis=1).max())


def find_outlines(photo: Pixels, masks: Masks = edge_and_ink_masks) -> list[Outline]:
    """Return the outlines that are large enough for a card and hold some detail, the largest first."""
    smooth = np.asarray(cv2.GaussianBlur(photo, (0, 0), 1.0), np.uint8)
    edge_counts = cv2.integral(cv2.Canny(smooth, 28, 70, L2gradient=True) // 255)
    shortest = 3 * max(_MIN_SIDE, 0.03 * max(photo.shape))
    found: list[Outline] = []
    fitted: set[tuple[int, ...]] = set()
    for mask in masks(smooth):
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if len(contour) < shortest or not _has_detail(box := cv2.boundingRect(contour), edge_counts):
                continue
            # Most shapes show in several masks, and one perfect fit of each is enough.
            key = tuple(round(side / 4) for side in box)
            outline = None if key in fitted else _fit(contour[:, 0].astype(np.float32))
            if outline and not _meets_border(outline, photo):
                found.append(outline)
                if outline.support == 1:
                    fitted.add(key)
    distinct: list[Outline] = []
    by_cell: dict[tuple[int, int], list[Outline]] = {}
    for outline in sorted(found, key=lambda outline: -outline.support):
        near = by_cell.setdefault((int(outline.centre[0] // 24), int(outline.centre[1] // 24)), [])
        if not any(o.is_round == outline.is_round and abs(o.area / outline.area - 1) < 0.04 for o in near):
            near.append(outline)
            distinct.append(outline)
    return sorted(distinct, key=lambda outline: -outline.area)


def _has_detail(box: cv2.typing.Rect, edge_counts: cv2.typing.MatLike) -> bool:
    """Return whether the box's middle has edges. It spares fitting each square of a checked cloth."""
    x, y, width, height = box
    left, top, right, bottom = (
        x + width * 2 // 7,
        y + height * 2 // 7,
        x + width * 5 // 7,
        y + height * 5 // 7,
    )
    count = (
        edge_counts[bottom, right]
        - edge_counts[top, right]
        - edge_counts[bottom, left]
        + edge_counts[top, left]
    )
    return bool(min(width, height) >= _MIN_SIDE and count > 0.3 * min(width, height))


def _meets_border(outline: Outline, photo: Pixels) -> bool:
    """Return whether one of the outline's sides is only the edge of the photograph."""
    outside = (outline.quad < 3) | (outline.quad > np.subtract(photo.shape[1::-1], 4))
    return not outline.is_round and bool((outside & np.roll(outside, 1, axis=0)).any())


def _fit(contour: Points) -> Outline | None:
    hull = cv2.convexHull(contour)
    sides = cv2.minAreaRect(hull)[1]
    if min(sides) < _MIN_SIDE or max(sides) > 2.6 * min(sides) or len(hull) < 4:
        return None
    if cv2.contourArea(hull) < 0.68 * sides[0] * sides[1]:
        return None
    contour = contour[:: 1 + int(min(sides)) // 60]
    tolerance = 1.5 + 0.006 * min(sides)
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    outline = _fit_sides(contour, corners, tolerance) if len(corners) == 4 else None
    if outline is None or outline.support < _MIN_SUPPORT:
        outline = _fit_ellipse(contour, hull[:, 0].astype(np.float32), tolerance)
    return outline if outline and outline.support >= _MIN_SUPPORT else None


def _fit_sides(points: Points, corners: Quad, tolerance: float) -> Outline | None:
    """Move each side onto the points near it. The ends are left out, as cards have rounded corners."""
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    lines, supports = [], []
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        length = float(np.linalg.norm(end - start))
        if length < _MIN_SIDE / 2:
            return None
        direction = (end - start) / length
        along = ((points - start) @ direction / length - 0.1) / 0.8
        near = (along >= 0) & (along < 1)
        near &= np.abs((points - start) @ (-direction[1], direction[0])) < 2 * tolerance
        if near.sum() < _BINS / 2:
            return None
        dx, dy, x, y = cv2.fitLine(points[near], cv2.DIST_HUBER, 0, 0.01, 0.01).ravel()
        line = np.array([-dy, dx, dy * x - dx * y], np.float64)
        on_line = np.abs(points[near] @ line[:2] + line[2]) < tolerance * 0.7
        supports.append(_share_of_bins(along[near][on_line], _BINS))
        lines.append(line)
    crossings = np.cross(np.roll(lines, 1, axis=0), lines)
    if min(supports) < 0.45 or np.abs(crossings[:, 2]).min() < 0.8:
        return None
    quad = (crossings[:, :2] / crossings[:, 2:]).astype(np.float32)
    lengths = side_lengths(quad)
    if np.abs(np.log(lengths[:2] / lengths[2:])).max() > 0.45:
        return None
    return Outline(quad, float(np.mean(supports)))


def _fit_ellipse(contour: Points, hull: Points, tolerance: float) -> Outline | None:
    if len(hull) < 16:
        return None
    centre, axes, angle = cv2.fitEllipse(hull)
    if not _MIN_SIDE <= min(axes) <= max(axes) <= 2 * min(axes):
        return None
    turn = np.radians(angle)
    local = (
        (contour - centre) @ np.array([(np.cos(turn), -np.sin(turn)), (np.sin(turn), np.cos(turn))]) / axes
    )
    on_edge = np.abs(np.hypot(*local.T) - 0.5) * min(axes) < tolerance * 0.7
    directions = np.arctan2(*local[on_edge].T) / (2 * np.pi) % 1
    support = _share_of_bins(directions, 4 * _BINS)
    return Outline(np.asarray(cv2.boxPoints((centre, axes, angle)), np.float32), support, True)


def _share_of_bins(positions: NDArray[np.floating], bins: int) -> float:
    return float(np.count_nonzero(np.bincount((positions * bins).astype(int))[:bins]) / bins)
