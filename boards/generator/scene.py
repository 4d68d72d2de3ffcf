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
    """How crowded a board is. A denser one shows a wider world: `width` units, at `zoom` pixels each.

    A `little` one shows the theme's little scene, in which every named thing is a card.
    """

    title: str
    summary: str
    width: int
    zoom: float
    crowding: float = 0
    little: bool = False

    @property
    def card_zoom(self) -> float:
        """Return the pixels to a unit on a card. A little scene's things need less enlarging."""
        return 4.0 if self.little else 2.5 * self.zoom


DEFAULT_DENSITY = "normal"
DENSITIES = {
    "sparse": Density("Sparse", "Some 25 large things, for the youngest", 720, 1920 / 720, little=True),
    "light": Density("Light", "Some 70 things, none hidden", 1200, 2400 / 1200, little=True),
    "easy": Density("Easy", "Some 600 figures, for children", 2040, 2400 / 2040, 0.4),
    "normal": Density("Normal", "Over a thousand illustrations", 2700, 2400 / 2700, 1.0),
    "packed": Density("Packed", "A larger board, with half as many again", 3450, 3000 / 3450, 2.2),
}


@dataclass(frozen=True)
class Scene:
    """A board's drawing and its sprites, from back to front."""

    drawing: Drawing
    sprites: tuple[Sprite, ...]


def build_scene(rng: Random, theme: Theme, density: Density) -> Scene:
    # A little scene is taller, to make more of an upright phone.
    height = density.width * 3 // 4 if density.little else density.width * 2 // 3
    stage = Stage(rng, density.width, height, theme.setting, density.crowding)
    (theme.build_little if density.little else theme.build)(stage)
    depth = attrgetter("depth")
    standing = (sprite.placed for sprite in sorted(stage.sprites + stage.props, key=depth))
    drawing = drawing_of([*stage.backdrop, *standing], stage.width, stage.height)
    return Scene(drawing, tuple(sorted(stage.sprites, key=depth)))


def drawing_of(figures: list[Figure], width: float, height: float) -> Drawing:
    layers = tuple(
        Layer(round(figure.box.top - 4), round(figure.box.bottom + 4), figure.svg) for figure in figures
    )
    return Drawing(width, height, definitions("".join(layer.svg for layer in layers)), layers)
