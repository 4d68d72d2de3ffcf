"""Exports a profile's history as CSV, with formulas escaped."""

import csv
import functools
import io
import itertools
import sqlite3
from collections.abc import Iterator, Sequence

from games.practice.web.attempts import CUT_OFF
from games.practice.web.modes import BESTS
from webapp.players.profiles import Profile
from webapp.players.results import sections_of
from webapp.services import Services
from webapp.storage import Database

BATCH = 2000
FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def attempts_csv(shared: Services, profile: Profile) -> Iterator[bytes]:
    boards = {row["board"]: row["name"] for row in shared.db.read("SELECT * FROM board_names")}
    boards |= {entry.id: entry.name for entry in shared.library.entries()}
    return _csv(
        "player,board,picture,card,colour,zone,time,mode,skill,found,seconds,misses,hints,rating_change",
        (
            (_as_text(profile.name), _as_text(boards.get(row[1], row[1])), _as_text(row[2] or ""), *row[3:])
            for row in _attempts(shared.db, profile.id)
        ),
    )


def _attempts(db: Database, profile: int) -> Iterator[sqlite3.Row]:
    """Yield a profile's attempts, read in batches so that years of history are never in memory at once."""
    query = """SELECT id, board, name, card, colour, zone, time, mode, skill, found, ms / 1000.0,
        misses, hints, gain FROM attempts WHERE +profile = ? AND skill != ? AND id > ?
        ORDER BY id LIMIT ?"""
    last = 0
    while rows := db.read(query, (profile, CUT_OFF, last, BATCH)):
        yield from rows
        last = rows[-1]["id"]


def results_csv(shared: Services, profile: Profile) -> Iterator[bytes]:
    units = {key: section.unit for key, section in (sections_of(shared) | BESTS).items()}
    query = "SELECT time, section, kind, value FROM results WHERE profile = ? ORDER BY id"
    return _csv(
        "player,time,section,kind,value,unit",
        (
            (_as_text(profile.name), time, section, _as_text(kind), value, units.get(section))
            for time, section, kind, value in shared.db.read(query, (profile.id,))
        ),
    )


def _csv(header: str, rows: Iterator[Sequence[object]]) -> Iterator[bytes]:
    yield f"{header}\r\n".encode("utf-8-sig")  # Without the byte order mark, Excel misreads "Zoë".
    while batch := list(itertools.islice(rows, BATCH)):
        csv.writer(text := io.StringIO()).writerows(batch)
        yield text.getvalue().encode()


@functools.lru_cache(maxsize=1024)
def _as_text(cell: str) -> str:
    """Escape a formula with an apostrophe.

    Some spreadsheets split cells at semicolons, so each part is escaped.
    """
    guarded = ("'" + part if part.lstrip().startswith(FORMULA_SIGNS) else part for part in cell.split(";"))
    return ";".join(guarded)
