"""The boxes and discs in which a key sets its targets, and the tick boxes beside them."""

import cv2
import numpy as np

from boards.puzzle.marks import (
    Mark,
    area_of,
    cut,
)
from vision.camera.arrays import Array
from vision.loading import Pixels

_FEWEST_FRAMES = 4
_PLAIN = 30


def without_frames(marks: list[Mark], page: Pixels, edges: Array, smallest: float) -> list[Mark]:
    """Replace each box or disc that recurs by what it holds. Tick boxes hold nothing."""
    convex = [mark for mark in marks if mark.size > smallest and mark.is_convex]
    shapes = np.log([(mark.width, mark.height, mark.area / area_of(mark.box) + 1e-3) for mark in convex] or 1)
    frames = {
        mark
        for number, mark in enumerate(convex)
        if (np.abs(shapes - shapes[number]) < (0.15, 0.15, 0.07)).all(axis=1).sum() >= _FEWEST_FRAMES
    }
    # In perspective, tick boxes differ in size.
    empty = {mark for mark in convex if _is_square(mark) and not _inside(mark, page, edges)}
    frames |= empty if len(empty) > 1 else set()
    return [inner for mark in marks for inner in (_inside(mark, page, edges) if mark in frames else [mark])]


def _is_square(mark: Mark) -> bool:
    width, length = sorted(cv2.minAreaRect(mark.outline)[1])
    return mark.area > 0.85 * width * length and length < 1.4 * width


def _inside(frame: Mark, page: Pixels, edges: Array) -> list[Mark]:
    left, top = int(frame.box.left), int(frame.box.top)
    framed = cut(edges, frame.box)
    hull = cv2.fillConvexPoly(np.zeros_like(framed), cv2.convexHull(frame.outline) - (left, top), (1,))
    depths = cv2.distanceTransform(np.pad(hull, 1), cv2.DIST_L2, 3)[1:-1, 1:-1].astype(int)
    inked = np.bincount(depths.ravel(), framed.ravel()) / np.bincount(depths.ravel()).clip(1)
    # The frame ends at the last ring near the outside that is mostly ink.
    rim = max(np.flatnonzero(inked[: len(inked) // 4 + 4] > 0.6), default=0) + 2
    inner = (framed * (depths > rim)).astype(np.uint8)
    outlines = cv2.findContours(inner, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top))[0]
    held = [mark for mark in map(Mark, outlines) if mark.area > 12]
    # A scene's crop fills its box to the edge, and is all one target.
    within = cut(page, frame.box)[(depths > rim) & (depths <= rim + 3)]
    if held and np.percentile(np.abs(within - np.median(within, axis=0)).max(axis=1), 85) > _PLAIN:
        return [frame]
    return held
