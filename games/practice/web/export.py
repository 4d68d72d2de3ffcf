"""Exports a profile's history as CSV, with formulas escaped."""

import sqlite3
from collections.abc import Iterator

from games.practice.web.attempts import CUT_OFF
from games.practice.web.modes import BESTS
from webapp.players.profiles import Profile
from webapp.players.results import sections_of
from webapp.services import Services
from webapp.spreadsheets import as_text, csv_lines
from webapp.storage import Database

BATCH = 2000


def attempts_csv(shared: Services, profile: Profile) -> Iterator[bytes]:
    boards = {row["board"]: row["name"] for row in shared.db.read("SELECT * FROM board_names")}
    boards |= {entry.id: entry.name for entry in shared.library.entries()}
    return csv_lines(
        "player,board,picture,card,colour,zone,time,mode,skill,found,seconds,misses,hints,rating_change",
        (
            (as_text(profile.name), as_text(boards.get(row[1], row[1])), as_text(row[2] or ""), *row[3:])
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
    return csv_lines(
        "player,time,section,kind,value,unit",
        (
            (as_text(profile.name), time, section, as_text(kind), value, units.get(section))
            for time, section, kind, value in shared.db.read(query, (profile.id,))
        ),
    )
