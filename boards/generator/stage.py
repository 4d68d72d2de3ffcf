"""The scene while it is being built: painted ground, figures standing on it, and the room that is left."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from boards.art import cast
from boards.art.emoji import emoji
from boards.art.figure import Figure, Maker, Point, oval
from boards.art.people import People
from boards.generator.land import Curve, Plot
from boards.grid import Box

CELL = 4
_SMALL = 42
_FEW_CELLS = 10_000
_TRIES_FOR_A_FIGURE = 30
_MAX_MISFITS = 7

Outline = Sequence[Point]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Sprite:
    """A figure in its place. `angle` is clockwise about its feet; a greater `depth` is nearer."""

    figure: Figure
    x: float
    y: float
    angle: float
    depth: float

    @cached_property
    def placed(self) -> Figure:
        return (self.figure.turned(self.angle) if self.angle else self.figure).at(self.x, self.y)


@dataclass(frozen=True)
class Setting:
    """A theme's colours and figures, so that one district can be drawn on a lawn, in snow or on the moon."""

    lawn: str
    soil: str
    paving: str
    people: People
    tree: Maker
    wild_tree: Maker
    plant: Maker
    animal: Maker
    house: Maker
    animal_share: float = 0.2


class Stage:
    """Places figures on a board. `crowding` scales how much they may overlap, and 0 keeps them apart."""

    def __init__(self, rng: Random, width: int, height: int, setting: Setting, crowding: float) -> None:
        self.rng, self.width, self.height, self.setting = rng, width, height, setting
        self.sprites: list[Sprite] = []
        self.props: list[Sprite] = []
        self._crowding = crowding
        self._seen: set[frozenset[str]] = set()
        self._not_yet_lost = rng.sample(cast.LOST_THINGS, len(cast.LOST_THINGS))
        self._ground: list[Figure] = []
        self._shadows: list[Figure] = []
        shape = (height // CELL + 1, width // CELL + 1)
        self._taken: Mask = np.zeros(shape, bool)
        self._no_standing: Mask = np.zeros(shape, bool)
        self._no_scatter: Mask = np.zeros(shape, bool)

    @property
    def backdrop(self) -> list[Figure]:
        return self._ground + self._shadows

    def band(self, top: Curve | float, bottom: Curve | float) -> Plot:
        return Plot.across(self.width, Curve(0) + top, Curve(0) + bottom)

    def paint(self, *figures: Figure) -> None:
        self._ground += figures

    def add_prop(self, figure: Figure, depth: float) -> None:
        """Add a fixed object, such as a fence, that figures may stand in front of or behind."""
        self.props.append(Sprite(figure, 0, 0, 0, depth))

    def reserve(self, outline: Outline) -> None:
        """Mark an area as taken, so that no figure is placed in it."""
        self._taken |= self.mask(outline)

    def forbid_scatter(self, outline: Outline) -> None:
        """Stop `scatter` from placing anything in an area, standing or afloat."""
        self._no_scatter |= self.mask(outline)

    def forbid_standing(self, outline: Outline) -> None:
        """Stop `scatter` from placing standing figures in an area."""
        self._no_standing |= self.mask(outline)

    def spots(self, where: Plot | Outline, spacing: float) -> list[Point]:
        """Return points on a jittered grid over an area, for the texture of a ground."""
        mask, rng = self.mask(where), self.rng
        rows, columns = np.nonzero(mask)
        if not len(rows):
            return []
        strewn = (
            (x + rng.uniform(0, spacing * 0.8), y + rng.uniform(0, spacing * 0.6))
            for y in np.arange(rows.min() * CELL, rows.max() * CELL, spacing * 0.75).tolist()
            for x in np.arange(columns.min() * CELL, columns.max() * CELL, spacing).tolist()
        )
        return [(x, y) for x, y in strewn if self._is_set(mask, x, y)]

    def put(
        self,
        figure: Figure,
        spot: Point,
        angle: float = 0,
        *,
        depth: float | None = None,
        shadow: bool = True,
    ) -> None:
        x, y = spot
        self._seen.add(figure.traits)
        self.sprites.append(Sprite(figure, x, y, angle, y if depth is None else depth))
        if shadow:
            half = min(figure.width * 0.42, figure.height * 0.75)
            self._shadows.append(oval(x + 2, y - 1, half, min(3 + half / 7, 11), "#20184022", "none"))
        taken, body = self._footprint(_tilted(figure, angle), x, y)
        taken |= body

    def put_if_free(self, figure: Figure, spot: Point, angle: float = 0, *, shadow: bool = True) -> None:
        """Put the figure there unless the place is largely taken."""
        if self._overlap(figure.box, *spot) < 0.25:
            self.put(figure, spot, angle, shadow=shadow)

    def scatter(
        self,
        where: Plot | Outline,
        make: Maker,
        count: float = 10_000,
        *,
        overlap: float = 0.05,
        tilt: float = 7,
        afloat: bool = False,
    ) -> None:
        """Add `count` figures, or as many as fit. What is `afloat` has no shadow and needs no dry ground."""
        rng = self.rng
        allowed = self.mask(where) & ~(self._no_scatter if afloat else self._no_scatter | self._no_standing)
        cells, misfits = np.flatnonzero(allowed & ~self._taken), 0
        while count >= 0.5 and misfits < _MAX_MISFITS:
            # In a wide area one figure takes few of the cells, and sifting them is the slow part.
            if misfits or len(cells) < _FEW_CELLS or len(self.sprites) % 16 == 0:
                cells = cells[~self._taken.ravel()[cells]]
            figure = self._unseen_figure(make).scaled(rng.uniform(0.92, 1.1))
            figure = figure.flipped() if rng.random() < 0.5 else figure
            angle = rng.uniform(-tilt, tilt)
            spot = self._find_spot(_tilted(figure, angle), cells, allowed, overlap * self._crowding)
            if spot is None:
                misfits += 1
                continue
            self.put(figure, spot, angle, shadow=not afloat)
            count, misfits = count - 1, max(misfits - 1, 0)

    def line_up(
        self,
        row: tuple[Curve, float, float],
        figures: Iterable[Figure],
        gap: tuple[float, float] = (2, 10),
        *,
        heading_right: bool = False,
        upright: bool = False,
        shadow: bool = True,
    ) -> None:
        """Stand figures along a curve, the first at the head, until they or the curve run out."""
        curve, first, last = row
        used = 0.0
        for figure in figures:
            if used + figure.width > last - first:
                return
            ahead = used - figure.box.left
            x = last - ahead if heading_right else first + ahead
            angle = 0 if upright else curve.angle(x)
            self.put_if_free(
                figure.flipped() if heading_right else figure, (x, curve(x)), angle, shadow=shadow
            )
            used += figure.width + self.rng.uniform(*gap)

    def lost_thing(self, rng: Random) -> Figure:
        """Return an odd object that is not on the board yet, or a plant once all have been used."""
        if not self._not_yet_lost:
            return self.setting.plant(rng)
        return emoji(self._not_yet_lost.pop(), rng.uniform(47, 58))

    def is_dry(self, spot: Point, reach: float) -> bool:
        """Return whether there is no water at the spot, nor within `reach` to its left or right."""
        x, y = spot
        return not any(
            self._is_set(self._no_standing, x + reach * share, y) for share in (-1, -0.5, 0, 0.5, 1)
        )

    def stream(self, make: Maker) -> Iterable[Figure]:
        while True:
            yield self._unseen_figure(make)

    def _unseen_figure(self, make: Maker) -> Figure:
        """Make a figure, preferring one that is not on the board yet. Only a unique one can be a card."""
        figure = make(self.rng)
        for _ in range(2):
            if figure.name and figure.height > _SMALL and figure.traits in self._seen:
                figure = make(self.rng)
        return figure

    def _find_spot(self, box: Box, cells: NDArray[np.intp], allowed: Mask, overlap: float) -> Point | None:
        for _ in range(_TRIES_FOR_A_FIGURE if len(cells) else 0):
            row, column = divmod(int(cells[self.rng.randrange(len(cells))]), allowed.shape[1])
            x, y = column * CELL, row * CELL + min(-box.top / 2, 24)
            on_board = x + box.left > 0 and x + box.right < self.width and y + box.top > 0
            if on_board and self._is_set(allowed, x, y) and self._overlap(box, x, y) <= overlap:
                return x, y
        return None

    def _is_set(self, mask: Mask, x: float, y: float) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and bool(mask[int(y / CELL), int(x / CELL)])

    def _overlap(self, box: Box, x: float, y: float) -> float:
        taken, body = self._footprint(box, x, y)
        return int(np.count_nonzero(taken & body)) / max(int(np.count_nonzero(body)), 1)

    def _footprint(self, box: Box, x: float, y: float) -> tuple[Mask, Mask]:
        """Return a view of the taken cells under a figure, and the figure's rough mask of the same size."""
        left, top = round((x + box.left) / CELL), round((y + box.top) / CELL)
        body = _rounded_box(
            round((box.bottom - box.top) / CELL) + 1, round((box.right - box.left) / CELL) + 1
        )
        body = body[max(-top, 0) :, max(-left, 0) :]
        taken = self._taken[max(top, 0) :, max(left, 0) :][: body.shape[0], : body.shape[1]]
        return taken, body[: taken.shape[0], : taken.shape[1]]

    def mask(self, where: Plot | Outline) -> Mask:
        """Return the cells of an area."""
        outline = where.outline(step=50) if isinstance(where, Plot) else where
        canvas = np.zeros(self._taken.shape, np.uint8)
        cv2.fillPoly(canvas, [np.round(np.array(outline) / CELL).astype(np.int32)], (1,))
        return canvas.astype(bool)


def _tilted(figure: Figure, angle: float) -> Box:
    """Return the figure's box at an angle. A slight tilt is ignored, as it would only widen the box."""
    return figure.turned(angle).box if abs(angle) > 20 else figure.box


@cache
def _rounded_box(rows: int, columns: int) -> Mask:
    down, across = np.abs(np.linspace(-1, 1, rows))[:, None], np.abs(np.linspace(-1, 1, columns))
    return np.asarray(down**2.2 + across**2.2 <= 1)
