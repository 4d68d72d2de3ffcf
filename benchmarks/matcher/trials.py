"""Times each contender on each card, and judges its answers."""

import statistics
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, ParamSpec, TypeVar

import cv2
import numpy as np

from benchmarks.matcher.cases import Case, Pose
from benchmarks.matcher.contenders import CONTENDERS, NO_HINTS, SAME_SIZE, Contender, Hints, Zoomin
from benchmarks.matcher.works import WORKS, Deck, Work, megapixels
from benchmarks.report import spread
from common.errors import InputError
from vision.loading import Pixels, load_picture

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
# A contender, and the seconds that it took to prepare its board.
Prepared = tuple[Contender, float]

_warm: set[type[Contender]] = set()


@dataclass(frozen=True)
class Outcome:
    """One contender's answer to one card."""

    work: Work
    contender: type[Contender]
    board_name: str
    case: Case
    found: Pose | None
    seconds: float
    prepare_seconds: float

    @property
    def truth(self) -> Pose | None:
        return self.found and self.case.nearest(self.found)

    @property
    def is_right(self) -> bool:
        return self.truth is not None if self.case.truths else self.found is None


def timed(
    work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> tuple[Result, float]:
    start = perf_counter()
    return work(*args, **kwargs), perf_counter() - start


def seconds_to_read(cards: Sequence[Pixels]) -> float:
    """The median time to decode a card from a JPEG file in memory, which no matcher can avoid."""
    files = [cv2.imencode(".jpg", card, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes() for card in cards]
    return statistics.median(timed(load_picture, file)[1] for file in files)


def can_run(contender: type[Contender], board: Pixels) -> bool:
    return contender.is_installed() and megapixels(board) <= contender.most_megapixels


def warm_up(contender: type[Contender]) -> None:
    """Imports, compiled kernels and thread pools are paid for here, on a picture that is no case."""
    if contender in _warm:
        return
    _warm.add(contender)
    noise = np.random.default_rng(0).integers(0, 256, (2, 40, 40, 3), np.uint8)
    board, other = (np.asarray(cv2.resize(tile, (240, 240)), np.uint8) for tile in noise)
    prepared = contender(board)
    works = [work for work in WORKS if contender in work.contenders]
    for hints in {work.hints for work in works} if contender is Zoomin else [SAME_SIZE]:
        for source in (board, other):
            prepared.find(source[60:140, 60:140].copy(), hints)
    if contender is Zoomin:  # A cut-out needs one more kernel.
        disc = cv2.circle(np.zeros((80, 80), np.uint8), (40, 40), 30, (255,), -1)
        prepared.find(np.dstack([cv2.resize(other[:6, :6], (80, 80)), disc]), NO_HINTS)


def prepare_anew(contender: type[Contender], board: Pixels) -> Prepared:
    warm_up(contender)
    return timed(contender, board)


def run_trials(
    decks: Sequence[Deck],
    prepare: Callable[[type[Contender], Pixels], Prepared],
    patience: Callable[[type[Contender], Deck], float],
    progress: Callable[[str, float], None],
) -> Iterator[Outcome]:
    """Each contender prepares each board once. After `patience` seconds on a deck it gets no more of it."""
    boards = {deck.board_name: deck.board for deck in decks}
    turns = sum(len(deck.work.contenders) for deck in decks)
    for name, board in boards.items():
        for contender in CONTENDERS:
            its = [deck for deck in decks if deck.board_name == name and contender in deck.work.contenders]
            allowed = [deck for deck in its if can_run(contender, board) and patience(contender, deck) > 0]
            progress(f"{contender.name}: preparing", (len(its) - len(allowed)) / turns)
            prepared: Prepared | None = None
            for deck in allowed:
                warm_up(contender)
                if deck.work.call == "find_anew":
                    search, prepare_seconds = partial(contender.find_anew, board), 0.0
                else:
                    prepared = prepared or prepare(contender, board)
                    search, prepare_seconds = getattr(prepared[0], deck.work.call), prepared[1]
                left = patience(contender, deck)
                for case in deck.cases:
                    if left > 0:
                        found, seconds = timed(_unless_refused, search, case.card, deck.work.hints)
                        left -= seconds
                        yield Outcome(deck.work, contender, name, case, found, seconds, prepare_seconds)
                    progress(f"{contender.name}: {deck.work.title}", 1 / turns / len(deck.cases))


def _unless_refused(
    search: Callable[[Pixels, Hints], Pose | None], card: Pixels, hints: Hints
) -> Pose | None:
    """A card that is refused, such as a nearly blank crop, counts as not found."""
    try:
        return search(card, hints)
    except InputError:
        return None


def select(outcomes: Iterable[Outcome], contender: type[Contender], *works: Work) -> list[Outcome]:
    return [outcome for outcome in outcomes if outcome.contender is contender and outcome.work in works]


def side_by_side(
    outcomes: Sequence[Outcome], peer: type[Contender], work: Work, boards: Collection[str] | None = None
) -> tuple[list[Outcome], list[Outcome]]:
    """zoomin's outcomes and the peer's on the cards that both were given; present ones, if there are any."""
    everything = select(outcomes, Zoomin, work)
    ours = {each.case: each for each in [each for each in everything if each.case.truths] or everything}
    theirs = [
        outcome
        for outcome in select(outcomes, peer, work)
        if outcome.case in ours and (boards is None or outcome.board_name in boards)
    ]
    return [ours[outcome.case] for outcome in theirs], theirs


def median_seconds(outcomes: Iterable[Outcome]) -> float:
    return statistics.median(outcome.seconds for outcome in outcomes)


def summarise(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    present = [outcome for outcome in outcomes if outcome.case.truths]
    hits = [(outcome.found, outcome.truth) for outcome in present if outcome.found and outcome.truth]
    return {
        "cards": len(outcomes),
        "present": len(present),
        "right": len(hits),
        "false_finds": sum(outcome.found is not None for outcome in outcomes) - len(hits),
        "wrong_on": sorted({outcome.board_name for outcome in outcomes if not outcome.is_right}),
        "position_error_px": spread([found.distance_to(truth) for found, truth in hits]),
        "angle_error_degrees": spread([found.degrees_to(truth) for found, truth in hits]),
        "prepare_seconds": spread(
            list({each.board_name: each.prepare_seconds for each in outcomes}.values())
        ),
        "card_seconds": spread([outcome.seconds for outcome in present or outcomes]),
    }
