"""A subject's spots at a ladder of sizes.

The board is indexed at every halving, so one octave of rungs meets it at any scale.
"""

import math
from collections.abc import Iterable

import numpy as np

from vision.matching.compute import Array
from vision.matching.keypoints import MARGIN, spots
from vision.matching.scope import Range
from vision.matching.subject import Subject

RUNGS_PER_OCTAVE = 5
_FAINTEST_SPOT = 0.3
_LEAST_ROOM = 5.0  # A patch may hang a little over the subject's edge.
_LARGEST_RUNG = 400


def rungs(subject: Subject, scales: Range, smallest: float, largest: float) -> list[float]:
    """Return the zooms that make the subject this large and meet a level of the board at some scale."""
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


def card_spots(subject: Subject, zooms: Iterable[float], most: int) -> tuple[Array, Array]:
    """Describe the strongest spots of the subject at each zoom, for `SpotTable.propose`."""
    views = np.array([_view(subject, zoom) for zoom in zooms]).reshape(-1, 8)
    return spots(subject.grey, views, _FAINTEST_SPOT, most, least_room=_LEAST_ROOM, mask=subject.mask)


def _view(subject: Subject, zoom: float) -> tuple[float, ...]:
    """Return the view that just holds the subject, as `spots` takes it."""
    width, height = (int(zoom * side) + 1 + 2 * MARGIN for side in (subject.width, subject.height))
    left, top = subject.middle[0] - (width - 1) / 2 / zoom, subject.middle[1] - (height - 1) / 2 / zoom
    return width, height, 1 / zoom, 0, left, 0, 1 / zoom, top
