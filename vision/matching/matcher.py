"""A prepared board, and the questions that it answers."""

import threading
from collections.abc import Callable, Sequence
from itertools import chain, islice
from numbers import Real

import numpy as np

from common.errors import InputError
from vision.cores import on_all_cores
from vision.matching.board import Board
from vision.matching.candidate import Candidate, best_match, standing
from vision.matching.compute import Array
from vision.matching.copies import MOST_COPIES, copies_among, distinct
from vision.matching.judge import explaining_judge, judge, lenient_judge
from vision.matching.match import Match
from vision.matching.outline import outline_scores
from vision.matching.pair import Pair
from vision.matching.rounds import Query, search_for
from vision.matching.scope import Range, Region, Scope, compose
from vision.matching.search import THOROUGH, Search
from vision.matching.sieve import ANY_MARGIN, Breadth

_AS_CROPPED = 0.03
_FEW, _MOST_RANKED = 10, 40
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
        """Return the best place for an RGB or RGBA card, or None."""
        return self._best(card, Scope(angles, scales, region), _checked(min_score))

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
        """Return every copy, the best first. `look_alikes` adds those that differ only in a small part."""
        scope, min_score = Scope(angles, scales, region), _checked(min_score)
        query = search_for(self._board, card, scope, judge=lenient_judge if look_alikes else judge)
        if min_score is not None:
            return self._places(query, min_score, None)
        return [self._as_match(found) for found in _copies(query)]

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
        """Return `find` for each card, using all cores."""
        scope, min_score = Scope(angles, scales, region), _checked(min_score)
        lock = threading.Lock()

        def find(position: int) -> Match | None:
            try:
                best = self._best(cards[position], scope, min_score)
            except InputError as error:
                unusable = UnusableCard(error)
                unusable.position = position
                raise unusable from None
            if progress:
                with lock:
                    progress()
            return best

        return on_all_cores(find, range(len(cards)))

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
        """Return the best places, whether or not they pass. What `find` gives comes first."""
        scope, min_score = Scope(angles, scales, region), _checked(min_score)
        return self._places(search_for(self._board, card, scope), min_score, count)

    def _best(self, card: Array, scope: Scope, min_score: float | None) -> Match | None:
        query = search_for(self._board, card, scope)
        best = best_match(query.candidates)
        match = self._as_match(best) if best else None
        if min_score is None or (match and match.score >= min_score):
            return match
        return next(iter(self._places(query, min_score, 1)), None)

    def _places(self, query: Query, min_score: float | None, count: int | None) -> list[Match]:
        """Return up to `count` places that score enough, after a search that lets poor ones through too."""
        best, least = best_match(query.candidates), -1.0 if min_score is None else min_score
        copies = ([best] if best else []) if count == 1 else _copies(query)
        if count != 1 or not any(found.score >= least for found in query.candidates):
            _search_widely(query, least, count)
        others = [
            found
            for found in standing(query.candidates)
            if found.score >= least and not _is_a_fluke(found, best)
        ]
        others.sort(key=lambda found: (not found.is_match, not found.is_look_alike, -found.score))
        if best is None and min_score is None and not query.scope.is_upright_at_own_size:
            others = _ranked_by_outline(query, distinct(others)[:_MOST_RANKED], count or _FEW)
        matches = (self._as_match(found) for found in distinct([*copies, *others]))
        return list(islice((match for match in matches if match.score >= least), count))

    def _as_match(self, found: Candidate) -> Match:
        return found.as_match(self._board, judge)


def _copies(query: Query) -> list[Candidate]:
    """Search on from the best match for every other copy, and return them all."""
    best = best_match(query.candidates)
    if best is None or best.subject.is_flat:
        return [best] if best else []
    _add_copies(query, best)
    if best.subject is query.whole and query.whole.mask is None and not query.scope.is_upright_at_own_size:
        # Another copy of a figure may have other neighbours, where the card has only paper.
        for figure in (
            search.subject for search in query.main[-1:] if search.subject.is_solid_figure_on_paper
        ):
            search = Search(query.board, figure, query.scope, query.judge, _CUT_OUT_COPIES)
            twins = distinct(
                [each for each in query.candidates if each.is_look_alike and each.subject is query.whole]
            )
            poses = [compose(twin.pose, figure.matrix_to(query.whole)) for twin in twins[:_FEW]]
            query.candidates += search.sieve.promising(np.array(poses))
    return copies_among(query.candidates)


def _add_copies(query: Query, best: Candidate) -> None:
    found, is_cut_out = query.candidates, best.subject.mask is not None
    breadth = _CUT_OUT_COPIES if is_cut_out else _COPIES
    search = Search(query.board, best.subject, query.scope, query.judge, breadth, copies_among(found))
    if query.scope.is_upright_at_own_size:
        found += search.upright(MOST_COPIES)
        return
    if query.is_icon and abs(best.angle) + abs(best.scale - 1) < _AS_CROPPED:
        found += search.upright(breadth.most)  # Aligning so few pixels can lead them astray.
    found += search.by_spots(THOROUGH)
    if is_cut_out:
        found += chain.from_iterable(islice(search.by_patches(level=1), 2))
    found += search.by_halves(THOROUGH)
    if query.is_icon:
        found += search.at_pose_of(best)
    if (search.is_plain and not is_cut_out and not query.is_icon) or len(copies_among(found)) > 1:
        found += search.by_sweep_like(best, lambda each: each.is_match or each.is_look_alike)


def _search_widely(query: Query, least: float, count: int | None) -> None:
    """Add places that cannot be matches, but score about `least` or more."""
    if query.whole.is_flat:
        return
    found = query.candidates
    leader = best_match(found) or max(found, key=lambda each: each.evidence, default=None)
    breadth = Breadth(min(4 * (count or 10), 40), ANY_MARGIN, min(max(least - 0.1, 0.2), 0.55))
    search = Search(
        query.board, leader.subject if leader else query.whole, query.scope, query.judge, breadth, found
    )
    if query.scope.is_upright_at_own_size:
        found += search.upright(MOST_COPIES if count is None else count)
        return
    found += search.by_spots(THOROUGH)
    if leader and count != 1:
        found += search.at_pose_of(leader)
        if count is None or count > _FEW:
            found += search.by_sweep_like(leader, lambda each: each.score >= (least if least > 0 else 0.6))


def _ranked_by_outline(query: Query, others: list[Candidate], count: int) -> list[Candidate]:
    """Add the places that the card's outline proposes, and sort all by how well that fits."""
    whole, figure = query.whole, query.main[-1].subject
    board = query.board.in_channel(whole.channel)
    poses = Search(board, whole, query.scope, query.judge).by_outline(count)
    pairs = (Pair(board, figure, compose(pose, figure.matrix_to(whole))) for pose in poses)
    places = others + [Candidate.judged(pair, explaining_judge) for pair in pairs]
    poses = np.array([compose(found.pose, whole.matrix_to(found.subject)) for found in places])
    scores = outline_scores(board, whole, poses.reshape(-1, 2, 3))
    return [places[k] for k in np.argsort(-scores, kind="stable")]


def _is_a_fluke(found: Candidate, best: Candidate | None) -> bool:
    """Return whether a place is much smaller than the match. A shrunk card scores fairly well by chance."""
    return best is not None and found.scale < 0.8 * best.scale and not (found.is_match or found.is_look_alike)


def _checked(min_score: float | None) -> float | None:
    if min_score is not None and not (isinstance(min_score, Real) and 0 <= min_score <= 1):
        raise InputError(f"min_score must be a number from 0 to 1, not {min_score!r}")
    return min_score
