"""Finding the box of a page that its scene fills."""

import cv2
import numpy as np

from boards.grid import Box
from boards.puzzle.marks import Mark, area_of, cut, share_within, union
from vision.camera.arrays import Array, size_of

_CELLS = 100
_BLANK, _MARKED = 0.04, 0.6  # What a cell of blank paper, and one of a mark on it, counts against a box.
_SMALLEST_SCENE, _SMALLEST_FRAME = 0.1, 0.2  # As shares of the page.
_WIDE_GROUND = 0.03
_SMALLEST_CELL, _FEWEST_CELLS = 0.004, 4
_MOST_WIDENED = 1.5


def scene_boxes(marks: list[Mark], large: Array, across: Array, down: Array) -> list[Box]:
    """Return the boxes that may be the scene, the largest first.

    One holds the large drawings. The others are frames round it, since a sparse scene has few of those.
    """
    _, grounds, stats, _ = cv2.connectedComponentsWithStats(1 - large, connectivity=4)
    lies_on = [int(grounds[*mark.outline[0, 0, ::-1]]) for mark in marks]
    is_wide = stats[:, cv2.CC_STAT_AREA] > _WIDE_GROUND * large.size
    is_wide[0] = False
    in_the_open = [mark for mark, ground in zip(marks, lies_on, strict=True) if is_wide[ground]]
    cells = _table_cells(stats[sorted(set(lies_on) - {0})], large.size)
    drawn = _with_overlapping(_busiest_box(in_the_open + cells, large, across, down), marks)
    is_drawn = area_of(drawn) > _SMALLEST_SCENE * large.size
    frames = [
        Box(left, top, left + width, top + height)
        for left, top, width, height, area in stats[1:].tolist()
        if width * height > _SMALLEST_FRAME * large.size and area > 0.3 * width * height
    ]
    around = [frame for frame in frames if not is_drawn or share_within(drawn, frame) > 0.9]
    around += [drawn, _with_joined(drawn, large)] * is_drawn
    return sorted(set(around), key=area_of, reverse=True)


def _table_cells(grounds: Array, page_area: int) -> list[Mark]:
    """Return the cells of a key that is ruled as a table: the grounds that are boxes of one size."""
    left, top, width, height, area = grounds.T
    is_box = (area > 0.8 * width * height) & (area > _SMALLEST_CELL * page_area)
    sizes = np.log(grounds[:, 2:4])
    twins = (np.abs(sizes[:, None] - sizes).max(axis=2) < 0.15) & is_box
    corners = np.array([(left, top), (left + width, top), (left + width, top + height), (left, top + height)])
    return [
        Mark(corners[:, None, :, n]) for n in np.flatnonzero(is_box & (twins.sum(axis=1) >= _FEWEST_CELLS))
    ]


def _with_joined(box: Box, large: Array) -> Box:
    """Widen a box to hold the large drawings that lie mostly within it, with their frame if they touch it."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(large)
    within = np.bincount(cut(labels, box).ravel(), minlength=count)
    joined = stats[1:][within[1:] > 0.7 * stats[1:, cv2.CC_STAT_AREA]].tolist()
    whole = union(
        [box, *(Box(left, top, left + width, top + height) for left, top, width, height, _ in joined)]
    )
    return whole if area_of(whole) < _MOST_WIDENED * area_of(box) else box


def _busiest_box(marks: list[Mark], large: Array, across: Array, down: Array) -> Box:
    """Return the box with the most large drawing and the fewest marks. Straight rules count for nothing."""
    step = max(large.shape) / _CELLS
    size = max(round(large.shape[1] / step), 1), max(round(large.shape[0] / step), 1)

    def in_cells(values: Array) -> Array:
        return cv2.resize(values.astype(np.float32, copy=False), size, interpolation=cv2.INTER_AREA)

    weight = large / (across * across + down * down + 1e-3)
    # At twice their angle, the gradients on both sides of a straight line add up.
    cos, sin, count = (
        cv2.blur(in_cells(values), (5, 5))
        for values in ((across * across - down * down) * weight, 2 * across * down * weight, large)
    )
    curved = (1.6 * (1 - np.hypot(cos, sin) / (count + 1e-6)) - 0.2).clip(0, 1)
    marked = cv2.fillPoly(np.zeros_like(large), [cv2.convexHull(mark.outline) for mark in marks], (1,))
    worth = (in_cells(large) > 0.02) * (curved + _BLANK) - _BLANK - _MARKED * in_cells(marked)
    return Box(
        *(np.multiply(_richest_box(worth), np.tile(np.divide(size_of(large), size), 2))).round().tolist()
    )


def _richest_box(worth: Array) -> Box:
    """Return the box whose cells have the greatest sum."""
    sums = cv2.integral(worth.astype(np.float64))
    strips = sums[None] - sums[:, None]  # By top, bottom and right.
    gains = strips - np.minimum.accumulate(strips, axis=2)
    gains[np.tril_indices(len(sums))] = -1
    top, bottom, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
    return Box(int(strips[top, bottom, : right + 1].argmin()), top, max(right, 1), bottom)


def _with_overlapping(box: Box, marks: list[Mark]) -> Box:
    """Widen a box to hold the marks that lie mostly within it."""
    return union([box, *(mark.box for mark in marks if share_within(mark.box, box) > 0.6)])
