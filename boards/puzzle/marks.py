"""Splitting a page's print into small marks that stand alone, and the large drawings and rules."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from boards.grid import Box
from vision.camera.arrays import Array, size_of
from vision.loading import Pixels

_FAINTEST_EDGE = 4.5  # Grey levels a pixel, on white paper.
_OVER_NOISE = 4.0
_LONGEST_MARK, _LARGEST_MARK = 0.3, 0.07  # As shares of the page's longer side, and of its area.
_SPECK = 6


@dataclass(frozen=True, eq=False)
class Mark:
    """A letter, a word, a target or a piece of one, by its outline."""

    outline: Array

    @cached_property
    def box(self) -> Box:
        left, top, width, height = cv2.boundingRect(self.outline)
        return Box(left, top, left + width, top + height)

    @property
    def width(self) -> float:
        return self.box.right - self.box.left

    @property
    def height(self) -> float:
        return self.box.bottom - self.box.top

    @property
    def size(self) -> float:
        return math.hypot(self.width, self.height) / math.sqrt(2)

    @cached_property
    def area(self) -> float:
        return float(cv2.contourArea(self.outline))

    @cached_property
    def is_convex(self) -> bool:
        return self.area > 0.94 * cv2.contourArea(cv2.convexHull(self.outline))


def gradients(page: Pixels) -> tuple[Array, Array]:
    """Return the gradient across and down, in the channel where it is steepest."""
    soft = cv2.GaussianBlur(page.astype(np.float32), (5, 5), 0.8)
    steepest: Array = np.zeros(page.shape[:2], np.float32)
    across = down = steepest
    for channel in cv2.split(soft):
        x, y = (cv2.Scharr(channel, cv2.CV_32F, dx, 1 - dx, scale=1 / 32) for dx in (1, 0))
        steepness = cv2.magnitude(x, y)
        wins = (steepness > steepest).view(np.uint8)
        across, down = cv2.copyTo(x, wins, across.copy()), cv2.copyTo(y, wins, down.copy())
        steepest = np.maximum(steepest, steepness)
    return across, down


def edges_of(page: Pixels, across: Array, down: Array) -> Array:
    """Return a mask of the edges of print. Noise, shadows and the ripples of JPEG are left out."""
    steepness = cv2.magnitude(across, down)
    light = cv2.dilate(cv2.cvtColor(page, cv2.COLOR_RGB2GRAY), np.ones((15, 15), np.uint8))
    faintest = np.maximum(light, 128) * np.float32(_FAINTEST_EDGE / 255)
    noise = min(_OVER_NOISE * float(np.percentile(steepness[::5, ::5], 15)), 2 * _FAINTEST_EDGE)
    beside = 0.25 * cv2.dilate(steepness, np.ones((7, 7), np.uint8))
    return np.asarray(steepness > np.maximum(np.maximum(faintest, noise), beside), np.uint8)


def split_marks(edges: Array, longest: float = _LONGEST_MARK) -> tuple[list[Mark], Array]:
    """Return the marks, each with all that it encloses, and a mask of the edges that are too large."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(edges)
    widths, heights = stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT]
    is_large = np.maximum(widths, heights) > longest * max(edges.shape)
    is_large |= widths * heights > _LARGEST_MARK * (longest / _LONGEST_MARK) ** 2 * edges.size
    large = is_large[labels].view(np.uint8) & edges
    outlines = cv2.findContours(edges - large, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [mark for mark in map(Mark, outlines) if max(mark.width, mark.height) > _SPECK], large


def union(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def area_of(box: Box) -> float:
    return max(box.right - box.left, 0) * max(box.bottom - box.top, 0)


def share_within(box: Box, other: Box) -> float:
    """Return the share of a box that lies within the other."""
    common = Box(*map(max, box[:2], other[:2]), *map(min, box[2:], other[2:]))
    return area_of(common) / area_of(box)


def clipped(box: Box, width: int, height: int) -> Box:
    """Return a box that was dragged from any corner, in whole pixels and within a picture of that size."""
    left, right = (round(min(max(x, 0), width)) for x in sorted((box.left, box.right)))
    top, bottom = (round(min(max(y, 0), height)) for y in sorted((box.top, box.bottom)))
    return Box(left, top, right, bottom)


def rescaled(box: Box, source: Pixels, destination: Pixels) -> Box:
    """Return a box of one picture in the pixels of a resized copy of it."""
    size = size_of(destination) * 2
    return Box(*(np.multiply(box, size) / (size_of(source) * 2)).round().clip(0, size).tolist())


def cut(picture: Array, box: Box, margin: int = 0) -> Array:
    left, top, right, bottom = map(round, box)
    return picture[max(top - margin, 0) : bottom + margin, max(left - margin, 0) : right + margin]
