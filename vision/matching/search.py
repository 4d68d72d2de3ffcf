"""One subject's search: ever wider proposals, each narrowed from coarse to fine and then verified."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.matching.align import Template, best_apart
from vision.matching.board import Board
from vision.matching.compute import Array
from vision.matching.ladder import card_spots, rungs, tilts
from vision.matching.match import Match
from vision.matching.scope import DEFAULT_SCALES, Scope, scale_of, stretch_of
from vision.matching.subject import Subject
from vision.matching.sweep import sweep
from vision.matching.verify import FINEST, Comparison, compare

SMALLEST_ON_BOARD = 26
_SMALLEST_SWEPT = 30
_UPRIGHT = np.eye(2)


@dataclass(frozen=True)
class Find:
    subject: Subject
    pose: Array
    comparison: Comparison

    @property
    def is_match(self) -> bool:
        c = self.comparison
        return c.detail >= 0.7 and c.evidence >= 9 and c.colour_error < 0.2

    @property
    def is_sure(self) -> bool:
        c = self.comparison
        return self.is_match and c.detail >= 0.92 and c.evidence >= 13

    @property
    def merit(self) -> float:
        return self.comparison.detail - self.comparison.colour_error


class Search:
    def __init__(self, board: Board, subject: Subject, scope: Scope) -> None:
        self.board, self.subject, self.scope = board, subject, scope
        low, high = (scale * subject.reduction for scale in scope.scales or DEFAULT_SCALES)
        if scope.scales is None:
            low = min(max(SMALLEST_ON_BOARD / subject.size, 0), subject.reduction)
        high = min(high, math.sqrt(board.width * board.height) / subject.size * 1.05)
        self.scales = (min(low, high), high)
        self._loose = scope.bounds(self.scales, subject.card_centre, 0.3, 0.3 * subject.size * high)
        self._tight = scope.bounds(self.scales, subject.card_centre, 0.06, 0)
        self._spot_count = 0
        self._fine: dict[int, Template] = {}

    def proposals(self, breadth: int) -> Iterator[Array]:
        yield self._by_spots(36, 72, [_UPRIGHT], 20, (0.0,), 4, 2 * breadth)
        plain = self._spot_count
        yield np.concatenate(
            [
                self._by_spots(20, 72, [_UPRIGHT], 30, (0.0, -0.3, 0.3), 5, 3 * breadth),
                self._by_spots(72, 144, [_UPRIGHT], 50, (0.0,), 5, 3 * breadth),
            ]
        )
        yield self._by_spots(30, 80, tilts(1.6, 6), 14, (0.0,), 5, 2 * breadth)
        if self.subject.mask is not None or plain < 40:
            low = min(max(self.scales[0], _SMALLEST_SWEPT / self.subject.size), self.scales[1])
            yield sweep(
                self.board.grey,
                self.subject,
                (low, self.scales[1]),
                self.scope.arc,
                self.scope.region,
                150 * breadth,
            )

    def _by_spots(self, thinnest, thickest, shapes, most, turns, doubts, keep) -> Array:
        views = [
            shape * zoom for zoom in rungs(self.subject, self.scales, thinnest, thickest) for shape in shapes
        ]
        frames, descriptors = card_spots(self.subject, views, most, turns)
        self._spot_count = len(frames)
        return self.board.spots.propose(frames, descriptors, self._loose, doubts, keep)

    @cached_property
    def _coarse(self) -> Template:
        return Template(self.subject, 11, 0.5)

    @cached_property
    def _medium(self) -> Template:
        return Template(self.subject, 24, 0.01)

    def narrow(self, poses: Array, most: int, margin: float) -> list[Find]:
        grey, subject = self.board.grey, self.subject
        if not len(poses):
            return []
        scores = self._coarse.align(grey, poses, self._loose, 3, 0.25, 0.15)
        poses = poses[best_apart(subject, poses, scores, 8 * most, max(0.5, scores.max() - 0.25 - margin))]
        if not len(poses):
            return []
        scores = self._medium.align(grey, poses, self._loose, 10, 0.2, 0.05)
        finds = []
        for pose in poses[best_apart(subject, poses, scores, most, max(0.6, scores.max() - margin))]:
            size = round(min(subject.size * min(scale_of(pose), 1), FINEST) / 4) * 4
            if size not in self._fine:
                self._fine[size] = Template(subject, size, 0.002)
            if self._fine[size].align(grey, pose[None], self._tight, 10, 0.1, 0.03)[0] > 0.4:
                comparison = compare(self.board, subject, pose)
                if comparison:
                    finds.append(Find(subject, pose, comparison))
        return finds


def to_match(find: Find) -> Match:
    subject, pose = find.subject, find.pose
    (a, b, _), (c, d, _) = pose.tolist()
    x, y = (pose @ (*subject.card_centre, 1)).tolist()
    angle, scale = math.degrees(math.atan2(b - c, a + d)), scale_of(pose) / subject.reduction
    w, h = subject.card_width / 2 / subject.reduction, subject.card_height / 2 / subject.reduction
    corners = tuple((x + a * u + b * v, y + c * u + d * v) for u, v in ((-w, -h), (w, -h), (w, h), (-w, h)))
    return Match(x, y, corners, angle, scale, min(find.comparison.detail, 1.0))
