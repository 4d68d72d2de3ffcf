"""The ways to propose poses for one subject, from the cheapest to the most thorough."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from vision.matching.board import Board
from vision.matching.compute import Array
from vision.matching.find import Find
from vision.matching.ladder import card_spots, rungs, tilts
from vision.matching.patches import fill_colours, propose_by_patches
from vision.matching.scope import DEFAULT_SCALES, Scope, scale_of
from vision.matching.sieve import Sieve
from vision.matching.subject import Subject
from vision.matching.sweep import sweep

_SMALLEST_ON_BOARD = 30
_SMALLEST_SWEPT = 36
_SMALLEST_AT_ALL = 8
_MOST_COPIES, _BATCH = 2000, 20


@dataclass(frozen=True)
class Effort:
    """How widely one round looks the subject's spots up."""

    sizes: tuple[float, float]
    spots_per_view: int
    doubts: int
    keep: int
    most_poses: int
    vary: bool = False
    shapes: tuple[Array, ...] = (np.eye(2),)


GLANCE = Effort((36, 72), spots_per_view=12, doubts=3, keep=1, most_poses=24)
LOOK = Effort((26, 90), spots_per_view=24, doubts=5, keep=3, most_poses=500)
STARE = Effort((20, 144), spots_per_view=24, doubts=5, keep=2, most_poses=1200, vary=True)
ASKANCE = Effort(
    (36, 80), spots_per_view=10, doubts=4, keep=2, most_poses=1200, shapes=(*tilts(1.45, 5), *tilts(2.0, 8))
)


class Search:
    def __init__(self, board: Board, subject: Subject, scope: Scope, beside: Find | None = None) -> None:
        """Look for the best place, or for more copies `beside` one that is found."""
        self.subject, self._board, self._scope = subject, board, scope
        low, high = (scale * subject.reduction for scale in scope.scales or DEFAULT_SCALES)
        if scope.scales is None:
            low = min(_SMALLEST_ON_BOARD / subject.span, subject.reduction)
        high = min(high, math.sqrt(board.width * board.height) / subject.size)
        self._scales = (min(max(low, _SMALLEST_AT_ALL / subject.span), high), high)
        self._loose = scope.bounds(self._scales, subject.card_centre, 0.3, 0.3 * subject.span * high)
        tight = scope.bounds(self._scales, subject.card_centre, 0.08, 0)
        is_whole = subject.mask is None
        if beside is None:
            self._breadth, most, margin = (1, 5, 0.06) if is_whole else (1, 8, 0.12)
        else:
            self._breadth, most, margin = 2, 40, 0.3 if is_whole else 0.15
        self.sieve = Sieve(board, subject, self._loose, tight, most, margin)
        if beside:
            self.sieve.remember(beside)
        self.is_plain = False

    def by_spots(self, effort: Effort) -> list[Find]:
        views = [
            shape * zoom
            for zoom in rungs(self.subject, self._scales, *effort.sizes)
            for shape in effort.shapes
        ]
        frames, descriptors = card_spots(self.subject, views, effort.spots_per_view, effort.vary)
        if effort is LOOK:
            self.is_plain = len(frames) <= 0.5 * effort.spots_per_view * len(views)
        keep, most = effort.keep * self._breadth, effort.most_poses * self._breadth
        return self.sieve.rough(
            self._board.spots.propose(frames, descriptors, self._loose, effort.doubts, keep, most)
        )

    def by_patches(self, level: int) -> Iterator[list[Find]]:
        """One round for each of the subject's main colours, on this level of the board's pyramid."""
        board, subject = self._board, self.subject
        level = min(level, len(board.colour.levels) - 1)
        step = 1 << level
        scales = (self._scales[0] / step, self._scales[1] / step)
        for colour in fill_colours(subject):
            patches = board.patches(level, colour, subject.colours is None)
            yield self.sieve.close(step * propose_by_patches(patches, subject, colour, scales))

    def by_sweep(self) -> list[Find]:
        subject, scope = self.subject, self._scope
        low, high = self._scales
        if high * subject.span < _SMALLEST_AT_ALL - 0.5:
            return []
        if scope.scales is None:
            low = max(_SMALLEST_SWEPT / subject.span, DEFAULT_SCALES[0] * subject.reduction)
            low = min(low, subject.reduction, high)
        return self.sieve.rough(sweep(self._board.grey, subject, (low, high), scope.arc, scope.region, 150))

    def by_sweep_like(self, copy: Find) -> list[Find]:
        """Sweep at the size of a copy that is found, best places first, for as long as they are copies."""
        subject, scope, scale = self.subject, self._scope, scale_of(copy.pose)
        poses = sweep(self._board.grey, subject, (scale, scale), scope.arc, scope.region, _MOST_COPIES)
        # On the coarse grid a near-symmetric part may win the wrong way round, and parts often lie alike.
        alike = np.tile(copy.pose, (len(poses), 1, 1))
        alike[:, :, 2] = poses @ (*subject.middle, 1) - copy.pose[:, :2] @ subject.middle
        finds: list[Find] = []
        for first in range(0, len(poses), _BATCH):
            batch = self.sieve.rough(
                np.concatenate([poses[first : first + _BATCH], alike[first : first + _BATCH]])
            )
            finds += batch
            if first >= 200 and not any(find.is_match for find in batch):
                break
        return finds
