"""Narrowing many rough poses of one subject, from coarse to fine, to a few verified finds."""

import math

import numpy as np

from vision.matching.align import Template, best_apart, is_near
from vision.matching.board import Board
from vision.matching.colour import MOST_COLOUR_ERROR, colour_error
from vision.matching.compute import Array
from vision.matching.find import Find
from vision.matching.scope import Scope, scale_of, unstretched
from vision.matching.subject import Subject
from vision.matching.verify import compare

_FINEST = 48
_FINEST_ACROSS = 20  # Cells across a long, narrow subject.
_SUPPLE, _RIGID = 0.002, 1e4
_BARELY_STRETCHED = 1.05
_LEAST_SCORE = 0.55
_ANYWHERE = Scope().bounds((1e-6, 1e6), (0, 0), 0, 0)
_REFLECTIONS = np.array(
    [[[math.cos(a), math.sin(a)], [math.sin(a), -math.cos(a)]] for a in np.arange(18) * math.pi / 9]
)


class Sieve:
    def __init__(
        self, board: Board, subject: Subject, loose: Array, tight: Array, most: int, margin: float
    ) -> None:
        """Each call verifies up to `most` poses, of those within `margin` of the best match so far."""
        self._board, self._subject, self._loose, self._tight = board, subject, loose, tight
        self._most, self._margin = most, margin
        is_whole = subject.mask is None
        self._coarse, self._medium = ((11, 0.5), (22, 0.01)) if is_whole else ((13, 0.5), (26, 0.01))
        self._templates: dict[tuple[int, float], Template] = {}
        self._settled = np.empty((0, 2, 3))
        self._best: Find | None = None

    def remember(self, find: Find) -> None:
        """Spend nothing more on this place, nor on any that fits much worse than it, if it is a match."""
        self._settled = np.concatenate([self._settled, find.pose[None]])
        if find.is_match and (self._best is None or find.misfit < self._best.misfit):
            self._best = find

    def rough(self, poses: Array) -> list[Find]:
        if not len(poses):
            return []
        scores = self._align(self._coarse, poses, self._loose, steps=3, hopeless=0.2, settled=0.15)
        least = max(0.45, scores.max() - 0.2 - self._margin)
        return self._shortlist(
            poses[best_apart(self._subject, poses, scores, min(8 * self._most, 100), least)], self._medium
        )

    def close(self, poses: Array) -> list[Find]:
        """For poses that are near already. A coarse grid would mix a thin figure with its ground."""
        scores = self._align(self._medium, poses, self._loose, steps=2, hopeless=0.1, settled=0.1)
        poses = poses[best_apart(self._subject, poses, scores, 40, 0.2)]
        return self._shortlist(poses, (40, 0.1)) if len(poses) else []

    def _align(
        self,
        grid: tuple[int, float],
        poses: Array,
        bounds: Array,
        *,
        steps: int,
        hopeless: float,
        settled: float,
    ) -> Array:
        if grid not in self._templates:
            self._templates[grid] = Template(self._subject, *grid)
        return self._templates[grid].align(self._board.grey, poses, bounds, steps, hopeless, settled)

    def _shortlist(self, poses: Array, grid: tuple[int, float]) -> list[Find]:
        if not len(poses):
            return []
        scores = self._align(grid, poses, self._loose, steps=10, hopeless=0.15, settled=0.07)
        least = max(_LEAST_SCORE, scores.max() - 0.1 - self._margin)
        if self._best:
            to_beat = self._align(
                grid, self._best.pose[None].copy(), _ANYWHERE, steps=0, hopeless=0.0, settled=0.0
            )
            least = max(least, to_beat[0] - self._margin)
        finds: list[Find] = []
        tries = 0
        for k in best_apart(self._subject, poses, scores, 3 * self._most, least):
            if scores[k] < least or tries == self._most:
                break
            if is_near(self._subject, poses[k], self._settled):
                continue
            # Twins in other colours must not use up the tries.
            if tries and colour_error(self._board, self._subject, poses[k]) > 2 * MOST_COLOUR_ERROR:
                continue
            tries += 1
            if find := self._verify(poses[k]):
                finds.append(find)
                self.remember(find)
                least = max(least, scores[k] - self._margin) if find.is_match else least
        return finds

    def _verify(self, pose: Array) -> Find | None:
        find = self._settle(pose, self._tight, _SUPPLE)
        if find is None:
            return None
        seen = find.comparison
        if seen.stretch > _BARELY_STRETCHED and seen.detail > 0.75 and seen.evidence < 20:
            # With little to go on, stretching may only be fitting noise.
            rigid = self._settle(unstretched(pose, self._subject.middle), self._tight, _RIGID)
            if rigid and rigid.is_match and (not find.is_match or rigid.misfit < find.misfit):
                find = rigid
        may_be_mirrored = (find.is_match or find.is_plausible) and find.comparison.detail < 0.985
        mirrored = self._mirrored(find.pose) if may_be_mirrored else None
        return None if mirrored and mirrored.misfit < 0.7 * find.misfit - 0.003 else find

    def _settle(self, pose: Array, bounds: Array, stiffness: float) -> Find | None:
        subject = self._subject
        finest = max(_FINEST, _FINEST_ACROSS * subject.size / min(subject.width, subject.height))
        size = 8 * math.ceil(min(subject.size * min(scale_of(pose), 1), finest) / 8)
        if (
            self._align((size, stiffness), pose[None], bounds, steps=12, hopeless=0.1, settled=0.02)[0]
            < _LEAST_SCORE
        ):
            return None
        comparison = compare(self._board, self._subject, pose)
        return Find(subject, pose, comparison) if comparison else None

    def _mirrored(self, pose: Array) -> Find | None:
        """The subject's mirror image at the same place, if it fits better at first sight."""
        middle = self._subject.middle
        linear = pose[:, :2] @ _REFLECTIONS
        poses = np.concatenate([linear, (pose @ (*middle, 1) - linear @ middle)[:, :, None]], axis=2)
        scores = self._align(self._coarse, poses, _ANYWHERE, steps=4, hopeless=0.1, settled=0.15)
        poses = np.concatenate([pose[None], poses[(-scores).argsort()[:3]]])
        winner = self._align(self._medium, poses, _ANYWHERE, steps=10, hopeless=0.3, settled=0.05).argmax()
        return self._settle(poses[winner], _ANYWHERE, _SUPPLE) if winner else None
