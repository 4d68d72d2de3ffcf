"""The cheat grid: a board cut into equal, numbered zones."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

from common.errors import InputError

MAX_SIDE = 100

# Each numbering is the order in which it visits the cells, as a sort key of (column, row).
NUMBERINGS: dict[str, Callable[[int, int], tuple[int, int]]] = {
    "rows": lambda column, row: (row, column),
    "columns": lambda column, row: (column, row),
    "snake": lambda column, row: (row, -column if row % 2 else column),
    "column-snake": lambda column, row: (column, -row if column % 2 else row),
    "rows-from-bottom": lambda column, row: (-row, column),
    "rows-from-right": lambda column, row: (row, -column),
}


class Box(NamedTuple):
    """A rectangle, by its edges."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Grid:
    """Columns and rows of zones. `numbers` holds the zones' numbers row by row, and by default counts from 1.

    >>> Grid.parse("6x4").zone_of(450, 150, width=600, height=400)
    11
    >>> Grid.parse("3x2", numbering="snake").numbers
    (1, 2, 3, 6, 5, 4)
    """

    columns: int = 6
    rows: int = 4
    numbers: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if not (1 <= self.columns <= MAX_SIDE and 1 <= self.rows <= MAX_SIDE):
            raise InputError(f"the grid {self} needs 1 to {MAX_SIDE} columns and 1 to {MAX_SIDE} rows")
        count = self.columns * self.rows
        if not self.numbers:
            object.__setattr__(self, "numbers", tuple(range(1, count + 1)))
        if len(self.numbers) != count or len(set(self.numbers)) != count:
            raise InputError(f"the grid {self} needs {count} different zone numbers")

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"

    @classmethod
    def parse(cls, text: str, numbering: str = "rows") -> Self:
        """Read "6x4". `numbering` is a name in NUMBERINGS, or every number row by row: "4,5,6,1,2,3"."""
        size = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*[xX×]\s*(-?[0-9]{1,9})\s*", text)
        if not size:
            raise InputError(f"the grid {text[:40]!r} is not columns x rows, such as 6x4")
        plain = cls(int(size[1]), int(size[2]))
        return cls(plain.columns, plain.rows, plain._numbered(numbering))

    def _numbered(self, numbering: str) -> tuple[int, ...]:
        if order := NUMBERINGS.get(numbering):
            cells = [(column, row) for row in range(self.rows) for column in range(self.columns)]
            visits = {cell: turn for turn, cell in enumerate(sorted(cells, key=lambda c: order(*c)), 1)}
            return tuple(visits[cell] for cell in cells)
        words = numbering.replace(",", " ").split()
        if not words or not all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
            names = ", ".join(NUMBERINGS)
            raise InputError(
                f"the numbering {numbering[:40]!r} is neither a list of numbers nor one of {names}"
            )
        return tuple(map(int, words))

    def zone_of(self, x: float, y: float, width: int, height: int) -> int:
        """Return the zone that holds a board pixel, or the nearest zone for a point off the board."""
        # Pixel centres are whole numbers, so the board starts at -0.5.
        column = min(max(int((x + 0.5) * self.columns / width), 0), self.columns - 1)
        row = min(max(int((y + 0.5) * self.rows / height), 0), self.rows - 1)
        return self.numbers[row * self.columns + column]

    def boxes(self, width: float, height: float) -> dict[int, Box]:
        """Return every zone's box by its number, row by row, measured from the board's top-left edge."""
        across, down = width / self.columns, height / self.rows
        cells = (divmod(index, self.columns) for index in range(len(self.numbers)))
        return {
            number: Box(column * across, row * down, (column + 1) * across, (row + 1) * down)
            for number, (row, column) in zip(self.numbers, cells, strict=True)
        }
