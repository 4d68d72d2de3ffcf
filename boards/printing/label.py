"""What a printed pack's PDF says of itself, so that importing it restores what the pages cannot show."""

import json
from dataclasses import dataclass
from typing import Self

from boards.grid import Grid
from boards.pack import Pack
from boards.pack.fields import Field
from boards.pack.manifest import MAX_NAME_LENGTH
from vision.errors import InputError

_MAX_SIDE = 20_000


@dataclass(frozen=True)
class Label:
    name: str
    grid: Grid
    board_size: tuple[int, int]
    credits: tuple[str, ...]

    @classmethod
    def of(cls, pack: Pack) -> Self:
        return cls(pack.name, pack.grid, (pack.width, pack.height), pack.credits)

    def to_keywords(self) -> str:
        grid = [self.grid.columns, self.grid.rows, *self.grid.numbers]
        return json.dumps(
            {"zoomin": self.name, "grid": grid, "size": self.board_size, "credits": self.credits}
        )

    @classmethod
    def from_keywords(cls, keywords: str) -> Self | None:
        """None for any other PDF's keywords."""
        try:
            label = Field.parse(keywords.encode(errors="replace"), "the keywords")
            columns, rows, *numbers = (item.integer() for item in label["grid"].items(2))
            width, height = (int(item.number(1, _MAX_SIDE)) for item in label["size"].items(2, 2))
            credits = tuple(line.text() for line in label["credits"].items(0, 50))
            grid = Grid(columns, rows, tuple(numbers))
            return cls(label["zoomin"].text(MAX_NAME_LENGTH), grid, (width, height), credits)
        except InputError:
            return None
