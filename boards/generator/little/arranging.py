"""Stands the things of a little scene in their habitats, evenly spread and never touching."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from boards.art.figure import Figure, Maker, Point
from boards.generator.land import Plot
from boards.generator.little.things import answers_to, thing
from boards.generator.stage import CELL, Outline, Stage

SMALLEST_STAGE = 720
_GAP, _AMPLE_GAP = 4, 34
_SPOTS_TRIED, _STEP, _ROUNDS, _REDRAWS = 500, 16, 4, 6

Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Habitat:
    """An area, and the things that belong in it: `count` of `names` on the smallest stage, more on a larger.

    `extras` makes further figures once the names run out. What flies is wholly inside the area;
    what stands or floats has only its foot there.
    """

    where: Plot | Outline
    count: float
    names: str = ""
    extras: Maker | None = None
    motion: Literal["stands", "floats", "flies", "drives"] = "stands"


@dataclass
class _Resident:
    figure: Figure
    habitat: int
    spot: Point = (0, 0)


def arrange(stage: Stage, *habitats: Habitat) -> None:
    """Put each habitat's things on the stage, as far as there is room."""
    _Arrangement(stage, habitats).fill()


class _Arrangement:
    def __init__(self, stage: Stage, habitats: tuple[Habitat, ...]) -> None:
        self._stage, self._habitats = stage, habitats
        self._random = np.random.default_rng(stage.rng.getrandbits(32))
        self._masks = [stage.mask(habitat.where) for habitat in habitats]
        self._cells = [np.argwhere(mask)[:, ::-1] * float(CELL) for mask in self._masks]
        self._makers = [self._makers_of(habitat) for habitat in habitats]
        self._placed: list[_Resident] = []

    def fill(self) -> None:
        for _ in range(_ROUNDS):
            # The largest go first, while there is most room.
            for resident in sorted(self._newcomers(), key=lambda new: -new.figure.width * new.figure.height):
                cells = self._cells[resident.habitat]
                spots = cells[self._random.integers(len(cells), size=_SPOTS_TRIED)]
                fitting = spots[self._room(resident, spots) >= _GAP]
                if len(fitting):
                    resident.spot = tuple(fitting[0].tolist())
                    self._placed.append(resident)
            for resident in self._placed * 2:
                self._spread(resident)
        for resident in self._placed:
            stands = self._habitats[resident.habitat].motion in ("stands", "drives")
            self._stage.put(resident.figure, resident.spot, shadow=stands)

    def _makers_of(self, habitat: Habitat) -> Iterator[Maker]:
        names = habitat.names.split(", ") if habitat.names else []
        named = map(thing, self._stage.rng.sample(names, len(names)))
        return chain(named, repeat(habitat.extras, 200)) if habitat.extras else named

    def _newcomers(self) -> list[_Resident]:
        """Draw the figures that the habitats still lack."""
        new: list[_Resident] = []
        for index, habitat in enumerate(self._habitats):
            wanted = round(habitat.count * (self._stage.width / SMALLEST_STAGE) ** 2)
            wanted -= sum(resident.habitat == index for resident in self._placed)
            while wanted > 0 and (make := next(self._makers[index], None)):
                if figure := self._distinct(make, [resident.figure for resident in self._placed + new]):
                    # Figures are drawn facing left, and a road's traffic keeps to one direction.
                    turned = habitat.motion != "drives" and self._stage.rng.random() < 0.5
                    new.append(_Resident(figure.flipped() if turned else figure, index))
                    wanted -= 1
        return new

    def _distinct(self, make: Maker, others: list[Figure]) -> Figure | None:
        """Make a figure whose name fits no other, and which fits no other's name."""
        for _ in range(_REDRAWS):
            figure = make(self._stage.rng)
            if not any(answers_to(figure, other.name) or answers_to(other, figure.name) for other in others):
                return figure
        return None

    def _spread(self, resident: _Resident) -> None:
        """Move a figure a step towards the middle of the room round it."""
        steps = np.vstack([(0, 0), self._random.integers(-_STEP, _STEP + 1, (60, 2))])
        spots = resident.spot + steps.astype(float)
        resident.spot = tuple(spots[np.argmax(self._room(resident, spots).clip(max=_AMPLE_GAP))].tolist())

    def _room(self, resident: _Resident, spots: Floats) -> Floats:
        """Return, for each spot, the gap to the nearest figure or edge, or -1 outside the habitat."""
        left, top, right, bottom = (np.tile(spots, 2) + resident.figure.box).T
        edges = (left, top, self._stage.width - right, self._stage.height - bottom)
        room: Floats = 1.5 * np.min(edges, axis=0) - _GAP
        boxes = [np.add(other.figure.box, other.spot * 2) for other in self._placed if other is not resident]
        if boxes:
            west, north, east, south = np.array(boxes).T[..., None]
            gaps = np.maximum.reduce([west - right, north - bottom, left - east, top - south])
            room = np.minimum(room, gaps.min(axis=0))
        mask, inset = self._masks[resident.habitat], resident.figure.width * 0.15
        flies = self._habitats[resident.habitat].motion == "flies"
        for x in (left + inset, right - inset):
            for y in (top, bottom) if flies else (spots[:, 1],):
                rows, columns = ((at // CELL).astype(int) for at in (y, x))
                room[~mask[rows.clip(0, mask.shape[0] - 1), columns.clip(0, mask.shape[1] - 1)]] = -1
        return room
