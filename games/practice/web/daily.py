"""Makes the daily board. It depends only on the date, so every zoomin makes the same one."""

import hashlib
import os
import threading
from dataclasses import replace
from datetime import date, timedelta

from boards.generator import THEMES, generate_pack
from boards.pack import Card, Pack
from boards.pack.manifest import MANIFEST
from webapp.inputs import Json
from webapp.jobs import Job
from webapp.players import moments
from webapp.resources import Resources
from webapp.storage import Database

CARDS = 10
KEPT_DAYS = 7
LONG_AGO = 10**9
JOB_TITLE = "Making today's board"
_lock = threading.Lock()


def seed_of(day: date) -> int:
    return int(f"{day:%Y%m%d}")


def theme_of(day: date) -> str:
    return sorted(THEMES)[day.toordinal() % len(THEMES)]


def name_of(day: date) -> str:
    return f"Daily board {day.isoformat()}"


def cards_of(pack: Pack, day: date) -> list[Card]:
    """Return the day's ten cards, chosen by a hash of each card's name and the date.

    Names are used because ids and colours come from pixel measurements, which differ slightly between
    processors. The choice also hardly depends on which borderline figures became cards.
    """

    def lot(card: Card) -> tuple[bytes, float]:
        return hashlib.sha256(f"{day} {card.name}".encode()).digest(), card.places[0].x

    one_of_each: dict[str | int, Card] = {}
    for card in sorted(pack.cards, key=lot):
        one_of_each.setdefault(card.name or card.id, card)
    return list(one_of_each.values())[:CARDS]


def day_of(shared: Resources, board: str) -> date | None:
    rows = shared.db.read("SELECT day FROM daily_boards WHERE board = ?", (board,))
    return date.fromisoformat(rows[0]["day"]) if rows else None


def status(db: Database, profile: int) -> Json:
    """Return whether a player has begun today's board, and the time of the first round that they finished."""
    query = """SELECT value FROM attempts LEFT JOIN results USING (profile, game)
        WHERE profile = ? AND mode = 'daily' AND board = (SELECT board FROM daily_boards WHERE day = ?)
        ORDER BY value IS NULL, attempts.id LIMIT 1"""
    rows = db.read(query, (profile, moments.now().date().isoformat()))
    return {"begun": bool(rows), "ms": rows[0]["value"] if rows else None}


def todays_board(shared: Resources) -> str | Job:
    """Return the id of today's board, or the job that is making it."""
    today = moments.now().date()
    with _lock:
        if job := shared.jobs.unfinished(JOB_TITLE):
            return job
        for row in shared.db.read("SELECT board FROM daily_boards WHERE day = ?", (today.isoformat(),)):
            if _name_in_library(shared, row["board"]):
                return str(row["board"])
        return shared.jobs.start(JOB_TITLE, lambda job: _make(shared, today, job))


def _make(shared: Resources, day: date, job: Job) -> Json:
    pack = generate_pack(seed_of(day), theme_of(day), progress=job.report)
    board = shared.library.add(replace(pack, name=name_of(day)))
    # Backdate it, because new games default to the newest board and would give this one away.
    os.utime(shared.library.path(board) / MANIFEST, (LONG_AGO, LONG_AGO + day.toordinal()))
    with shared.db.write() as sql:
        sql.execute("REPLACE INTO daily_boards VALUES (?, ?)", (day.isoformat(), board))
    _delete_old_boards(shared, day - timedelta(KEPT_DAYS))
    return {"pack": board}


def _delete_old_boards(shared: Resources, last_day: date) -> None:
    """Delete old daily boards, unless somebody has renamed one or played another mode on it."""
    otherwise = """SELECT 1 FROM attempts WHERE profile IN (SELECT id FROM profiles) AND board = ?
        AND mode != 'daily' LIMIT 1"""
    for day, board in shared.db.read(
        "SELECT day, board FROM daily_boards WHERE day <= ?", (last_day.isoformat(),)
    ):
        untouched = _name_in_library(shared, board) == name_of(date.fromisoformat(day))
        if untouched and not shared.db.read(otherwise, (board,)):
            shared.library.delete(board)
        with shared.db.write() as sql:
            sql.execute("DELETE FROM daily_boards WHERE day = ?", (day,))


def _name_in_library(shared: Resources, board: str) -> str | None:
    return next(
        (each.name for each in shared.library.entries() if each.id == board and not each.problem), None
    )
