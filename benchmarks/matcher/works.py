"""The kinds of work on which matchers are compared, and the decks of cases for each."""

import contextlib
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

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
    call: Literal["find", "find_anew", "first_candidate", "find_all"] = "find"
    """The contender's method that is timed."""


_USUAL = (Zoomin, MatchTemplate, Sift)
SUITE_ABSENT = Work("suite-absent", "absent: other screens' targets", _USUAL)
SUITE_COPIES = Work("suite-copies", "every copy on a screen", (Zoomin, MatchTemplate), call="find_all")
EXACT = Work("exact", "exact crops of screens", _USUAL)
PUZZLES = Work("puzzles", "printed puzzles, first candidate", _USUAL, call="first_candidate")
HIDDEN = Work("hidden", "in other colours, first candidate", _USUAL, call="first_candidate")
REPORTED = Work("reported", "reported faults", _USUAL)
REPORTED_COPIES = Work(
    "reported-copies", "reported faults, every copy", SUITE_COPIES.contenders, call="find_all"
)
PARTS = Work("parts", "machine parts", (Zoomin, MultiTemplateMatching, Corrmatch), call="find_all")
NEW_PRESENT = Work("new-present", "a new picture, card present", _USUAL, call="find_anew")
NEW_ABSENT = Work("new-absent", "a new picture, card absent", _USUAL, call="find_anew")
NEW_UPRIGHT = Work(
    "new-upright", "a new picture, upright and same size", _USUAL, UPRIGHT_SAME_SIZE, "find_anew"
)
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
PLAINLY_COVERED, CLUTTER_COVERED = (
    {
        share: Work(f"{kind}-cover-{share * 100:g}", f"{share:.0%} under a {kind} cover")
        for share in (0.3, 0.5)
    }
    for kind in ("plain", "cluttered")
)
SYMBOLS = Work("symbols", "symbols on real cards")
GENERATED = Work("generated", "generated boards' cards")
PLANAR = {view: Work(f"planar-{view}", f"second photograph, view {view}") for view in (2, 3, 4)}
FOREIGN = Work("foreign", "absent: another picture")
MIRRORED = Work("mirrored", "absent: mirror image")
RECOLOURED = Work("recoloured", "absent: other colours")
ALTERED = Work("altered", "look-alike: swapped inside")
EDGE_TWINS = Work("edge-twins", "look-alike: swapped at an edge")
CORNER_TWINS = Work("corner-twins", "look-alike: swapped at a corner")

ABSENT = (FOREIGN, MIRRORED, RECOLOURED)
NEW_PICTURE = (NEW_PRESENT, NEW_ABSENT, NEW_UPRIGHT)
# Those with one answer for each card, in the order of the tables.
WORKS = (
    *(SUITE_ABSENT, EXACT, PUZZLES, HIDDEN, REPORTED),
    *(ALTERED, EDGE_TWINS, CORNER_TWINS),
    *NEW_PICTURE,
    *(UPRIGHT, TURNED, ANY, SMALL, SHRUNK, TINY),
    *PLAINLY_COVERED.values(),
    *CLUTTER_COVERED.values(),
    GENERATED,
    *PLANAR.values(),
    SYMBOLS,
    *ABSENT,
)

GENERATED_BOARD = "generated board"
# The speed targets are for boards of this size.
USUAL_MEGAPIXELS = (2, 4)
# Among the cards for the template matchers, one in so many is absent, to count their false finds too.
ABSENT_EVERY = 5
COVERS_PER_MEGAPIXEL = 15
NEW_HEIGHT, NEW_WIDTH = 1080, 1920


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
        yield Deck(ANY, name, board, cases.present_cases(board, per_board(count, boards), seed + number))
        if name in usual:
            for work, cut in ((UPRIGHT, cases.UPRIGHT), (TURNED, cases.TURNED)):
                deck = cases.present_cases(board, per_board(count // 2, usual), seed + number, cut)
                absent = _if_possible(cases.mirrored_cases, board, len(deck) // ABSENT_EVERY, seed, cut)
                for place, case in enumerate(absent, 1):
                    deck.insert(place * ABSENT_EVERY - 1, case)
                yield Deck(work, name, board, deck)


def sureness_decks(boards: Mapping[str, Pixels], count: int, seed: int) -> Iterator[Deck]:
    many, fewer = per_board(count, boards), per_board(count // 2, boards)
    for number, (name, board) in enumerate(boards.items()):
        others = [other for other in boards.values() if other is not board]
        makers: dict[Work, Callable[[int], list[Case]]] = {
            SMALL: partial(cases.present_cases, board, many, cut=cases.SMALL),
            SHRUNK: partial(cases.present_cases, board, fewer, cut=cases.SHRUNK),
            TINY: partial(cases.tiny_cases, board, fewer),
            ALTERED: partial(cases.altered_cases, board, fewer),
            EDGE_TWINS: partial(cases.altered_cases, board, fewer, place="edge"),
            CORNER_TWINS: partial(cases.altered_cases, board, fewer, place="corner"),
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
        wanted = min(2 * per_board(count // 4, boards), room)
        for share in PLAINLY_COVERED:
            with contextlib.suppress(InputError):  # A plain board has too few places to cover.
                covered, deck = cases.covered_cases(board, wanted, seed + number, share)
                yield Deck(CLUTTER_COVERED[share], f"{name}, {share:.0%} covered", covered, deck[::2])
                yield Deck(PLAINLY_COVERED[share], f"{name}, {share:.0%} covered", covered, deck[1::2])


def new_picture_decks(boards: Mapping[str, Pixels], count: int, seed: int) -> Iterator[Deck]:
    """A piece of 1920 x 1080 from each board that is large enough, to be prepared anew for every card."""
    pieces = {name: board[:NEW_HEIGHT, :NEW_WIDTH].copy() for name, board in boards.items()}
    pieces = {name: piece for name, piece in pieces.items() if piece.shape[:2] == (NEW_HEIGHT, NEW_WIDTH)}
    for number, (name, piece) in enumerate(pieces.items()):
        few, others = (
            per_board(count // 6, pieces),
            [board for other, board in boards.items() if other != name],
        )
        absent = partial(cases.foreign_cases, others) if others else partial(cases.mirrored_cases, piece)
        makers: dict[Work, Callable[[int, int], list[Case]]] = {
            NEW_PRESENT: partial(cases.present_cases, piece),
            NEW_ABSENT: absent,
            NEW_UPRIGHT: partial(cases.present_cases, piece, cut=cases.UPRIGHT),
        }
        for work, make in makers.items():
            if deck := _if_possible(make, few, seed + number):
                yield Deck(work, f"{name}, {NEW_WIDTH} x {NEW_HEIGHT}", piece, deck)


def symbol_decks(symbols: Path, photographs: Path) -> Iterator[Deck]:
    for name in SYMBOL_CENTRES:
        if (path := photographs / f"{name}.jpg").is_file():
            yield Deck(SYMBOLS, name, *symbol_cases(symbols, path))


def planar_decks(folder: Path, count: int, seed: int) -> Iterator[Deck]:
    sets = {path.parent.name: path.parent for path in sorted(folder.glob("*/H1to2p"))}
    for name, path in sets.items():
        for view, work in PLANAR.items():
            yield Deck(work, f"{name} {view}", *planar_cases(path, view, per_board(count // 2, sets), seed))


def per_board(count: int, boards: Mapping[str, object]) -> int:
    """Each board's share of `count` cases."""
    return max(1, round(count / len(boards)))


def _if_possible(make: Callable[..., list[Case]], *arguments: object) -> list[Case]:
    """A grey board has no other colours, and a symmetric one no mirror image."""
    try:
        return make(*arguments)
    except InputError:
        return []
