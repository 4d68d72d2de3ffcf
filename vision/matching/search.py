"""The ways to propose poses for one subject, from the cheapest to the most thorough."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from vision.matching.board import Board
from vision.matching.candidate import Candidate
from vision.matching.compute import Array
from vision.matching.judge import Judge
from vision.matching.ladder import card_spots, rungs
from vision.matching.outline import outline_poses
from vision.matching.patches import fill_colours, propose_by_patches
from vision.matching.scope import DEFAULT_SCALES, Range, Scope, allows, compose, scale_of
from vision.matching.sieve import Breadth, Sieve
from vision.matching.subject import Subject
from vision.matching.sweep import sweep
from vision.matching.table import Proposals
from vision.matching.upright import adjusted_pose, upright_poses
from vision.matching.votes import voted_poses

ICON = 36  # A card with a shorter side has too few spots to rely on.
_SMALLEST_ON_BOARD = 30
_SMALLEST_AT_ALL = 8
# Multiplications, of which a core does about 10**10 a second.
_UPRIGHT_BUDGET = 4e8
_HALVED, _NARROW = 0.5, 2.5
_TOO_SMALL_FOR_SPOTS = 30  # The shorter side, on the board.
_MOST_COPIES, _BATCH = 2000, 20


@dataclass(frozen=True)
class Lookup:
    """How widely one round looks the subject's spots up."""

    sizes: tuple[float, float]
    spots_per_view: int
    flipped_bits: int
    keep: int
    most_poses: int
    coarse: bool = False
    """Whether the board's finest level is left out, so that it need not be indexed."""


QUICK = Lookup((27, 54), spots_per_view=9, flipped_bits=2, keep=1, most_poses=24, coarse=True)
WIDE = Lookup((26, 90), spots_per_view=24, flipped_bits=5, keep=2, most_poses=400)
SMALL = Lookup((16, 26), spots_per_view=24, flipped_bits=5, keep=2, most_poses=400)
THOROUGH = Lookup((26, 90), spots_per_view=24, flipped_bits=7, keep=6, most_poses=1000)  # For every copy.


class Search:
    def __init__(
        self,
        board: Board,
        subject: Subject,
        scope: Scope,
        judge: Judge,
        breadth: Breadth | None = None,
        known: Iterable[Candidate] = (),
    ) -> None:
        """Look for the best place; or, given a `breadth`, for many. `known` places are not tried again."""
        board = board.in_channel(subject.channel)
        self.subject, self._board, self._scope = subject, board, scope
        low, high = (scale * subject.reduction for scale in scope.scales or DEFAULT_SCALES)
        if scope.scales is None:
            low = min(_SMALLEST_ON_BOARD / subject.span, _HALVED * subject.reduction)
        high = min(high, math.sqrt(board.width * board.height) / subject.size)
        self._scales = (min(max(low, _SMALLEST_AT_ALL / subject.span), high), high)
        self._loose = scope.bounds(self._scales, subject.card_centre, 0.3, 0.3 * subject.span * high)
        tight = scope.bounds(self._scales, subject.card_centre, 0.08, 0)
        self._wants_many = breadth is not None
        breadth = breadth or (Breadth(5, 0.06) if subject.mask is None else Breadth(8, 0.12))
        self.sieve = Sieve(board, subject, self._loose, tight, breadth, judge)
        for found in known:
            if found.subject is subject:
                self.sieve.remember(found)
        self._proposals: dict[int, Proposals] = {}
        self.is_plain = subject.span > _NARROW * min(subject.width, subject.height)
        """Whether it has few spots, or is too narrow for most of them. A wide round candidates out."""

    def allows(self, pose: Array) -> bool:
        """Return whether the hints allow a pose. An icon's few pixels fix its angle and size only roughly."""
        slack = 0.2 if min(self.subject.extent) < ICON else 0.09
        return bool(allows(self._scope.bounds(self._scales, self.subject.card_centre, slack, 0), pose))

    def by_spots(self, lookup: Lookup) -> list[Candidate]:
        proposals = self._propose(lookup)
        poses = proposals.poses[proposals.likeliest(lookup.most_poses)]
        return self.sieve.rough(
            poses, patient=self._wants_many or self.is_plain or self.subject.mask is not None
        )

    def by_halves(self, lookup: Lookup) -> list[Candidate]:
        return self.sieve.by_halves(self._propose(lookup), lookup.most_poses)

    def by_votes(self, lookup: Lookup) -> list[Candidate]:
        return self.sieve.promising(voted_poses(self.subject, self._propose(lookup), 2))

    def _propose(self, lookup: Lookup) -> Proposals:
        if id(lookup) not in self._proposals:
            zooms = rungs(self.subject, self._scales, *lookup.sizes)
            found = card_spots(self.subject, zooms, lookup.spots_per_view)
            if lookup in (WIDE, THOROUGH):
                self.is_plain |= len(found[0]) <= 0.5 * lookup.spots_per_view * len(zooms)
            table = self._board.coarse_spots if lookup.coarse else self._board.spots
            self._proposals[id(lookup)] = table.propose(*found, self._loose, lookup.flipped_bits, lookup.keep)
        return self._proposals[id(lookup)]

    def by_patches(self, level: int) -> Iterator[list[Candidate]]:
        """One round for each of the subject's main colours, on this level of the board's pyramid."""
        board, subject = self._board, self.subject
        level = min(level, len(board.colour.shapes) - 1)
        step = 1 << level
        scales = (self._scales[0] / step, self._scales[1] / step)
        for colour in fill_colours(subject):
            patches = board.patches(level, colour, subject.is_grey)
            yield self.sieve.close(step * propose_by_patches(patches, subject, colour, scales))

    def by_outline(self, keep: int) -> Array:
        """Return the poses at which the directions of its edges fit best, whatever their colours."""
        return outline_poses(
            self._board, self.subject, self._scales, self._scope.arc, self._scope.region, keep
        )[0]

    def upright(self, most: int = 5) -> list[Candidate]:
        """Try it upright and at its own size, as a crop lies. This needs no compiled code."""
        if not self._scope.allows_crop:
            return []
        poses, _ = upright_poses(self._board, self.subject, self._scope.region, most)
        return self.sieve.as_they_lie(poses)

    def nearly_upright(self, found: Candidate) -> list[Candidate]:
        """Judge an upright place again, after the slight turn and zoom that the hints allow."""
        pose = adjusted_pose(self._board, self.subject, found.pose)
        return self.sieve.as_they_lie(pose[None]) if pose is not None and self.allows(pose) else []

    def upright_by_halves(self) -> list[Candidate]:
        """Try each half alone, upright and at its own size. This needs no compiled code either."""
        halves = self.subject.halves(self._board.ground)
        found = ((half, upright_poses(self._board, half, self._scope.region, 1)) for half in halves)
        poses = [compose(pose, self.subject.matrix_to(half)) for half, (best, _) in found for pose in best]
        return self.sieve.as_they_lie(np.array(poses))

    def at_own_size(self) -> list[Candidate]:
        """Sweep it upright and at its own size, on a coarse grid."""
        scale = self.subject.reduction
        return self.sieve.rough(self._sweep((scale, scale), (0, 0), 150)) if self._scope.allows_crop else []

    def upright_and_small(self) -> list[Candidate]:
        """At the sizes, from a half up, at which it is too small for spots: an icon on a zoomed screen."""
        subject = self.subject
        low = self._scales[0] if self._scope.scales else max(self._scales[0], _HALVED * subject.reduction)
        high = min(self._scales[1], _TOO_SMALL_FOR_SPOTS / min(subject.width, subject.height))
        if not self._scope.allows_upright or low > high:
            return []
        return self.sieve.rough(self._sweep((low, high), (0, 0), 100, _UPRIGHT_BUDGET))

    def at_pose_of(self, found: Candidate) -> list[Candidate]:
        """Sweep at a candidate's angle and size. Among many look-alikes, no spot may point at the card."""
        scale, angle = scale_of(found.pose), found.angle
        return self.sieve.close(self._sweep((scale, scale), (angle, 0), 200))

    def by_sweep_like(self, copy: Candidate, is_wanted: Callable[[Candidate], bool]) -> list[Candidate]:
        """Sweep at the size of a copy that is found, best places first, for as long as they are wanted."""
        subject, scale = self.subject, scale_of(copy.pose)
        poses = self._sweep((scale, scale), self._scope.arc, _MOST_COPIES)
        # On the coarse grid a near-symmetric part may win the wrong way round, and parts often lie alike.
        alike = np.tile(copy.pose, (len(poses), 1, 1))
        alike[:, :, 2] = poses @ (*subject.middle, 1) - copy.pose[:, :2] @ subject.middle
        candidates: list[Candidate] = []
        for first in range(0, len(poses), _BATCH):
            batch = self.sieve.close(alike[first : first + _BATCH]) + self.sieve.rough(
                poses[first : first + _BATCH]
            )
            candidates += batch
            if first >= 200 and not any(map(is_wanted, batch)):
                break
        return candidates

    def _sweep(self, scales: Range, arc: Range, keep: int, budget: float = math.inf) -> Array:
        if scales[1] * self.subject.span < _SMALLEST_AT_ALL - 0.5:
            return np.empty((0, 2, 3))
        return sweep(self._board.grey, self.subject, scales, arc, self._scope.region, keep, budget)
