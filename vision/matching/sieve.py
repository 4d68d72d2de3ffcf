"""Narrowing many rough poses of one subject, from coarse to fine, to a few verified finds."""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from vision.matching import thresholds
from vision.matching.align import Template, best_apart, is_near
from vision.matching.board import Board
from vision.matching.colour import compare_colours
from vision.matching.compute import Array
from vision.matching.find import COLOURS_DIFFER, MIRRORED, PART_DIFFERS, Find, Fit
from vision.matching.scope import Scope, compose, scale_of, unstretched
from vision.matching.subject import Subject, is_two_tone
from vision.matching.table import Proposals
from vision.matching.verify import compare

_FINEST = 48
_FINEST_ACROSS = 20  # Cells across a long, narrow subject.
_SUPPLE, _RIGID = 0.002, 1e4
_BARELY_STRETCHED = 1.05
_ANYWHERE = Scope().bounds((1e-6, 1e6), (0, 0), 0, 0)
_REFLECTIONS = np.array(
    [[[math.cos(a), math.sin(a)], [math.sin(a), -math.cos(a)]] for a in np.arange(18) * math.pi / 9]
)
_HALVES = [np.array(half, np.uint8) for half in ([[1, 0]], [[0, 1]], [[1], [0]], [[0], [1]])]
_LEAST_HALF_SCORE = 0.85
_MOST_REFITS = 2
_CLEAR = 0.93  # A lone pose that fits so well on the coarse grid goes straight to the finest.
_PROMISING, _MOST_LONG_SHOTS = 0.8, 2
ANY_MARGIN = 1.0  # Lets through places that cannot be matches.


class Breadth(NamedTuple):
    """How much a sieve lets through. Its scores are plain correlations, on a coarse grid."""

    most: int
    """Poses verified in one call."""
    margin: float
    """Below the best match so far."""
    least: float = 0.55


class Sieve:
    def __init__(
        self, board: Board, subject: Subject, loose: Array, tight: Array, breadth: Breadth, by_parts: bool
    ) -> None:
        """Poses may wander within the `loose` bounds, and must end within the `tight` ones."""
        self._board, self._subject, self._loose, self._tight = board, subject, loose, tight
        self._most, self._margin, self._least = breadth
        self._compare = partial(compare, board, by_parts=by_parts)
        is_whole = subject.mask is None
        self._coarse, self._medium = ((11, 0.5), (22, 0.01)) if is_whole else ((13, 0.5), (26, 0.01))
        self._templates: dict[tuple[int, float, int | None], Template] = {}
        self._settled = self._explained = np.empty((0, 2, 3))
        self._best: Find | None = None

    def remember(self, find: Find) -> None:
        """Spend nothing more on this place, nor on any that fits much worse than it, if it is a match."""
        self._settled = np.concatenate([self._settled, find.pose[None]])
        if find.score > thresholds.LOOK_ALIKE_SCORE or (find.agrees_where_seen and find.is_match):
            self._explained = np.concatenate([self._explained, find.pose[None]])
        if find.is_match and (self._best is None or find.misfit < self._best.misfit):
            self._best = find

    def rough(self, poses: Array, *, patient: bool = True) -> list[Find]:
        """Unless `patient`, only a few poses that promise little are verified."""
        if not len(poses):
            return []
        scores = self._align(self._coarse, poses, self._loose, steps=3, hopeless=0.2, settled=0.15)
        least = max(self._least - 0.1, scores.max() - 0.2 - self._margin)
        best = best_apart(self._subject, poses, scores, min((8 if patient else 5) * self._most, 100), least)
        is_clear = (
            len(best) and scores[best[0]] > _CLEAR and (scores[best[1:2]] < scores[best[0]] - 0.1).all()
        )
        if is_clear and not (patient or len(self._settled)):
            find = self._verify(poses[best[0]].copy())
            if find and find.fit is Fit.NEAR_EXACT:
                self.remember(find)
                return [find]
        return self._shortlist(poses[best], self._medium, patient)

    def close(self, poses: Array) -> list[Find]:
        """For poses that are near already. A coarse grid would mix a thin figure with its ground."""
        scores = self._align(self._medium, poses, self._loose, steps=2, hopeless=0.1, settled=0.1)
        return self._shortlist(poses[best_apart(self._subject, poses, scores, 40, 0.2)], (40, 0.1))

    def exact(self, poses: Array) -> list[Find]:
        """For poses that need no moving."""
        scores = self._align(self._coarse, poses, self._tight, steps=0, hopeless=0.0, settled=0.0)
        finds = []
        for pose in poses[best_apart(self._subject, poses, scores, self._most, -0.99)]:
            if comparison := self._compare(self._subject, pose):
                finds.append(Find(self._subject, pose, comparison))
                self.remember(finds[-1])
        return finds

    def by_halves(self, proposals: Proposals, most: int) -> list[Find]:
        """A cover from one side leaves a half clear, so try the poses that rest on each half on it alone."""
        order = proposals.likeliest(most)
        left, upper = (proposals.anchors[order] < self._subject.middle).T
        shortlist: list[tuple[float, int, Array]] = []
        for half, is_on_it in enumerate((left, ~left, upper, ~upper)):
            poses = proposals.poses[order[is_on_it]]
            scores = self._align((15, 0.5), poses, self._loose, half, steps=3, hopeless=0.35, settled=0.15)
            poses = poses[best_apart(self._subject, poses, scores, self._most, _LEAST_HALF_SCORE - 0.1)]
            scores = self._align((30, 0.02), poses, self._loose, half, steps=6, hopeless=0.4, settled=0.07)
            shortlist += [(score, half, pose) for score, pose in zip(scores, poses, strict=True)]
        finds = []
        for score, half, pose in sorted(shortlist, key=lambda entry: -entry[0])[: self._most]:
            is_new = score >= _LEAST_HALF_SCORE and not is_near(self._subject, pose, self._explained)
            if is_new and (find := self._verify(pose, _HALVES[half])):
                finds.append(find)
                self.remember(find)
        return finds

    def _align(
        self,
        grid: tuple[int, float],
        poses: Array,
        bounds: Array,
        half: int | None = None,
        *,
        steps: int,
        hopeless: float,
        settled: float,
    ) -> Array:
        if not len(poses):
            return np.empty(0)
        if (key := (*grid, half)) not in self._templates:
            self._templates[key] = Template(self._subject, *grid, None if half is None else _HALVES[half])
        return self._templates[key].align(self._board.grey, poses, bounds, steps, hopeless, settled)

    def _shortlist(self, poses: Array, grid: tuple[int, float], patient: bool = True) -> list[Find]:
        if not len(poses):
            return []
        scores = self._align(grid, poses, self._loose, steps=10, hopeless=0.15, settled=0.07)
        least = max(self._least, scores.max() - 0.1 - self._margin)
        if self._best and self._margin < ANY_MARGIN:
            to_beat = self._align(
                grid, self._best.pose[None].copy(), _ANYWHERE, steps=0, hopeless=0.0, settled=0.0
            )
            least = max(least, to_beat[0] - self._margin)
        finds: list[Find] = []
        tries = long_shots = 0
        for k in best_apart(self._subject, poses, scores, 3 * self._most, least):
            if scores[k] < least or tries == self._most:
                break
            if is_near(self._subject, poses[k], self._settled):
                continue
            long_shots += scores[k] < _PROMISING
            if long_shots > _MOST_LONG_SHOTS and not patient:
                break
            # Twins in other colours must not use up the tries.
            if tries and self._margin < ANY_MARGIN and self._has_other_colours(poses[k]):
                continue
            find = self._verify(poses[k])
            tries += not (find and find.is_look_alike and tries)
            if find:
                finds.append(find)
                self.remember(find)
                least = max(least, scores[k] - self._margin) if find.is_match else least
        return finds

    def _has_other_colours(self, pose: Array) -> bool:
        return compare_colours(self._board, self._subject, pose).error > 2 * thresholds.MOST_COLOUR_ERROR

    def _verify(self, pose: Array, part: Array | None = None) -> Find | None:
        find = self._settle(pose, self._tight, _SUPPLE, part)
        if find is None:
            return None
        seen = find.comparison
        if seen.stretch > _BARELY_STRETCHED and seen.whole.score > 0.75 and seen.whole.evidence < 20:
            # With little to go on, stretching may only be fitting noise.
            rigid = self._settle(unstretched(pose, self._subject.middle), self._tight, _RIGID)
            if rigid and rigid.is_match and (not find.is_match or rigid.misfit < find.misfit):
                find = rigid
        find = self._refit(find)
        if find.is_match and (refuted := self._refuted_by_ground(find)):
            return refuted
        may_be_mirrored = find.fit >= Fit.BORDERLINE and find.score < thresholds.BEYOND_MIRRORING
        mirrored = self._mirrored(find.pose) if may_be_mirrored else None
        if mirrored and mirrored.misfit < thresholds.MIRROR_LEAD * find.misfit - thresholds.MIRROR_MARGIN:
            return replace(find, objection=MIRRORED)
        return find

    def _refuted_by_ground(self, find: Find) -> Find | None:
        """Peeled lettering fits any that has all its strokes, on any button. Its ground tells them apart."""
        if self._subject.with_ground is None:
            return None
        boxed = self._subject.with_ground()
        seen = self._compare(boxed, compose(find.pose, boxed.matrix_to(self._subject)))
        if seen and seen.is_altered:
            return replace(find, comparison=seen, objection=PART_DIFFERS)
        if seen and not seen.colours.agree and is_two_tone(boxed.colours[2]) and not boxed.is_on_paper:
            return replace(find, comparison=seen, objection=COLOURS_DIFFER)
        return None

    def _refit(self, find: Find) -> Find:
        """What differs pulls the pose aside, so fit it again to what agrees."""
        for _ in range(_MOST_REFITS):
            before = find.comparison
            if before.parts is None or before.visible < 0.2 or before.seen.evidence < 9:
                break
            again = self._settle(find.pose.copy(), self._tight, _SUPPLE, before.parts.agreeing)
            if again is None:
                break
            find = again
            if again.comparison.seen.evidence < 1.1 * before.seen.evidence:
                break
        return find

    def _settle(self, pose: Array, bounds: Array, stiffness: float, part: Array | None = None) -> Find | None:
        subject, poses = self._subject, pose[None]
        finest = max(_FINEST, _FINEST_ACROSS * subject.size / min(subject.width, subject.height))
        size = 8 * math.ceil(min(subject.size * min(scale_of(pose), 1), finest) / 8)
        if part is None:
            scores = self._align((size, stiffness), poses, bounds, steps=12, hopeless=0.1, settled=0.02)
        else:
            scores = Template(subject, size, stiffness, part).align(
                self._board.grey, poses, bounds, 12, 0.1, 0.02
            )
        comparison = self._compare(subject, pose, part) if scores[0] >= self._least else None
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
