"""The kinds of work on which matchers are compared, and the decks of cases for each."""

import contextlib
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.matcher import cases
from benchmarks.matcher.cases import Case
from benchmarks.matcher.contenders import (
    NO_HINTS,
    SAME_SIZE,
    UPRIGHT_SAME_SIZE,
    Contender,
    Corrmatch,
    Hints,
    MatchTemplate,
    MultiTemplateMatching,
    Sift,
    Skimage,
    SweptMatchTemplate,
    Zoomin,
)
from benchmarks.matcher.photographs import SYMBOL_CENTRES, planar_cases, symbol_cases
from common.errors import InputError
from vision.loading import Pixels


@dataclass(frozen=True)
class Work:
    key: str
    title: str
    contenders: tuple[type[Contender], ...] = (Zoomin, Sift)
    hints: Hints = NO_HINTS


UPRIGHT = Work(
    "upright",
    "upright, same size",
    (Zoomin, MatchTemplate, Skimage, MultiTemplateMatching, Corrmatch, Sift),
    UPRIGHT_SAME_SIZE,
)
TURNED = Work("turned", "any angle, same size", (Zoomin, MultiTemplateMatching, Corrmatch, Sift), SAME_SIZE)
ANY = Work("any", "any angle and size", (Zoomin, SweptMatchTemplate, Sift))
SMALL = Work("small", "small cards, 40 to 56 px")
SHRUNK = Work("shrunk", "shown at 0.5 to 1 times")
TINY = Work("tiny", "exact crops, 14 to 31 px")
COVERED = {share: Work(f"covered-{share:.0%}"[:-1], f"{share:.0%} covered") for share in (0.3, 0.5)}
SYMBOLS = Work("symbols", "symbols on real cards")
GENERATED = Work("generated", "generated boards' cards")
PLANAR = {view: Work(f"planar-{view}", f"second photograph, view {view}") for view in (2, 3, 4)}
FOREIGN = Work("foreign", "absent: another picture")
MIRRORED = Work("mirrored", "absent: mirror image")
RECOLOURED = Work("recoloured", "absent: other colours")
ALTERED = Work("altered", "look-alike: a part swapped")

ABSENT = (FOREIGN, MIRRORED, RECOLOURED)
WORKS = (
    UPRIGHT,
    TURNED,
    ANY,
    SMALL,
    SHRUNK,
    TINY,
    *COVERED.values(),
    GENERATED,
    *PLANAR.values(),
    SYMBOLS,
    *ABSENT,
    ALTERED,
)

GENERATED_BOARD = "generated board"
# The speed targets are for boards of this size.
USUAL_MEGAPIXELS = (2, 4)
# Among the cards for the template matchers, one in so many is absent, to count their false finds too.
ABSENT_EVERY = 5
COVERS_PER_MEGAPIXEL = 15


@dataclass(frozen=True, eq=False)
class Deck:
    work: Work
    board_name: str
    board: Pixels
    cases: list[Case]


def megapixels(board: Pixels) -> float:
    return board[:, :, 0].size / 1e6


def usual_boards(boards: Mapping[str, Pixels]) -> dict[str, Pixels]:
    """Those of the size that the speed targets name; all of them if none is."""
    low, high = USUAL_MEGAPIXELS
    return {name: board for name, board in boards.items() if low <= megapixels(board) <= high} or dict(boards)


def speed_decks(boards: Mapping[str, Pixels], count: int, seed: int) -> Iterator[Deck]:
    usual = usual_boards(boards)
    for number, (name, board) in enumerate(boards.items()):
        yield Deck(ANY, name, board, cases.present_cases(board, _each(count, boards), seed + number))
        if name in usual:
            for work, cut in ((UPRIGHT, cases.UPRIGHT), (TURNED, cases.TURNED)):
                deck = cases.present_cases(board, _each(count // 2, usual), seed + number, cut)
                absent = _if_possible(cases.mirrored_cases, board, len(deck) // ABSENT_EVERY, seed, cut)
                for place, case in enumerate(absent, 1):
                    deck.insert(place * ABSENT_EVERY - 1, case)
                yield Deck(work, name, board, deck)


def sureness_decks(boards: Mapping[str, Pixels], count: int, seed: int) -> Iterator[Deck]:
    many, fewer = _each(count, boards), _each(count // 2, boards)
    for number, (name, board) in enumerate(boards.items()):
        others = [other for other in boards.values() if other is not board]
        makers: dict[Work, Callable[[int], list[Case]]] = {
            SMALL: partial(cases.present_cases, board, many, cut=cases.SMALL),
            SHRUNK: partial(cases.present_cases, board, fewer, cut=cases.SHRUNK),
            TINY: partial(cases.tiny_cases, board, fewer),
            ALTERED: partial(cases.altered_cases, board, fewer),
            FOREIGN: partial(cases.foreign_cases, others, fewer),
            MIRRORED: partial(cases.mirrored_cases, board, fewer),
            RECOLOURED: partial(cases.recoloured_cases, board, fewer),
        }
        if name.startswith(GENERATED_BOARD):  # Its figures face both ways, so a mirror image may be there.
            del makers[MIRRORED]
        for work, make in makers.items():
            if deck := _if_possible(make, seed + number):
                yield Deck(work, name, board, deck)


def covered_decks(boards: Mapping[str, Pixels], count: int, seed: int) -> Iterator[Deck]:
    for number, (name, board) in enumerate(boards.items()):
        room = math.ceil(COVERS_PER_MEGAPIXEL * megapixels(board))
        for share, work in COVERED.items():
            with contextlib.suppress(InputError):  # A plain board has too few places to cover.
                made = cases.covered_cases(board, min(_each(count // 2, boards), room), seed + number, share)
                yield Deck(work, f"{name}, {work.title}", *made)


def symbol_decks(symbols: Path, photographs: Path) -> Iterator[Deck]:
    for name in SYMBOL_CENTRES:
        if (path := photographs / f"{name}.jpg").is_file():
            yield Deck(SYMBOLS, name, *symbol_cases(symbols, path))


def planar_decks(folder: Path, count: int, seed: int) -> Iterator[Deck]:
    sets = {path.parent.name: path.parent for path in sorted(folder.glob("*/H1to2p"))}
    for name, path in sets.items():
        for view, work in PLANAR.items():
            yield Deck(work, f"{name} {view}", *planar_cases(path, view, _each(count // 2, sets), seed))


def _each(count: int, boards: Mapping[str, object]) -> int:
    return max(1, round(count / len(boards)))


def _if_possible(make: Callable[..., list[Case]], *arguments: object) -> list[Case]:
    """A grey board has no other colours, and a symmetric one no mirror image."""
    try:
        return make(*arguments)
    except InputError:
        return []
