"""`zoomin bench importing`: whole imports of real and rendered photographs, and of puzzle pages."""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import asdict, astuple
from pathlib import Path

import numpy as np

from benchmarks.importing import puzzles
from benchmarks.importing.designs import DESIGNS
from benchmarks.importing.games import TOLERANCE, Game, foreign_game, own_game, photograph, tally
from benchmarks.importing.real import PAIRS, SPREADS, loose_symbols, on_another, on_itself
from benchmarks.report import Report, Table, duration, share, targets_table
from benchmarks.suites import Options, progress_bar
from boards.difficulty import DECK_SIZE
from boards.generator import THEMES, draw_board
from boards.importing.importer import import_game
from vision.loading import flatten, load_picture

_OWN = "zoomin's own"
_ABSENT = "absent"
_PARTS = ("real", "puzzles", "own", "others")
_COUNTS = ("cards", "right", "flagged", "wrong_with_flag", "wrong_without_flag", "listed_unplaced")
_METHOD = (
    "A real photograph's cards are sought on a slanted copy of that photograph, or on another photograph, "
    "where an absent card is right if it is listed as not placed. "
    "Otherwise the board and its cards, a dozen at a time, "
    "are rendered as 4000 x 3000 JPEG photographs: nine wooden, "
    "patterned and plain tables in turn, cards at any angle, the camera tilted by 4 to 25 degrees, uneven "
    "and tinted light with a shadow and a sheen, blur and noise. No real camera took them. A card is right "
    f"if it has its colour and lies within {TOLERANCE:.0%} of its shorter side of its true centre. Times are "
    "for the whole import, from files to a pack in memory."
)


def run(options: Options) -> Report:
    rng = np.random.default_rng(options.seed)
    real = _real(options)
    results: dict[str, dict[str, float]] = {}
    with progress_bar("importing", 0) as bar:
        for name, game in _games(options, rng):
            with tempfile.TemporaryDirectory() as folder:
                board, cards = photograph(game, Path(folder), rng)
                started, cpu_started = time.perf_counter(), time.process_time()
                pack = import_game(board, cards)
                times = {
                    "seconds": time.perf_counter() - started,
                    "cpu_seconds": time.process_time() - cpu_started,
                }
            results[name] = {**asdict(tally(game, pack)), **times}
            bar.set_description(name)
    rows = [
        [
            name,
            *(f"{result[key]:.0f}" for key in _COUNTS),
            duration(result["seconds"]),
            duration(result["cpu_seconds"]),
        ]
        for name, result in results.items()
    ]
    columns = [
        "Design",
        "Cards",
        "Right",
        "Right, flagged",
        "Wrong, flagged",
        "Wrong, no flag",
        "Listed as unplaced",
    ]
    real_rows = [[name, *(str(count) for count in outcome.values())] for name, outcome in real.items()]
    tables = [
        Table("Real photographs", ["Photograph", "Cards", "Right", *columns[4:6]], real_rows),
        Table("Rendered photographs", [*columns, "Time", "CPU time"], rows),
        _targets(real, results),
    ]
    figures = real | results
    if "puzzles" in options.parts(_PARTS) and options.data and options.real_pictures("pages"):
        scores, slowest = puzzles.measure(options.data, options.seed, full=options.full)
        figures |= {kind: asdict(score) for kind, score in scores.items()}
        tables.append(
            Table(
                f"Puzzles, of which the slowest page took {duration(slowest)}",
                ["Input", "Targets", "Right", *columns[4:6], "Taken for a target"],
                [[kind, *map(str, astuple(score))] for kind, score in scores.items()],
            )
        )
    return Report("Importing a game", figures=figures, tables=tables, note=_METHOD)


def _real(options: Options) -> dict[str, dict[str, float]]:
    if "real" not in options.parts(_PARTS) or not (options.data and options.real_pictures("cards")):
        return {}
    data = options.data
    outcomes = {name: on_itself(data, name) for name in list(SPREADS)[: None if options.full else 3]}
    outcomes["symbols on round-3"] = loose_symbols(data)
    for name in list(PAIRS)[: None if options.full else 1]:
        pair = f"{name} on {PAIRS[name][0]}"
        outcomes[pair], outcomes[f"{pair}, {_ABSENT}"] = on_another(data, name)
    return {name: asdict(outcome) for name, outcome in outcomes.items()}


def _games(options: Options, rng: np.random.Generator) -> Iterator[tuple[str, Game]]:
    parts = options.parts(_PARTS)
    if "own" in parts:
        themes = list(THEMES)
        for number in range(options.seed, options.seed + (3 if options.full else 1)):
            theme = themes[number % len(themes)]
            yield f"{_OWN}, {theme}", own_game(options.seed, theme, options.cases(quick=24, full=DECK_SIZE))
    if "others" in parts:
        folder = options.real_pictures("scenes")
        scenes = sorted(folder.glob("*.jpg")) if folder else []
        drawn = None if scenes else draw_board(options.seed, next(iter(THEMES)), "normal").pixels
        for number, (name, design) in enumerate(
            list(DESIGNS.items())[: None if options.full else 1], options.seed
        ):
            board = flatten(load_picture(scenes[number % len(scenes)])) if drawn is None else drawn
            yield name, foreign_game(board, design, options.cases(quick=12, full=36), rng)


def _targets(real: dict[str, dict[str, float]], results: dict[str, dict[str, float]]) -> Table:
    rows: list[tuple[str, str, str, bool | None]] = []
    present = [result for name, result in real.items() if not name.endswith(_ABSENT)]
    right, cards = (int(sum(result[key] for result in present)) for key in ("right", "cards"))
    rows.append(
        (
            "Real cards whole and in place",
            "95%",
            share(right, cards),
            right >= 0.95 * cards if cards else None,
        )
    )
    for work, is_own in (("Own cards placed right", True), ("Other designs placed right", False)):
        chosen = [result for name, result in results.items() if name.startswith(_OWN) == is_own]
        right, cards = (int(sum(result[key] for result in chosen)) for key in ("right", "cards"))
        rows.append((work, "98%", share(right, cards), right >= 0.98 * cards if cards else None))
    unflagged = sum(result["wrong_without_flag"] for result in (real | results).values())
    rows.append(("Wrong without a flag", "none", f"{unflagged:.0f}", not unflagged))
    slowest = max(
        (result["seconds"] for result in results.values() if result["cards"] == DECK_SIZE), default=0
    )
    rows.append(
        (
            f"{DECK_SIZE} cards",
            "under 60 s",
            duration(slowest) if slowest else "-",
            slowest < 60 if slowest else None,
        )
    )
    return targets_table(rows)
