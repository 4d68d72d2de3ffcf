"""A finished scene: the drawing of a whole board, and every figure's place in it."""

from dataclasses import dataclass
from operator import attrgetter
from random import Random

from boards.art.emoji import definitions
from boards.art.figure import Figure
from boards.art.rendering import Drawing, Layer
from boards.generator.stage import Sprite, Stage
from boards.generator.themes import Theme


@dataclass(frozen=True)
class Density:
    """How crowded a board is. A denser one shows a wider world: `width` units, at `zoom` pixels each."""

    title: str
    summary: str
    width: int
    zoom: float
    crowding: float


DEFAULT_DENSITY = "normal"
DENSITIES = {
    "easy": Density("Easy", "Fewer, larger figures, for small children", 2040, 2400 / 2040, 0.4),
    "normal": Density("Normal", "Over a thousand illustrations", 2700, 2400 / 2700, 1.0),
    "packed": Density("Packed", "A larger board, with half as many again", 3450, 3000 / 3450, 2.2),
}


@dataclass(frozen=True)
class Scene:
    """A board's drawing and its sprites, from back to front."""

    drawing: Drawing
    sprites: tuple[Sprite, ...]


def build_scene(rng: Random, theme: Theme, density: Density) -> Scene:
    stage = Stage(rng, density.width, density.width * 2 // 3, theme.setting, density.crowding)
    theme.build(stage)
    depth = attrgetter("depth")
    standing = (sprite.placed for sprite in sorted(stage.sprites + stage.props, key=depth))
    drawing = drawing_of([*stage.backdrop, *standing], stage.width, stage.height)
    return Scene(drawing, tuple(sorted(stage.sprites, key=depth)))


def drawing_of(figures: list[Figure], width: float, height: float) -> Drawing:
    layers = tuple(
        Layer(round(figure.box.top - 4), round(figure.box.bottom + 4), figure.svg) for figure in figures
    )
    return Drawing(width, height, definitions("".join(layer.svg for layer in layers)), layers)
