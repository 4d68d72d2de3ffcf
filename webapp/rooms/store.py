"""Rooms in SQLite: the setup, the game's record, and the replies that a repeated request gets again."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from games import Action, Record, Session, replay
from webapp.inputs import Json
from webapp.rooms.limits import KEPT_DAYS, REMEMBERED_REQUESTS
from webapp.rooms.setup import Setup
from webapp.storage import Database

MIGRATIONS = (
    """
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY, setup TEXT NOT NULL, record TEXT, playing INTEGER NOT NULL,
        touched REAL NOT NULL
    );
    CREATE TABLE room_actions (
        code TEXT REFERENCES rooms ON DELETE CASCADE, number INTEGER, action TEXT NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    CREATE TABLE room_requests (
        code TEXT REFERENCES rooms ON DELETE CASCADE, key TEXT NOT NULL, reply TEXT NOT NULL
    );
    CREATE INDEX room_requests_by_code ON room_requests (code)
    """,
)


@dataclass(frozen=True)
class Saved:
    setup: Setup
    session: Session[Any] | None
    replies: dict[str, Json]


class RoomStore:
    """Each method is atomic, and joins the caller's transaction if there is one."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def save_setup(self, code: str, setup: Setup) -> None:
        with self._db.write() as sql:
            sql.execute(
                "INSERT INTO rooms VALUES (:code, :setup, NULL, 0, :now) ON CONFLICT DO UPDATE "
                "SET setup = :setup, touched = :now, playing = playing AND NOT :stopped",
                {
                    "code": code,
                    "setup": json.dumps(setup.to_json()),
                    "now": time.time(),
                    "stopped": setup.stopped,
                },
            )

    def save_game(self, code: str, session: Session[Any] | None) -> None:
        """Replace the room's game by one that has just been set up, or by none."""
        record = session.record.dumps() if session else None
        with self._db.write() as sql:
            sql.execute("DELETE FROM room_actions WHERE code = ?", (code,))
            sql.execute(
                "UPDATE rooms SET record = ?, playing = ? WHERE code = ?", (record, bool(session), code)
            )

    def save_actions(self, code: str, session: Session[Any], first: int) -> None:
        rows = [
            (code, n, json.dumps(action.to_json())) for n, action in enumerate(session.log[first:], first)
        ]
        with self._db.write() as sql:
            sql.executemany("INSERT INTO room_actions VALUES (?, ?, ?)", rows)
            sql.execute(
                "UPDATE rooms SET playing = ?, touched = ? WHERE code = ?",
                (session.outcome is None, time.time(), code),
            )

    def save_reply(self, code: str, key: str, reply: Json) -> None:
        with self._db.write() as sql:
            sql.execute("INSERT INTO room_requests VALUES (?, ?, ?)", (code, key, json.dumps(reply)))

    def exists(self, code: str) -> bool:
        return bool(self._db.read("SELECT 1 FROM rooms WHERE code = ?", (code,)))

    def load(self, code: str) -> Saved | None:
        rows = self._db.read("SELECT setup, record FROM rooms WHERE code = ?", (code,))
        if not rows:
            return None
        session = None
        if rows[0]["record"]:
            log = self._db.read("SELECT action FROM room_actions WHERE code = ? ORDER BY number", (code,))
            actions = tuple(Action.from_json(json.loads(row["action"])) for row in log)
            session = replay(replace(Record.loads(rows[0]["record"]), actions=actions))
        requests = self._db.read(
            "SELECT key, reply FROM room_requests WHERE code = ? ORDER BY rowid DESC LIMIT ?",
            (code, REMEMBERED_REQUESTS),
        )
        replies = {row["key"]: json.loads(row["reply"]) for row in reversed(requests)}
        return Saved(Setup.from_json(json.loads(rows[0]["setup"])), session, replies)

    def rooms_with(self, device: str, *, playing: bool) -> Iterator[tuple[str, Setup]]:
        """The rooms that a device hosts or sits in, latest first; with `playing`, only those in mid-game."""
        query = "SELECT code, setup FROM rooms WHERE playing >= ? AND instr(setup, ?) ORDER BY touched DESC"
        for row in self._db.read(query, (playing, device)):
            setup = Setup.from_json(json.loads(row["setup"]))
            if setup.includes(device):
                yield row["code"], setup

    def delete(self, code: str) -> None:
        with self._db.write() as sql:
            sql.execute("DELETE FROM rooms WHERE code = ?", (code,))

    def forget_old(self) -> None:
        with self._db.write() as sql:
            sql.execute("DELETE FROM rooms WHERE touched < ?", (time.time() - KEPT_DAYS * 24 * 3600,))
