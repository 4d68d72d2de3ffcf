"""A subject's spots at a ladder of sizes.

The board is indexed at every halving, so one octave of rungs meets it at any scale.
"""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from vision.matching.compute import Array, kernel
from vision.matching.keypoints import LENGTH, describe, spots
from vision.matching.scope import Range
from vision.matching.subject import Subject

RUNGS_PER_OCTAVE = 5
_FAINTEST_SPOT = 0.3
_LEAST_ROOM = 5.0  # A patch may hang a little over the subject's edge.
_LARGEST_RUNG = 400
_TURNS = (-0.3, 0.0, 0.3)
_GROUNDS = (40, 100, 160, 230)


def rungs(subject: Subject, scales: Range, smallest: float, largest: float) -> list[float]:
    """Zooms that make the subject this large and meet a level of the board at one of the scales."""
    middle, half = math.log2(scales[0] * scales[1]) / 2, math.log2(scales[1] / scales[0]) / 2
    half += 0.5 / RUNGS_PER_OCTAVE
    gauge = max(
        min(subject.width, subject.height),
        subject.span / 1.5 if subject.mask is not None else 0,
        subject.size * largest / _LARGEST_RUNG,
    )
    first, last = (math.ceil((math.log2(t / gauge) - middle) * RUNGS_PER_OCTAVE) for t in (smallest, largest))
    offsets = (k / RUNGS_PER_OCTAVE for k in range(first, last))
    return [
        2 ** (middle + offset) for offset in offsets if offset + max(math.ceil(-half - offset), 0) <= half
    ]


def tilts(stretch: float, count: int) -> list[Array]:
    """Area-keeping stretches along `count` directions, as a slanted camera would cause."""
    root = math.sqrt(stretch)
    turns = (
        np.array([[math.cos(a), -math.sin(a)], [math.sin(a), math.cos(a)]])
        for a in np.arange(count) * np.pi / count
    )
    return [turn @ np.diag([root, 1 / root]) @ turn.T for turn in turns]


def card_spots(subject: Subject, views: Iterable[Array], most: int, vary: bool) -> tuple[Array, Array]:
    """Describe the strongest spots of each view (a 2 x 2 map of the subject) for `SpotTable.propose`.

    `vary` allows for what misleads a descriptor most: a cut-out's unknown ground, or else a patch's facing.
    """
    all_frames, all_descriptors = [np.empty((0, 2, 3))], [np.empty((0, LENGTH), np.int8)]
    turns = _TURNS if vary and subject.mask is None else (0.0,)
    for view in views:
        matrix, width, height, zoom = _frame_view(subject, view)
        pictures, cover = [subject.grey.view(matrix, width, height)], None
        if subject.mask is not None:
            coverage = subject.coverage(matrix, width, height)
            cover = cv2.blur(coverage, (11, 11), borderType=cv2.BORDER_CONSTANT)
            if vary:
                pictures = [
                    pictures[0] + (1 - coverage / 255) * (ground - subject.ground_grey) for ground in _GROUNDS
                ]
        for picture in pictures:
            smooth, points = spots(picture, _FAINTEST_SPOT)
            if cover is not None:
                _weigh_by_cover(points, cover)
            inside = _weigh_by_room(points, matrix, subject.width, subject.height, zoom)
            points = points[(-points[:, 2]).argsort()[: min(most, inside)]]
            for turn in turns:
                facings, descriptors = describe(smooth, points, turn)
                frames = np.empty((len(points), 2, 3))
                _frames(points, facings, view, matrix, frames)
                all_frames.append(frames)
                all_descriptors.append(descriptors)
    return np.concatenate(all_frames), np.concatenate(all_descriptors)


def _frame_view(subject: Subject, view: Array) -> tuple[Array, int, int, float]:
    """The matrix, width and height of a picture that just holds the view, and the view's zoom."""
    (a, b), (c, d) = view.tolist()
    area = a * d - b * c
    width = int(abs(a) * subject.width + abs(b) * subject.height) + 1
    height = int(abs(c) * subject.width + abs(d) * subject.height) + 1
    x, y = (width - 1) / 2, (height - 1) / 2
    left, top = subject.middle[0] - (d * x - b * y) / area, subject.middle[1] - (a * y - c * x) / area
    return np.array([[d / area, -b / area, left], [-c / area, a / area, top]]), width, height, math.sqrt(area)


def _weigh_by_cover(points: Array, cover: Array) -> None:
    """Prefer patches that hold little of the unknown background."""
    points[:, 2] *= (cover[points[:, 1].astype(int), points[:, 0].astype(int)] / 255) ** 3


@kernel
def _weigh_by_room(points: Array, matrix: Array, width: int, height: int, zoom: float) -> int:
    """Weaken the spots near the edge, and count those that are far enough in to use."""
    inside = 0
    for k in range(len(points)):
        x = matrix[0, 0] * points[k, 0] + matrix[0, 1] * points[k, 1] + matrix[0, 2]
        y = matrix[1, 0] * points[k, 0] + matrix[1, 1] * points[k, 1] + matrix[1, 2]
        room = min(min(x + 1, width - x), min(y + 1, height - y)) * zoom
        points[k, 2] *= 0.0 if room < _LEAST_ROOM else min(1.0, (room - _LEAST_ROOM + 1) / 4)
        inside += room >= _LEAST_ROOM
    return inside


@kernel
def _frames(points: Array, facings: Array, view: Array, matrix: Array, frames: Array) -> None:
    for k in range(len(points)):
        cos, sin = facings[k, 0], facings[k, 1]
        x = matrix[0, 0] * points[k, 0] + matrix[0, 1] * points[k, 1] + matrix[0, 2]
        y = matrix[1, 0] * points[k, 0] + matrix[1, 1] * points[k, 1] + matrix[1, 2]
        for i in range(2):
            frames[k, 0, i] = cos * view[0, i] + sin * view[1, i]
            frames[k, 1, i] = cos * view[1, i] - sin * view[0, i]
        for i in range(2):
            frames[k, i, 2] = -frames[k, i, 0] * x - frames[k, i, 1] * y
