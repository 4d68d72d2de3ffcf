"""Cases that other people made, from `--data`: a peer's test suite, printed puzzles and reported faults."""

import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks.matcher import works
from benchmarks.matcher.cases import Case, Pose, exact_cases
from benchmarks.matcher.works import Deck
from common.errors import InputError
from vision.loading import Pixels, flatten, load_picture

PUZZLE_TOLERANCE = 40.0
CLICK_TOLERANCE = 0.25  # Of the target's diagonal.
# The park's scene ends here, and its key shows the targets in these boxes (model-labelled).
PARK_WIDTH, PARK_TOLERANCE = 1655, 60.0
PARK_KEY = {
    "rhino": (2193, 1022, 2414, 1152),
    "lion": (2040, 1198, 2267, 1350),
    "bear": (2270, 1288, 2421, 1477),
    "rabbit": (2071, 1390, 2235, 1584),
    "rooster": (1782, 1584, 1950, 1773),
    "zebra": (2201, 1618, 2404, 1803),
    "elephant": (1903, 1771, 2152, 1937),
    "giraffe": (2287, 1848, 2408, 2065),
    "tortoise": (1778, 1991, 1937, 2095),
    "pig": (2050, 2020, 2257, 2146),
}


def suite_decks(folder: Path) -> Iterator[Deck]:
    """Each screen of the suite, with its targets and every copy of them."""
    for screen, truth in _labelled(folder):
        cases = []
        for name, clicks in truth.items():
            card = load_picture(screen / name)
            cases.append(_case(card, clicks, CLICK_TOLERANCE * math.hypot(*card.shape[:2])))
        yield Deck(works.SUITE_COPIES, f"suite/{screen.name}", _board(screen / "screen.png"), cases)


def screen_decks(folder: Path, count: int, seed: int) -> Iterator[Deck]:
    """For each screen of the suite: the other screens' targets, which are absent, and exact crops."""
    suite = list(suite_decks(folder))
    screens = {deck.board_name: deck.board for deck in suite}
    screens |= {f"suite/others/{path.stem}": _board(path) for path in sorted(folder.glob("others/*.png"))}
    for name, screen in screens.items():
        absent = [Case(case.card, ()) for deck in suite if deck.board_name != name for case in deck.cases]
        yield Deck(works.SUITE_ABSENT, name, screen, absent[:count])
        yield Deck(works.EXACT, name, screen, exact_cases(screen, works.per_board(count // 2, screens), seed))


def puzzle_decks(folder: Path, most: int) -> Iterator[Deck]:
    """Each puzzle, with up to `most` of its labelled targets."""
    for puzzle, truth in _labelled(folder):
        cases = [
            _case(load_picture(puzzle / "targets" / f"{name}.jpg"), [point], PUZZLE_TOLERANCE)
            for name, point in truth.items()
            if point
        ]
        yield Deck(works.PUZZLES, f"puzzles/{puzzle.name}", _board(puzzle / "scene.jpg"), cases[:most])


def park_deck(folder: Path, most: int) -> Deck:
    """The park's scene, with up to `most` targets cut from the key beside it."""
    page, points = _board(folder / "park.jpg"), _truth(folder)["park.jpg"]["targets"]
    cases = [
        _case(page[top:bottom, left:right].copy(), [points[name]], PARK_TOLERANCE)
        for name, (left, top, right, bottom) in PARK_KEY.items()
    ]
    return Deck(works.HIDDEN, "pages/park", page[:, :PARK_WIDTH].copy(), cases[:most])


def reported_decks(folder: Path) -> Iterator[Deck]:
    """A deck of one card for each fault that was reported of a search."""
    for fault, truth in _labelled(folder):
        if truth["call"] == "find_all":
            work, points = works.REPORTED_COPIES, truth["answer"]
        elif truth["call"] == "find":
            # A place with light and dark swapped is no match, but it should be the first candidate.
            work = works.HIDDEN if fault.name.startswith("light-dark-swapped") else works.REPORTED
            points = [truth["answer"]] if truth["answer"] else []
        else:
            continue
        case = _case(load_picture(fault / truth["card"]), points, truth["tolerance"])
        yield Deck(work, f"reported/{fault.name}", _board(fault / truth["board"]), [case])


def _labelled(folder: Path) -> list[tuple[Path, Any]]:
    return [(path.parent, _truth(path.parent)) for path in sorted(folder.glob("*/truth.json"))]


def _truth(folder: Path) -> Any:
    path = folder / "truth.json"
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read as JSON: {error}") from error


def _board(path: Path) -> Pixels:
    return flatten(load_picture(path))


def _case(card: Pixels, points: Sequence[Sequence[float]], tolerance: float) -> Case:
    return Case(card, tuple(Pose(x, y) for x, y in points), tolerance)
