"""The strategies that propose places for a card, in the order in which they are tried."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from common.errors import InputError
from vision.matching.board import Board
from vision.matching.candidate import Candidate, best_match
from vision.matching.compute import Array
from vision.matching.judge import Judge
from vision.matching.judge import judge as network_judge
from vision.matching.scope import DEFAULT_SCALES, Scope
from vision.matching.search import ICON, QUICK, SMALL, WIDE, Search
from vision.matching.subject import FLAT, Subject, peeled_readings, whole_reading

Batches = Iterator[list[Candidate]]
_SMALL_BOARD = 1_500_000
_MOST_EXACT = 20_000


class Query:
    """One card to be found on one board: its readings, and the places that have been judged."""

    def __init__(self, board: Board, card: Array, scope: Scope, judge: Judge) -> None:
        self.board, self.card, self.scope, self.judge = board, card, scope, judge
        self.whole = whole_reading(card, board.ground, may_be_flat=True)
        self.is_icon = min(self.whole.extent) < ICON
        self.candidates: list[Candidate] = []

    @cached_property
    def as_given(self) -> list[Search]:
        """The search for the whole card, unless that is too large for the board."""
        return self._searches([self.whole])

    @cached_property
    def peeled(self) -> list[Search]:
        """A search for what is left as each plain layer round the card comes off."""
        peeled = self._searches(peeled_readings(self.card, self.whole, self.board.ground))
        if not peeled and not self.as_given:
            raise InputError(
                f"the card ({self.whole.card_width} x {self.whole.card_height}) is too large for the board "
                f"({self.board.width} x {self.board.height}), even at "
                f"{(self.scope.scales or DEFAULT_SCALES)[0]:g} times its size. Are the two swapped?"
            )
        return peeled

    @property
    def every(self) -> list[Search]:
        return self.as_given + self.peeled

    @property
    def main(self) -> list[Search]:
        """The searches that are worth the slow strategies: those that leave a figure's holes in."""
        return [search for search in self.every if not search.subject.is_pierced] or self.every

    def _searches(self, subjects: list[Subject]) -> list[Search]:
        fitting = (subject for subject in subjects if _fits(self.board, subject, self.scope))
        return [Search(self.board, subject, self.scope, self.judge) for subject in fitting]


def _exact_copies(query: Query) -> Batches:
    whole, scope = query.whole, query.scope
    if scope.allows_crop:
        corners = query.board.exact_places(whole.card, whole.card_mask)
        if scope.region:
            centres = corners + (np.array([whole.card_width, whole.card_height]) - 1) / 2
            corners = corners[((centres >= scope.region[:2]) & (centres <= scope.region[2:])).all(axis=1)]
        poses = np.tile(whole.to_card, (min(len(corners), _MOST_EXACT), 1, 1))
        poses[:, :, 2] += corners[:_MOST_EXACT]
        yield [Candidate(whole, pose) for pose in poses]


def _upright(query: Query) -> Batches:
    yield from (search.upright() for search in query.as_given)
    yield from (search.upright() for search in query.peeled if query.scope.is_upright_at_own_size)


def _upright_icon(query: Query) -> Batches:
    yield from _upright(query) if query.is_icon else ()


def _upright_card(query: Query) -> Batches:
    if query.main[0].is_plain and not query.is_icon:
        yield query.main[0].at_own_size()


def _nearly_upright(query: Query) -> Batches:
    for search in query.as_given:
        yield from (
            search.nearly_upright(found) for found in query.candidates[:2] if found.subject is query.whole
        )


def _upright_halves(query: Query) -> Batches:
    yield from (search.upright_by_halves() for search in query.as_given if not query.is_icon)


def _likeliest_spots(query: Query) -> Batches:
    yield from (search.by_spots(QUICK) for search in query.as_given)
    yield from (search.by_spots(QUICK) for search in query.peeled)


def _more_spots(query: Query) -> Batches:
    yield [found for search in query.every for found in search.by_spots(WIDE)]


def _colour_patches(query: Query) -> Batches:
    cut_outs = [search for search in query.every if search.subject.mask is not None]
    for search in cut_outs:
        yield from search.by_patches(level=1)


def _fine_colour_patches(query: Query) -> Batches:
    if query.whole.mask is not None or query.board.width * query.board.height < _SMALL_BOARD:
        for search in query.main:
            if search.subject.mask is not None and not search.subject.runs_off:
                yield from search.by_patches(level=0)


def _votes(query: Query) -> Batches:
    yield [found for search in query.main for found in search.by_votes(WIDE)]


def _halves(query: Query) -> Batches:
    yield [found for search in query.main for found in search.by_halves(WIDE)]


def _small_spots(query: Query) -> Batches:
    yield from (search.by_spots(SMALL) for search in query.main if search.is_plain)


def _small_and_upright(query: Query) -> Batches:
    yield query.main[0].upright_and_small()


def _beside_a_twin(query: Query) -> Batches:
    """Where places nearly fit, as a screen's buttons do, the card may be one more that lies like them."""
    twins = [found for found in query.candidates if found.is_look_alike and found.subject is query.whole]
    if twins:
        yield query.as_given[0].at_pose_of(max(twins, key=lambda twin: twin.score))


def _without_hints(query: Query) -> Batches:
    """Search for an icon again without the hints, then filter by them: so few pixels are found by luck."""
    if query.is_icon and query.scope != Scope() and _fits(query.board, query.whole, Scope()):
        free = search_for(query.board, query.card, Scope(), judge=query.judge).candidates
        searches = ((found, Search(query.board, found.subject, query.scope, query.judge)) for found in free)
        yield [found for found, search in searches if found.is_match and search.allows(found.pose)]


class Strategy(NamedTuple):
    name: str
    propose: Callable[[Query], Batches]
    improves_a_match: bool = False
    """Whether it is tried even when there is a firm match, unless that is sure."""


EXACT = Strategy("exact copies", _exact_copies)
STRATEGIES = (
    EXACT,
    Strategy("an upright icon", _upright_icon),
    Strategy("the likeliest spots", _likeliest_spots, improves_a_match=True),
    Strategy("more spots", _more_spots, improves_a_match=True),
    Strategy("colour patches", _colour_patches, improves_a_match=True),
    Strategy("beside a twin", _beside_a_twin),
    Strategy("fine colour patches", _fine_colour_patches),
    Strategy("spots that agree", _votes),
    Strategy("each half alone", _halves),
    Strategy("upright", _upright_card),
    Strategy("small spots", _small_spots),
    Strategy("small and upright", _small_and_upright),
    Strategy("without the hints", _without_hints),
)
# For `angle=0, scale=1`. None of these imports Numba.
UPRIGHT_STRATEGIES = (
    EXACT,
    Strategy("upright", _upright),
    Strategy("nearly upright", _nearly_upright, improves_a_match=True),
    Strategy("each half alone", _upright_halves),
)


def search_for(board: Board, card: Array, scope: Scope, judge: Judge = network_judge) -> Query:
    """Try the strategies in turn until one gives a firm match, and return all that was judged."""
    query, best = Query(board, card, scope, judge), None
    if query.whole.is_flat:  # Only its very pixels can place it, and only if they occur once.
        query.candidates += next(_exact_copies(query), [])
        if len(query.candidates) != 1:
            raise InputError(FLAT)
        return query
    for strategy in UPRIGHT_STRATEGIES if scope.is_upright_at_own_size else STRATEGIES:
        if best and best.is_firm and not strategy.improves_a_match:
            continue
        for batch in filter(None, strategy.propose(query)):
            query.candidates += batch
            best = best_match(query.candidates)
            if best and best.is_sure:
                return query
    return query


def _fits(board: Board, subject: Subject, scope: Scope) -> bool:
    """Return whether the subject could lie within the board at some angle, at the smallest scale."""
    short, long = (side * (scope.scales or DEFAULT_SCALES)[0] for side in sorted(subject.extent))
    width, height = board.width + 1, board.height + 1
    return (
        short <= min(width, height) and long <= math.hypot(width, height) and short * long <= width * height
    )
