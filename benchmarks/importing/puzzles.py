"""How many of a puzzle's targets become cards in the right place."""

import math
import tempfile
import time
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.importing.pages import (
    REAL_PAGES,
    STYLES,
    Page,
    laid_out,
    loose_puzzle,
    photographed,
    real_page,
)
from benchmarks.importing.tables import TABLES
from boards.from_picture import pack_from_picture
from boards.importing.importer import import_game
from boards.pack import Pack
from boards.review import Review
from common.errors import InputError

REAL, FOLDERS = "Real pages", "Folders of targets"
REAL_SHOT, LAID_OUT, LAID_OUT_SHOT = (
    "Real pages, as photographed",
    "Composites",
    "Composites, as photographed",
)


@dataclass(frozen=True)
class Score:
    """`targets` counts those that are labelled. `extra` is what was taken for a target beyond the key's."""

    targets: int = 0
    right: int = 0
    wrong_with_flag: int = 0
    wrong_without_flag: int = 0
    extra: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(*map(sum, zip(astuple(self), astuple(other), strict=True)))


def score(page: Page, pack: Pack | None) -> Score:
    """Count each label once. A target without a label excuses one card that is on none."""
    points = [point for point in page.truth.values() if point]
    if pack is None or pack.puzzle is None:
        return Score(len(points))
    review, left, astray = Review.of(pack), list(points), []
    for card in sorted(pack.cards, key=lambda card: card.id in review.doubts):
        gaps = [math.dist((card.places[0].x, card.places[0].y), point) for point in left]
        if gaps and min(gaps) < page.tolerance:
            del left[gaps.index(min(gaps))]
        else:
            astray.append(card.id in review.doubts)
    astray = astray[len(page.truth) - len(points) :]
    extra = max(len(pack.cards) + len(review.unplaced) - len(page.truth), 0)
    return Score(len(points), len(points) - len(left), astray.count(True), astray.count(False), extra)


def read(page: Page) -> Pack | None:
    with tempfile.TemporaryDirectory() as folder:
        Image.fromarray(page.pixels).save(file := Path(folder, "page.jpg"), quality=92)
        try:
            return pack_from_picture(file)
        except InputError:
            return None


def pages(data: Path, seed: int, styles: int) -> Iterator[tuple[str, str, Page]]:
    """Yield each page with its kind and name. Every puzzle is laid out in so many `styles`."""
    tables, kinds = list(TABLES), list(STYLES)
    for number, name in enumerate(REAL_PAGES, seed):
        yield REAL, name, (page := real_page(data, name))
        for turn in range(styles):
            rng = np.random.default_rng((number, turn))
            yield REAL_SHOT, name, photographed(page, tables[(number + 3 * turn) % len(tables)], rng)
    for number, folder in enumerate(_puzzles(data), seed):
        for turn in range(styles):
            style, rng = kinds[(number + 3 * turn) % len(kinds)], np.random.default_rng((number, turn))
            yield (
                LAID_OUT,
                f"{folder.name}, {style}",
                (page := laid_out(*loose_puzzle(folder), STYLES[style], rng)),
            )
            table = tables[(number + turn) % len(tables)]
            yield LAID_OUT_SHOT, f"{folder.name}, {style}", photographed(page, table, rng)


def measure(data: Path, seed: int, *, full: bool) -> tuple[dict[str, Score], float]:
    """Return the score of each kind of input, and the longest time that a page took."""
    scores, slowest = dict.fromkeys((REAL, FOLDERS), Score()), 0.0
    for folder in _puzzles(data)[: None if full else 2]:
        pack = import_game(folder / "scene.jpg", [folder / "targets"], crop=False)
        scores[FOLDERS] += score(loose_puzzle(folder)[0], pack)
    for kind, _, page in pages(data, seed, styles=3 if full else 0):
        started = time.perf_counter()
        scores[kind] = scores.get(kind, Score()) + score(page, read(page))
        slowest = max(slowest, time.perf_counter() - started)
    return scores, slowest


def _puzzles(data: Path) -> list[Path]:
    return sorted(folder for folder in (data / "puzzles").iterdir() if folder.is_dir())
