"""Chooses the figures of a scene that would make fair cards, and cuts them out."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from boards.art.figure import Figure
from boards.difficulty import occluded_fraction
from boards.generator.scene import Density, Scene, drawing_of
from boards.generator.stage import CELL, Sprite
from boards.grid import Box, Grid
from boards.pack import Place
from vision.loading import Pixels

SHORTEST_SIDE, LONGEST_SIDE = 40, 150
MAX_OCCLUSION = 0.12
_MARGIN = 3
_SHEET_WIDTH = 900
_FIRST_BATCH, _LATER_BATCHES = 132, 12


@dataclass(frozen=True)
class Candidate:
    """A possible card.

    `picture` is RGBA and shows the part `view` of `figure`, and `truth` is where it was drawn.
    """

    name: str
    picture: Pixels
    truth: Place
    figure: Figure
    view: Box


def candidates(
    rng: Random, scene: Scene, fair: list[Sprite], board: Pixels, grid: Grid, density: Density
) -> Iterator[Candidate]:
    """Yield possible cards, ordered so that the first ones are varied and spread over the zones."""
    zoom, scale = board.shape[1] / scene.drawing.width, density.card_zoom
    waiting = _spread_out(rng, scene, grid, fair)
    batch = _FIRST_BATCH
    while waiting:
        for candidate in _cut_out(waiting[:batch], zoom, scale):
            sides = np.array(candidate.picture.shape[:2]) * candidate.truth.scale
            if (
                sides.min() >= SHORTEST_SIDE
                and occluded_fraction(board, candidate.picture, candidate.truth) <= MAX_OCCLUSION
            ):
                yield candidate
        waiting, batch = waiting[batch:], _LATER_BATCHES


def fair_sprites(scene: Scene, zoom: float) -> list[Sprite]:
    """Return the sprites that are named, of a good size, whole, little covered and unique."""
    holders = defaultdict(set)
    for index, sprite in enumerate(scene.sprites):
        for trait in sprite.figure.traits:
            holders[trait].add(index)
    covered = _covered_shares(scene)

    def is_fair(index: int, sprite: Sprite) -> bool:
        figure, (left, top, right, bottom) = sprite.figure, sprite.placed.box
        sides = (figure.width * zoom + 2, figure.height * zoom + 2)
        return (
            bool(figure.name)
            and min(sides) >= SHORTEST_SIDE
            and max(sides) <= LONGEST_SIDE
            and min(left, top, scene.drawing.width - right, scene.drawing.height - bottom) > _MARGIN
            and covered[index] <= MAX_OCCLUSION
            # A twin is any figure that shows all that this one shows, whatever its colours, size or extras.
            and set.intersection(*(holders[trait] for trait in figure.traits)) == {index}
        )

    return [sprite for index, sprite in enumerate(scene.sprites) if is_fair(index, sprite)]


def _covered_shares(scene: Scene) -> list[float]:
    """Estimate the fraction of each sprite that lies behind others, taking each as an ellipse."""
    nearest = np.zeros((int(scene.drawing.height) // CELL, int(scene.drawing.width) // CELL), np.uint16)
    areas = []
    for number, sprite in enumerate(scene.sprites, 1):
        left, top, right, bottom = (edge / CELL for edge in sprite.placed.box)
        across, down = sprite.figure.width / CELL, sprite.figure.height / CELL
        cv2.ellipse(
            nearest, (((left + right) / 2, (top + bottom) / 2), (across, down), sprite.angle), (number,), -1
        )
        window = nearest[max(int(top) - 1, 0) : int(bottom) + 2, max(int(left) - 1, 0) : int(right) + 2]
        areas.append(max(int(np.count_nonzero(window == number)), 1))
    seen = np.bincount(nearest.ravel(), minlength=len(areas) + 1)[1:]
    return [1 - int(visible) / area for visible, area in zip(seen, areas, strict=True)]


def _spread_out(rng: Random, scene: Scene, grid: Grid, sprites: list[Sprite]) -> list[Sprite]:
    """Order the sprites by taking one from each zone in turn, preferring the least used traits."""
    zones: dict[int, list[Sprite]] = defaultdict(list)
    for sprite in rng.sample(sprites, len(sprites)):
        left, top, right, bottom = sprite.placed.box
        centre = (left + right) / 2, (top + bottom) / 2
        zones[grid.zone_of(*centre, int(scene.drawing.width), int(scene.drawing.height))].append(sprite)
    dealt: list[Sprite] = []
    used: Counter[str] = Counter()
    while len(dealt) < len(sprites):
        for waiting in filter(None, zones.values()):
            # The root keeps common traits, such as being a person, from crowding out all else.
            freshest = min(
                waiting,
                key=lambda sprite: (
                    math.fsum(math.sqrt(used[trait]) for trait in sprite.figure.traits)
                    / len(sprite.figure.traits)
                ),
            )
            waiting.remove(freshest)
            used.update(freshest.figure.traits)
            dealt.append(freshest)
    return dealt


def _cut_out(sprites: Sequence[Sprite], zoom: float, scale: float) -> Iterator[Candidate]:
    """Render the sprites as card pictures. All are drawn on one sheet, which is far quicker."""
    sheet_width, pad = round(_SHEET_WIDTH * scale), round(_MARGIN * (scale + 1)) + 2
    cells, figures, x, y, row_height = [], [], 0, 0, 0
    for sprite in sprites:
        figure = sprite.figure
        width, height = round(figure.width * scale) + 2 * pad, round(figure.height * scale) + 2 * pad
        if x + width > sheet_width:
            x, y, row_height = 0, y + row_height, 0
        origin = round((x + pad) / scale - figure.box.left, 1), round((y + pad) / scale - figure.box.top, 1)
        figures.append(figure.at(*origin))
        cells.append((x, y, width, height, origin))
        x, row_height = x + width, max(row_height, height)
    sheet = drawing_of(figures, sheet_width / scale, (y + row_height) / scale).render(scale)
    for sprite, (x, y, width, height, origin) in zip(sprites, cells, strict=True):
        left, top, width, height = cv2.boundingRect(sheet[y : y + height, x : x + width, 3])
        left, top = max(x + left - _MARGIN, 0), max(y + top - _MARGIN, 0)
        picture = sheet[top : top + height + 2 * _MARGIN, left : left + width + 2 * _MARGIN].copy()
        west, north = left / scale - origin[0], top / scale - origin[1]
        view = Box(west, north, west + picture.shape[1] / scale, north + picture.shape[0] / scale)
        yield Candidate(
            sprite.figure.name, picture, _drawn_place(sprite, view, zoom, scale), sprite.figure, view
        )


def _drawn_place(sprite: Sprite, view: Box, zoom: float, scale: float) -> Place:
    cos, sin = math.cos(math.radians(sprite.angle)), math.sin(math.radians(sprite.angle))
    left, top, right, bottom = view
    corners = tuple(
        ((sprite.x + x * cos - y * sin) * zoom - 0.5, (sprite.y + x * sin + y * cos) * zoom - 0.5)
        for x, y in ((left, top), (right, top), (right, bottom), (left, bottom))
    )
    x, y = np.mean(corners, axis=0).tolist()
    return Place(x, y, corners, -sprite.angle, zoom / scale)
