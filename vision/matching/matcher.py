"""A prepared board, and the order in which a card's readings are searched on it."""

import math
import statistics
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from vision.errors import InputError
from vision.matching.board import Board
from vision.matching.compute import Array, on_all_cores
from vision.matching.copies import copies_among
from vision.matching.find import Find
from vision.matching.match import Match
from vision.matching.scope import DEFAULT_SCALES, Range, Region, Scope
from vision.matching.search import ASKANCE, GLANCE, LOOK, STARE, Search
from vision.matching.subject import Subject, peeled_readings, whole_reading

_FINDS_TO_LEARN_FROM = 5


class Matcher:
    """An RGB board, prepared once. Searching changes nothing in it, so threads may share it."""

    def __init__(self, board: Array) -> None:
        self._board = Board(np.array(board[..., :3], order="C"))

    def find(
        self,
        card: Array,
        *,
        angles: Range | None = None,
        scales: Range | None = None,
        region: Region | None = None,
    ) -> Match | None:
        """The best place for an RGB or RGBA card, or None."""
        best = _best(self._finds(card, Scope(angles, scales, region)))
        return best and best.match

    def find_all(
        self,
        card: Array,
        *,
        angles: Range | None = None,
        scales: Range | None = None,
        region: Region | None = None,
    ) -> list[Match]:
        """Every copy, the best first."""
        scope = Scope(angles, scales, region)
        finds = self._finds(card, scope)
        best = _best(finds)
        if best is None:
            return []
        search = Search(self._board, best.subject, scope, beside=best)
        finds += search.by_spots(LOOK)
        if best.subject.mask is not None:
            finds += chain.from_iterable(islice(search.by_patches(level=1), 2))
        if (search.is_plain and best.subject.mask is None) or len(copies_among(finds)) > 1:
            finds += search.by_sweep(near=best.match.scale)
        return [find.match for find in copies_among(finds)]

    def find_each(
        self,
        cards: Sequence[Array],
        *,
        angles: Range | None = None,
        scales: Range | None = None,
        region: Region | None = None,
        progress: Callable[[], object] | None = None,
    ) -> list[Match | None]:
        """`find` for each card, on all cores. Where the first sure finds share a scale, it is tried first."""
        scope = Scope(angles, scales, region)
        lock = threading.Lock()

        def find(card: Array, likely: Range | None = None) -> Find | None:
            best = _best(self._finds(card, scope, likely))
            with lock:
                if progress:
                    progress()
            return best

        finds = on_all_cores(find, cards[:_FINDS_TO_LEARN_FROM])
        likely = _common_scale(finds, scope)
        finds += on_all_cores(lambda card: find(card, likely), cards[_FINDS_TO_LEARN_FROM:])
        return [find and find.match for find in finds]

    def _finds(self, card: Array, scope: Scope, likely: Range | None = None) -> list[Find]:
        finds: list[Find] = []
        for self.stage, (found, is_wide) in enumerate(self._rounds(card, scope, likely)):
            finds += found
            best = _best(finds)
            if best and (best.is_convincing if is_wide else best.is_sure):
                break
        return finds

    def _rounds(self, card: Array, scope: Scope, likely: Range | None) -> Iterator[tuple[list[Find], bool]]:
        """Each round costs more than the last, and runs only while nothing is sure."""
        board = self._board
        whole = whole_reading(card, board.ground)
        if likely:
            yield Search(board, whole, replace(scope, scales=likely)).by_spots(GLANCE), False
        searches = [Search(board, whole, scope)] if self._fits(whole, scope) else []
        yield [find for search in searches for find in search.by_spots(GLANCE)], False
        peeled = [
            Search(board, subject, scope)
            for subject in peeled_readings(card, whole, board.ground)
            if self._fits(subject, scope)
        ]
        if not searches and not peeled:
            raise InputError(
                f"the card ({whole.card_width} x {whole.card_height}) is too large for the board "
                f"({board.width} x {board.height}), even at {(scope.scales or DEFAULT_SCALES)[0]:g} times its size"
            )
        yield [find for search in peeled for find in search.by_spots(GLANCE)], False
        searches += peeled
        cut_outs = [search for search in searches if search.subject.mask is not None]
        yield [find for search in searches for find in search.by_spots(LOOK)], not cut_outs
        for level in (1, 0):
            for finds in chain.from_iterable(search.by_patches(level) for search in cut_outs):
                yield finds, False
            yield [], True
        for effort in (STARE, ASKANCE):
            yield [find for search in searches for find in search.by_spots(effort)], True
        for search in searches:
            if search.is_plain or search in cut_outs[:1]:
                yield search.by_sweep(), True

    def _fits(self, subject: Subject, scope: Scope) -> bool:
        """Whether the subject lies within the board at some angle, at the smallest scale."""
        smallest = (scope.scales or DEFAULT_SCALES)[0]
        short, long = (side * smallest for side in sorted(subject.extent))
        width, height = self._board.width + 1, self._board.height + 1
        return (
            short <= min(width, height)
            and long <= math.hypot(width, height)
            and short * long <= width * height
        )


def _best(finds: list[Find]) -> Find | None:
    return min((find for find in finds if find.is_match), key=lambda find: find.misfit, default=None)


def _common_scale(finds: list[Find | None], scope: Scope) -> Range | None:
    scales = [find.match.scale for find in finds if find and find.is_sure]
    if scope.scales or len(scales) < 3 or max(scales) > 1.1 * min(scales):
        return None
    return (statistics.median(scales),) * 2
