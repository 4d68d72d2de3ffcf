"""Reads a player's searches for cards that they had never seen, which are all that progress is judged by."""

import json
import math
from dataclasses import dataclass

from boards.grid import Grid
from games.practice.rules.options import SEARCH
from games.practice.web.attempts import CUT_OFF
from games.practice.web.board_facts import facts_of
from webapp.resources import Resources

MOST = 1500
"""A longer history is sampled evenly, which keeps years of practice quick to sum up."""
SHORTEST_MS = 100

# Solo Zoom-in! stores a card again for each turn that it waits in the series. Only the first is a new search.
_CHOSEN = """SELECT * FROM attempts AS this WHERE id IN (SELECT value FROM json_each(?)) AND NOT EXISTS (
    SELECT 1 FROM attempts INDEXED BY attempts_by_card
    WHERE profile = this.profile AND board = this.board AND card = this.card AND id < this.id
) ORDER BY id"""


@dataclass(frozen=True)
class FirstSearch:
    number: int
    """Its place among the player's searches, from 1."""
    day: str
    game: str
    mode: str
    board: str
    density: str | None
    grid: Grid | None
    zone: int
    colour: str
    difficulty: float | None
    found: bool
    """Whether it was found without a hint. If not, finding it would have taken longer than `ms`."""
    ms: int


def first_searches(shared: Resources, profile: int, since: str = "") -> list[FirstSearch]:
    """Return a player's first searches from this day on, oldest first.

    A card with several copies is left out: finding one of them, or the last, is another task.
    """
    query = "SELECT id FROM attempts WHERE profile = ? AND skill IN (?, ?) AND day >= ?"
    ids = sorted(row[0] for row in shared.db.read(query, (profile, SEARCH, CUT_OFF, since)))
    numbers = dict(list(zip(ids, range(1, len(ids) + 1), strict=True))[:: -(math.ceil(len(ids) / MOST) or 1)])
    rows = shared.db.read(_CHOSEN, (json.dumps(list(numbers)),))
    facts = facts_of(shared, (row["board"] for row in rows))
    return [
        FirstSearch(
            number=numbers[row["id"]],
            **{column: row[column] for column in ("day", "game", "mode", "board", "zone", "colour")},
            density=facts[row["board"]].density,
            grid=facts[row["board"]].grid,
            difficulty=facts[row["board"]].difficulties.get(str(row["card"])),
            found=row["found"] and not row["hints"],
            # Where there is no clock, the limit is the time of the first hint.
            ms=max(SHORTEST_MS, min(row["ms"], row["limit_ms"]) if row["hints"] else row["ms"]),
        )
        for row in rows
        if row["card"] not in facts[row["board"]].repeated
    ]
