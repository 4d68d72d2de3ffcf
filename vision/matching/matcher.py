"""A prepared board, and the questions that it answers."""

import threading
from collections.abc import Callable, Sequence
from itertools import chain, islice
from numbers import Real

import numpy as np

from common.errors import InputError
from vision.cores import on_all_cores
from vision.matching import thresholds
from vision.matching.board import Board
from vision.matching.compute import Array
from vision.matching.copies import copies_among, distinct
from vision.matching.find import PART_DIFFERS, Find, Fit, best_match, stands, unrivalled
from vision.matching.match import Match
from vision.matching.rounds import search_for
from vision.matching.scope import Range, Region, Scope
from vision.matching.search import THOROUGH, Search
from vision.matching.sieve import ANY_MARGIN, Breadth
from vision.matching.subject import whole_reading

_CARDS_TO_LEARN_FROM = 6
_SURE_FINDS_TO_LEARN = 4
_FEW = 10
_COPIES, _CUT_OUT_COPIES = Breadth(40, 0.3), Breadth(40, 0.15)


class UnusableCard(InputError):
    """The card at `position` in a batch cannot be searched for."""

    position = 0


class Matcher:
    """An RGB board, prepared once. Threads may share it."""

    def __init__(self, board: Array, *, lazily: bool = False, copy: bool = True) -> None:
        """`lazily` leaves the index of spots to the first search that needs it.

        Without `copy`, the array must never change.
        """
        self._board = Board(np.array(board[..., :3], order="C", copy=copy or None))
        if not lazily:
            _ = self._board.spots

    @property
    def picture(self) -> Array:
        return self._board.colour.level(0)

    def find(
        self,
        card: Array,
        *,
        angles: Range | None = None,
        scales: Range | None = None,
        region: Region | None = None,
        min_score: float | None = None,
    ) -> Match | None:
        """The best place for an RGB or RGBA card, or None."""
        return self._best(card, Scope(angles, scales, region), _checked(min_score))[0]

    def find_all(
        self,
        card: Array,
        *,
        angles: Range | None = None,
        scales: Range | None = None,
        region: Region | None = None,
        min_score: float | None = None,
        look_alikes: bool = False,
    ) -> list[Match]:
        """Every copy, the best first. `look_alikes` adds those that differ only in a small part."""
        scope, min_score = Scope(angles, scales, region, by_parts=not look_alikes), _checked(min_score)
        finds = search_for(self._board, card, scope)
        if min_score is not None:
            return self._places(card, scope, finds, min_score, None)
        return [find.match for find in self._copies(scope, finds)]

    def find_each(
        self,
        cards: Sequence[Array],
        *,
        angles: Range | None = None,
        scales: Range | None = None,
        region: Region | None = None,
        min_score: float | None = None,
        progress: Callable[[], object] | None = None,
    ) -> list[Match | None]:
        """`find` for each card, on all cores. Where the first sure finds share a scale, it is tried first."""
        scope, min_score = Scope(angles, scales, region), _checked(min_score)
        lock = threading.Lock()

        def find(position: int, likely: Range | None = None) -> tuple[Match | None, Fit]:
            try:
                best = self._best(cards[position], scope, min_score, likely)
            except InputError as error:
                unusable = UnusableCard(error)
                unusable.position = position
                raise unusable from None
            if progress:
                with lock:
                    progress()
            return best

        positions = range(len(cards))
        finds = on_all_cores(find, positions[:_CARDS_TO_LEARN_FROM])
        likely = (
            None
            if scales
            else _common_scale([match for match, fit in finds if match and fit is Fit.NEAR_EXACT])
        )
        finds += on_all_cores(lambda position: find(position, likely), positions[_CARDS_TO_LEARN_FROM:])
        return [match for match, _ in finds]

    def candidates(
        self,
        card: Array,
        count: int,
        *,
        angles: Range | None = None,
        scales: Range | None = None,
        region: Region | None = None,
        min_score: float | None = None,
    ) -> list[Match]:
        """The best places, whether or not they pass. What `find` gives comes first."""
        scope, min_score = Scope(angles, scales, region), _checked(min_score)
        return self._places(card, scope, search_for(self._board, card, scope), min_score, count)

    def _best(
        self, card: Array, scope: Scope, min_score: float | None, likely: Range | None = None
    ) -> tuple[Match | None, Fit]:
        finds = search_for(self._board, card, scope, likely)
        best = _winner(finds)
        if min_score is None or (best and best.score >= min_score):
            return (best.match, best.fit) if best else (None, Fit.NONE)
        return next(iter(self._places(card, scope, finds, min_score, 1)), None), Fit.NONE

    def _copies(self, scope: Scope, finds: list[Find]) -> list[Find]:
        """Search on from the best of the `finds`, and add to them."""
        best = _winner(finds)
        if best is None or not best.is_match:
            return [best] if best else []
        is_cut_out = best.subject.mask is not None
        search = Search(self._board, best.subject, scope, _CUT_OUT_COPIES if is_cut_out else _COPIES, [best])
        finds += search.by_spots(THOROUGH)
        if is_cut_out:
            finds += chain.from_iterable(islice(search.by_patches(level=1), 2))
        finds += search.by_halves(THOROUGH)

        def copies() -> list[Find]:
            return copies_among([find for find in finds if find.subject is best.subject])

        if (search.is_plain and not is_cut_out) or len(copies()) > 1:
            finds += search.by_sweep_like(best, lambda find: find.is_match or find.reason == PART_DIFFERS)
        return copies()

    def _places(
        self, card: Array, scope: Scope, finds: list[Find], min_score: float | None, count: int | None
    ) -> list[Match]:
        """Up to `count` places that score enough, after a search that lets poor ones through as well."""
        best, least = _winner(finds), -1.0 if min_score is None else min_score
        copies = ([best] if best else []) if count == 1 else self._copies(scope, finds)
        if count != 1 or not any(find.score >= least for find in finds):
            leader = best or max(finds, key=lambda find: find.evidence, default=None)
            subject = leader.subject if leader else whole_reading(card, self._board.ground)
            breadth = Breadth(min(4 * (count or 10), 40), ANY_MARGIN, min(max(least - 0.1, 0.2), 0.55))
            search = Search(self._board, subject, scope, breadth, finds)
            finds += search.by_spots(THOROUGH)
            if leader and count != 1:
                finds += search.lying_like(leader)
                if count is None or count > _FEW:
                    finds += search.by_sweep_like(leader, lambda find: find.score >= (min_score or 0.6))
        others = [
            find for find in finds if find.score >= least and (not find.is_match or stands(find, finds))
        ]
        if min_score is not None:
            others = [find for find in others if not _is_a_fluke(find, best)]
        others.sort(key=lambda f: (not f.is_match, not f.is_look_alike, _is_a_fluke(f, best), -f.score))
        places = distinct([*(find for find in copies if find.score >= least), *others])[:count]
        return [find.match if find in copies else find.as_judged() for find in places]


def _is_a_fluke(find: Find, best: Find | None) -> bool:
    """A card that is shrunk loses its detail, and then scores fairly well by chance."""
    is_shrunk = best is not None and find.match.scale < thresholds.SHRUNK * best.match.scale
    return is_shrunk and not (find.is_match or find.is_look_alike)


def _checked(min_score: float | None) -> float | None:
    if min_score is not None and not (isinstance(min_score, Real) and 0 <= min_score <= 1):
        raise InputError(f"min_score must be a number from 0 to 1, not {min_score!r}")
    return min_score


def _winner(finds: list[Find]) -> Find | None:
    return best_match(finds) or unrivalled(finds)


def _common_scale(sure: list[Match]) -> Range | None:
    scales = [match.scale for match in sure]
    if len(scales) < _SURE_FINDS_TO_LEARN or max(scales) > 1.1 * min(scales):
        return None
    middle = sum(scales) / len(scales)
    return middle, middle
