"""Metadata in a printed pack's PDF, from which an import restores its name, grid, size and credits."""

import json
from dataclasses import dataclass
from typing import Self

from boards.grid import Grid
from boards.pack import Pack
from boards.pack.manifest import MAX_NAME_LENGTH, MAX_NUMBER
from common.errors import InputError
from common.fields import Fields

_MAX_SIDE = 20_000
_SHEET_PIXELS_PER_MM = 8


@dataclass(frozen=True)
class Label:
    name: str
    grid: Grid
    board_size: tuple[int, int]
    credits: tuple[str, ...]

    @classmethod
    def of(cls, pack: Pack) -> Self:
        return cls(pack.name, pack.grid, (pack.width, pack.height), pack.credits)

    @classmethod
    def of_sheet(cls, pack: Pack, paper: tuple[float, float]) -> Self:
        """Return the label of a pack's worksheet, whose whole page becomes the board when it is read back."""
        width, height = (round(side * _SHEET_PIXELS_PER_MM) for side in paper)
        return cls(f"{pack.name} worksheet"[:MAX_NAME_LENGTH], Grid(), (width, height), pack.credits)

    def to_keywords(self) -> str:
        grid = [self.grid.columns, self.grid.rows, *self.grid.numbers]
        return json.dumps(
            {"zoomin": self.name, "grid": grid, "size": self.board_size, "credits": self.credits}
        )

    @classmethod
    def from_keywords(cls, keywords: str) -> Self | None:
        """Parse a PDF's keywords. Returns None if zoomin did not write them."""
        try:
            label = Fields.parse(keywords.encode(errors="replace"), "the keywords", InputError)
            columns, rows, *numbers = label.integers("grid", MAX_NUMBER, least=2)
            width, height = map(int, label.numbers("size", 2, 1, _MAX_SIDE))
            credits = label.texts("credits", 50)
            grid = Grid(columns, rows, tuple(numbers))
            return cls(label.text("zoomin", MAX_NAME_LENGTH, least=0), grid, (width, height), credits)
        except InputError:
            return None
