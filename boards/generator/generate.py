"""Generates a pack from a seed: draws the scene, lets the matcher locate the cards, and grades them."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from boards.art.emoji import CREDIT
from boards.difficulty import DECK_SIZE, DifficultyMeter, deal_colours
from boards.generator.candidates import Candidate, candidates, fair_sprites
from boards.generator.redrawing import SCENE_FILE, scene_file
from boards.generator.scene import DEFAULT_DENSITY, DENSITIES, Density, Scene, build_scene
from boards.generator.stage import Sprite
from boards.generator.themes import DEFAULT_THEME, THEMES, Theme
from boards.grid import Grid
from boards.pack import Card, Pack, Picture, Place
from boards.progress import Progress, silent
from boards.review import Review
from common.errors import InputError
from vision.cores import on_all_cores
from vision.loading import Pixels

if TYPE_CHECKING:
    from vision.matching import Matcher

_GRID = Grid(6, 4)
_AGREEMENT_PIXELS = 3
# Some fair figures turn out to be covered, or too like another. A scene with too few is built again.
_ENOUGH_FOR_A_DECK, _ENOUGH_WHEN_LITTLE, _MOST_ATTEMPTS = 175, 22, 8


class DrawnBoard(NamedTuple):
    """A rendered board, before its cards have been located."""

    pixels: Pixels
    candidates: Iterator[Candidate]
    scene: Scene


def draw_board(
    seed: int = 0,
    theme: str = DEFAULT_THEME,
    density: str = DEFAULT_DENSITY,
    progress: Progress | None = None,
) -> DrawnBoard:
    for kind, name, known in (("theme", theme, THEMES), ("density", density, DENSITIES)):
        if name not in known:
            raise InputError(f"there is no {kind} {name[:40]!r}: choose from {', '.join(known)}")
    report, rng = progress or silent, Random(f"{theme} {density} {seed}")
    report(0, "Building the scene")
    scene, fair = playable_scene(rng, THEMES[theme], DENSITIES[density])
    report(0.15, "Drawing the board")
    drawn = scene.drawing.render(
        DENSITIES[density].zoom, lambda done: report(0.15 + 0.25 * done, "Drawing the board")
    )
    pixels = np.ascontiguousarray(drawn[..., :3])
    return DrawnBoard(pixels, candidates(rng, scene, fair, pixels, _GRID, DENSITIES[density]), scene)


def playable_scene(rng: Random, theme: Theme, density: Density) -> tuple[Scene, list[Sprite]]:
    """Return a scene, and the figures in it that may become cards."""
    for _ in range(_MOST_ATTEMPTS):
        scene = build_scene(rng, theme, density)
        if density.little:
            fair = [sprite for sprite in scene.sprites if sprite.figure.name]
        else:
            fair = fair_sprites(scene, density.zoom)
        if len(fair) >= (_ENOUGH_WHEN_LITTLE if density.little else _ENOUGH_FOR_A_DECK):
            break
    return scene, fair


def generate_pack(
    seed: int = 0,
    theme: str = DEFAULT_THEME,
    density: str = DEFAULT_DENSITY,
    progress: Progress | None = None,
) -> Pack:
    """Generate a board with its cards. The same arguments give the same pack."""
    report = progress or silent
    drawn = draw_board(seed, theme, density, report)
    located = _locate(drawn, report)
    # Ids must not give away zones, which the candidates are dealt by.
    Random(seed).shuffle(located)
    report(0.9, "Grading the cards")
    meter, (height, width) = DifficultyMeter(drawn.pixels), drawn.pixels.shape[:2]
    with ThreadPoolExecutor(2) as pool:
        encoded = pool.map(Picture.from_pixels, [drawn.pixels, *(found.picture for found, _ in located)])
        difficulties = list(pool.map(lambda pair: meter.measure(pair[0].picture, [pair[1]]).overall, located))
    board, *pictures = encoded
    graded = zip(located, pictures, difficulties, deal_colours(difficulties), strict=True)
    cards = tuple(
        Card(
            number,
            picture,
            colour,
            _GRID.zone_of(place.x, place.y, width, height),
            (place,),
            kind,
            difficulty,
            found.name,
        )
        for number, ((found, place), picture, difficulty, (colour, kind)) in enumerate(graded, 1)
    )
    figures = (
        (picture, found.figure.svg, found.view) for picture, (found, _) in zip(pictures, located, strict=True)
    )
    extras = {SCENE_FILE: scene_file(drawn.scene.drawing, board, figures)}
    report(1, "Done")
    level = "" if density == DEFAULT_DENSITY else f" ({density})"
    pack = Pack(f"{THEMES[theme].title} {seed}{level}", board, _GRID, cards, (CREDIT,), extras)
    if len(cards) == DECK_SIZE or DENSITIES[density].little:
        return pack
    note = (
        f"The deck has {len(cards)} cards, not {DECK_SIZE}: no more figures of this board are one of a kind."
    )
    return Review(notes=(note,)).attached_to(pack)


def _matcher_for(board: Pixels) -> "Matcher":
    # Imported late: the matcher takes a second to load, and listing themes or packs does not need it.
    from vision.matching import Matcher

    return Matcher(board)


def _locate(drawn: DrawnBoard, report: Progress) -> list[tuple[Candidate, Place]]:
    """Return the candidates that the matcher, with no hint, finds exactly once and where they were drawn."""
    report(0.4, "Cutting out the cards")
    with ThreadPoolExecutor(1) as background:
        preparing = background.submit(_matcher_for, drawn.pixels)
        batch = list(islice(drawn.candidates, DECK_SIZE))
    matcher = preparing.result()
    confirmed: list[Place] = []

    def place_of(candidate: Candidate) -> Place | None:
        matches, truth = matcher.find_all(candidate.picture, look_alikes=True), candidate.truth
        if (
            len(matches) != 1
            or math.hypot(matches[0].x - truth.x, matches[0].y - truth.y) > _AGREEMENT_PIXELS
        ):
            return None
        confirmed.append(place := Place.from_match(matches[0]))
        report(0.55 + 0.35 * len(confirmed) / DECK_SIZE, "Locating the cards")
        return place

    located: list[tuple[Candidate, Place]] = []
    while batch:
        places = on_all_cores(place_of, batch)
        located += [(candidate, place) for candidate, place in zip(batch, places, strict=True) if place]
        batch = list(islice(drawn.candidates, DECK_SIZE - len(located)))
    return located
