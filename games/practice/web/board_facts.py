"""Stores what a history needs to know of each board, since a history outlives its boards."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import astuple, dataclass, field

from boards.generator import density_of
from boards.grid import Grid
from boards.pack import Pack
from common.errors import InputError
from webapp.resources import Resources


@dataclass(frozen=True)
class Facts:
    density: str | None = None
    """None unless the board was generated."""
    grid: Grid | None = None
    difficulties: Mapping[str, float | None] = field(default_factory=dict)
    """Each card's measured difficulty, by its id."""
    repeated: Collection[int] = ()
    """The cards whose picture is on the board more than once."""


def note(sql: sqlite3.Connection, board: str, pack: Pack, *, spare_density: str | None = None) -> None:
    """Record the name and the facts of a board that is being played, or of a new spare."""
    sql.execute("REPLACE INTO board_names VALUES (?, ?)", (board, pack.name))
    grid = grid_key(pack.grid)
    if not sql.execute("SELECT 1 FROM board_facts WHERE board = ? AND grid = ?", (board, grid)).fetchone():
        difficulties = json.dumps({card.id: card.difficulty for card in pack.cards})
        repeated = json.dumps([card.id for card in pack.cards if len(card.places) > 1])
        facts = board, spare_density or density(pack), grid, difficulties, repeated, bool(spare_density)
        sql.execute("REPLACE INTO board_facts VALUES (?, ?, ?, ?, ?, ?)", facts)


def density(pack: Pack) -> str | None:
    try:
        return density_of(pack)
    except InputError:  # A board whose drawing is damaged can still be played.
        return None


def grid_key(grid: Grid) -> str:
    return json.dumps(astuple(grid), separators=(",", ":"))


def facts_of(shared: Resources, boards: Iterable[str]) -> dict[str, Facts]:
    """Return each board's facts. Those that an earlier release did not store come from the library."""
    facts = {}
    for board in set(boards):
        query = "SELECT density, grid, difficulties, repeated FROM board_facts WHERE board = ?", (board,)
        if not (rows := shared.db.read(*query)):
            with suppress(InputError, sqlite3.OperationalError):  # The board is gone, or the disk is full.
                pack = shared.library.get(board)
                with shared.db.write() as sql:
                    note(sql, board, pack)
                rows = shared.db.read(*query)
        facts[board] = _facts(*rows[0]) if rows else Facts()
    return facts


def _facts(density: str | None, grid: str, difficulties: str, repeated: str) -> Facts:
    columns, rows, numbers = json.loads(grid)
    return Facts(density, Grid(columns, rows, tuple(numbers)), json.loads(difficulties), json.loads(repeated))
