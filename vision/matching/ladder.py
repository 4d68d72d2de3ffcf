"""A subject's spots at a ladder of sizes.

The board is indexed at every halving, so one octave of rungs meets it at any scale.
"""

import math
from collections.abc import Iterable

import numpy as np

from vision.matching.compute import Array
from vision.matching.keypoints import MARGIN, spots
from vision.matching.pyramid import PackedPyramid
from vision.matching.scope import Range
from vision.matching.subject import Subject

Shape = tuple[float, float, float, float]  # A 2 x 2 matrix, row by row.
SQUARE_ON: Shape = (1.0, 0.0, 0.0, 1.0)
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


def tilts(stretch: float, count: int) -> list[Shape]:
    """Area-keeping stretches along `count` directions, as a slanted camera would cause.

    After Morel and Yu, "ASIFT: a new framework for fully affine invariant image comparison" (2009).
    """
    mean, half = (stretch**0.5 + stretch**-0.5) / 2, (stretch**0.5 - stretch**-0.5) / 2
    turns = ((math.cos(2 * math.pi * k / count), math.sin(2 * math.pi * k / count)) for k in range(count))
    return [(mean + half * cos, half * sin, half * sin, mean - half * cos) for cos, sin in turns]


def card_spots(
    subject: Subject, zooms: Iterable[float], shapes: Iterable[Shape], most: int, vary: bool
) -> tuple[Array, Array]:
    """Describe the strongest spots of the subject at each zoom and shape, for `SpotTable.propose`.

    `vary` allows for what misleads a descriptor most: a cut-out's unknown ground, or else a patch's facing.
    """
    views = np.array([_view(subject, zoom, shape) for zoom in zooms for shape in shapes]).reshape(-1, 8)
    mask = subject.mask
    if not vary or mask is None:
        turns = _TURNS if vary else (0.0,)
        return spots(
            subject.grey, views, _FAINTEST_SPOT, most, least_room=_LEAST_ROOM, turns=turns, mask=mask
        )
    pictures = (PackedPyramid(np.where(mask, subject.grey.level(0), np.uint8(grey))) for grey in _GROUNDS)
    found = [spots(each, views, _FAINTEST_SPOT, most, least_room=_LEAST_ROOM, mask=mask) for each in pictures]
    frames, descriptors = (np.concatenate(column) for column in zip(*found, strict=True))
    return frames, descriptors


def _view(subject: Subject, zoom: float, shape: Shape) -> tuple[float, ...]:
    """The view that just holds the subject, as `spots` takes it."""
    a, b, c, d = shape
    width = int(zoom * (abs(a) * subject.width + abs(b) * subject.height)) + 1 + 2 * MARGIN
    height = int(zoom * (abs(c) * subject.width + abs(d) * subject.height)) + 1 + 2 * MARGIN
    x, y = (width - 1) / 2, (height - 1) / 2
    left, top = subject.middle[0] - (d * x - b * y) / zoom, subject.middle[1] - (a * y - c * x) / zoom
    return width, height, d / zoom, -b / zoom, left, -c / zoom, a / zoom, top
