"""Narrowing many rough poses of one subject, from coarse to fine, to a few judged candidates."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.matching import thresholds
from vision.matching.align import Template, best_apart, is_near
from vision.matching.board import Board
from vision.matching.candidate import Candidate
from vision.matching.compute import Array
from vision.matching.judge import Finding, Judge
from vision.matching.pair import Pair
from vision.matching.plain import plain_match
from vision.matching.scope import Scope, scale_of, stretch_of, unstretched
from vision.matching.subject import Subject
from vision.matching.table import Proposals

_FINEST = 48
_FINEST_ACROSS = 20  # Cells across a long, narrow subject.
_SUPPLE, _RIGID = 0.002, 1e4
_MOST_REFITS, _WHOLLY_AGREES, _WORTH_A_REFIT = 3, 0.95, 7.0
_BARELY_STRETCHED = 1.05
_ANYWHERE = Scope().bounds((1e-6, 1e6), (0, 0), 0, 0)
_REFLECTIONS = np.array(
    [[[math.cos(a), math.sin(a)], [math.sin(a), -math.cos(a)]] for a in np.arange(18) * math.pi / 9]
)
_HALVES = [np.array(half, np.uint8) for half in ([[1, 0]], [[0, 1]], [[1], [0]], [[0], [1]])]
_LEAST_HALF_SCORE = 0.85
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
        self, board: Board, subject: Subject, loose: Array, tight: Array, breadth: Breadth, judge: Judge
    ) -> None:
        """Poses may wander within the `loose` bounds, and must end within the `tight` ones."""
        self._board, self._subject, self._loose, self._tight = board, subject, loose, tight
        self._most, self._margin, self._least = breadth
        self._judge = judge
        is_whole = subject.mask is None
        self._coarse, self._medium = ((11, 0.5), (22, 0.01)) if is_whole else ((13, 0.5), (26, 0.01))
        self._templates: dict[tuple[int, float, int | None], Template] = {}
        self._settled = self._explained = np.empty((0, 2, 3))
        self._best: Candidate | None = None

    def remember(self, found: Candidate) -> None:
        """Spend nothing more on this place, nor on any that fits much worse than it, if it is a match."""
        self._settled = np.concatenate([self._settled, found.pose[None]])
        if found.is_firm or found.finding is Finding.RECOLOURED:
            self._explained = np.concatenate([self._explained, found.pose[None]])
        if found.is_firm and (self._best is None or found.rank < self._best.rank):
            self._best = found

    def rough(self, poses: Array, *, patient: bool = True) -> list[Candidate]:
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
            found = self._verify(poses[best[0]].copy())
            if found and found.is_sure:
                self.remember(found)
                return [found]
        return self._shortlist(poses[best], self._medium, patient)

    def close(self, poses: Array) -> list[Candidate]:
        """For poses that are near already. A coarse grid would mix a thin figure with its ground."""
        scores = self._align(self._medium, poses, self._loose, steps=2, hopeless=0.1, settled=0.1)
        return self._shortlist(poses[best_apart(self._subject, poses, scores, 40, 0.2)], (40, 0.1))

    def promising(self, poses: Array) -> list[Candidate]:
        """Verify poses that something other than their correlation speaks for, on the part that agrees."""
        candidates = []
        for pose in poses:
            if not is_near(self._subject, pose, self._explained):
                pair = Pair(self._board, self._subject, pose)
                if found := self._verify(pose, pair.as_subject_mask(pair.agreeing)):
                    candidates.append(found)
                    self.remember(found)
        return candidates

    def as_they_lie(self, poses: Array) -> list[Candidate]:
        """Judge poses that need no aligning, the best first, until one is sure."""
        candidates = []
        for pose in poses:
            if found := self._judged(Pair(self._board, self._subject, pose)):
                candidates.append(found)
                if found.is_firm:  # Aligning may yet improve any other.
                    self.remember(found)
                if found.is_sure and self._margin < 0.15:
                    break
        return candidates

    def by_halves(self, proposals: Proposals, most: int) -> list[Candidate]:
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
        candidates = []
        for score, half, pose in sorted(shortlist, key=lambda entry: -entry[0])[: self._most]:
            is_new = score >= _LEAST_HALF_SCORE and not is_near(self._subject, pose, self._explained)
            if is_new and (found := self._verify(pose, _HALVES[half])):
                candidates.append(found)
                self.remember(found)
        return candidates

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

    def _shortlist(self, poses: Array, grid: tuple[int, float], patient: bool = True) -> list[Candidate]:
        if not len(poses):
            return []
        scores = self._align(grid, poses, self._loose, steps=10, hopeless=0.15, settled=0.07)
        least = max(self._least, scores.max() - 0.1 - self._margin)
        if self._best and self._margin < ANY_MARGIN:
            to_beat = self._align(
                grid, self._best.pose[None].copy(), _ANYWHERE, steps=0, hopeless=0.0, settled=0.0
            )
            least = max(least, to_beat[0] - self._margin)
        candidates: list[Candidate] = []
        tries = long_shots = 0
        for k in best_apart(self._subject, poses, scores, 3 * self._most, least):
            if scores[k] < least or tries == self._most:
                break
            if is_near(self._subject, poses[k], self._settled):
                continue
            long_shots += scores[k] < _PROMISING
            if long_shots > _MOST_LONG_SHOTS and not patient:
                break
            found = self._verify(poses[k])
            tries += not (found and found.is_look_alike and tries)  # Twins must not use up the tries.
            if found:
                candidates.append(found)
                self.remember(found)
                least = (
                    max(least, scores[k] - self._margin) if found.is_firm and not found.is_covered else least
                )
        return candidates

    def _verify(self, pose: Array, part: Array | None = None) -> Candidate | None:
        """Settle the pose and judge it. `part` is a mask, of any size, of what is thought to agree."""
        score = self._fit(pose, self._tight, _SUPPLE, part)
        if score < self._least:
            return None
        if score > _CLEAR and (plain := plain_match(self._board, self._subject, pose)):
            return plain
        pair = Pair(self._board, self._subject, pose)
        for _ in range(_MOST_REFITS):
            if pair.score >= _WHOLLY_AGREES or pair.best_evidence < _WORTH_A_REFIT:
                break
            # What differs pulls the pose aside, so fit it again to what agrees.
            refitted = self._settle(
                pair.pose.copy(), self._tight, _SUPPLE, pair.as_subject_mask(pair.agreeing)
            )
            if refitted is None or refitted.best_evidence < 1.05 * pair.best_evidence:
                break
            pair = refitted
        found = self._judged(pair)
        if found is None:
            return None
        if stretch_of(found.pose) > _BARELY_STRETCHED and found.score > 0.75 and found.evidence < 20:
            # With little to go on, stretching may only be fitting noise.
            rigid = self._judged(self._settle(unstretched(pose, self._subject.middle), self._tight, _RIGID))
            found = rigid if rigid and rigid.is_match and rigid.rank < found.rank else found
        if found.is_match and found.score < thresholds.FLAWLESS_SCORE and self._fits_mirrored(found):
            return replace(found, is_mirrored=True)
        return found

    def _settle(self, pose: Array, bounds: Array, stiffness: float, part: Array | None = None) -> Pair | None:
        """Fit the pose, and return its pair unless the fit is hopeless."""
        score = self._fit(pose, bounds, stiffness, part)
        return Pair(self._board, self._subject, pose) if score >= self._least else None

    def _fit(self, pose: Array, bounds: Array, stiffness: float, part: Array | None) -> float:
        """Align the pose on the finest grid, and return its correlation."""
        subject, poses = self._subject, pose[None]
        finest = max(_FINEST, _FINEST_ACROSS * subject.size / min(subject.width, subject.height))
        size = 8 * math.ceil(min(subject.size * min(scale_of(pose), 1), finest) / 8)
        if part is None:
            scores = self._align((size, stiffness), poses, bounds, steps=12, hopeless=0.1, settled=0.02)
        else:
            template = Template(subject, size, stiffness, part)
            scores = template.align(self._board.grey, poses, bounds, 12, 0.1, 0.02)
        return float(scores[0])

    def _judged(self, pair: Pair | None) -> Candidate | None:
        is_on_board = pair is not None and pair.on_board >= thresholds.LEAST_ON_BOARD
        return Candidate.judged(pair, self._judge) if pair and is_on_board else None

    def _fits_mirrored(self, found: Candidate) -> bool:
        """Return whether the subject's mirror image fits the same place clearly better."""
        pose, middle = found.pose, self._subject.middle
        linear = pose[:, :2] @ _REFLECTIONS
        poses = np.concatenate([linear, (pose @ (*middle, 1) - linear @ middle)[:, :, None]], axis=2)
        scores = self._align(self._coarse, poses, _ANYWHERE, steps=4, hopeless=0.1, settled=0.15)
        poses = np.concatenate([pose[None], poses[(-scores).argsort()[:3]]])
        winner = self._align(self._medium, poses, _ANYWHERE, steps=10, hopeless=0.3, settled=0.05).argmax()
        mirrored = self._settle(poses[winner], _ANYWHERE, _SUPPLE) if winner else None
        return mirrored is not None and 1 - mirrored.score < thresholds.MIRROR_LEAD * (
            thresholds.FLAWLESS_SCORE - found.score
        )
