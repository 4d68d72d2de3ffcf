"""Stores rooms in SQLite: the setup, the game's record, and the replies for repeated requests."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from rules import Action, BadRecord, Game, Record, Session, quote
from webapp.inputs import Json
from webapp.rooms.limits import ALWAYS_KEPT, KEPT_DAYS, REMEMBERED_REQUESTS
from webapp.rooms.setup import Setup
from webapp.storage import Database

MIGRATIONS = (
    """
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY, setup TEXT NOT NULL, record TEXT, playing INTEGER NOT NULL,
        touched REAL NOT NULL, made_by TEXT
    );
    CREATE TABLE room_actions (
        code TEXT REFERENCES rooms ON DELETE CASCADE, number INTEGER, action TEXT NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    CREATE TABLE room_requests (
        code TEXT REFERENCES rooms ON DELETE CASCADE, key TEXT NOT NULL, reply TEXT NOT NULL
    );
    CREATE INDEX room_requests_by_code ON room_requests (code);
    CREATE INDEX rooms_by_age ON rooms (playing, touched);
    CREATE INDEX rooms_by_request ON rooms (made_by)
    """,
)


@dataclass(frozen=True)
class Saved:
    setup: Setup
    session: Session[Any] | None
    replies: dict[str, Json]


@dataclass(frozen=True)
class Unfinished:
    code: str
    setup: Setup
    last_played: datetime

    @property
    def together(self) -> bool:
        """Whether more than one person plays."""
        return sum(not seat.bot or bool(seat.own_device) for seat in self.setup.seats) > 1


class RoomStore:
    """Reads and writes rooms. Each method is atomic, and joins the caller's transaction if there is one."""

    def __init__(self, db: Database, rules: Mapping[str, Game[Any]]) -> None:
        self._db, self._rules = db, rules

    def save_setup(self, code: str, setup: Setup) -> None:
        with self._db.write() as sql:
            sql.execute(
                "INSERT INTO rooms VALUES (:code, :setup, NULL, 0, :now, :made_by) ON CONFLICT DO UPDATE "
                "SET setup = :setup, touched = :now, playing = playing AND NOT :stopped",
                {
                    "code": code,
                    "setup": json.dumps(setup.to_json()),
                    "now": time.time(),
                    "stopped": setup.stopped,
                    "made_by": setup.made_by,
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
            sql.execute(
                "DELETE FROM room_requests WHERE code = :code AND rowid <= (SELECT rowid FROM room_requests "
                "WHERE code = :code ORDER BY rowid DESC LIMIT 1 OFFSET :kept)",
                {"code": code, "kept": REMEMBERED_REQUESTS},
            )

    def exists(self, code: str) -> bool:
        return bool(self._db.read("SELECT 1 FROM rooms WHERE code = ?", (code,)))

    def made_by(self, key: str) -> str | None:
        """Return the code of the room that this request created, or None."""
        return next(
            (code for (code,) in self._db.read("SELECT code FROM rooms WHERE made_by = ?", (key,))), None
        )

    def load(self, code: str) -> Saved | None:
        """Return the saved room, or None. Raises `BadRecord` if it is damaged."""
        rows = self._db.read("SELECT setup, record FROM rooms WHERE code = ?", (code,))
        if not rows:
            return None
        log = self._db.read("SELECT action FROM room_actions WHERE code = ? ORDER BY number", (code,))
        requests = self._db.read(
            "SELECT key, reply FROM room_requests WHERE code = ? ORDER BY rowid", (code,)
        )
        with _reading():
            setup, session = Setup.from_json(json.loads(rows[0]["setup"])), None
            if rows[0]["record"]:
                actions = tuple(Action.from_json(json.loads(row["action"])) for row in log)
                record = replace(Record.loads(rows[0]["record"]), actions=actions)
                if record.game not in self._rules:
                    raise BadRecord(f"there is no game {quote(record.game)}")
                session = Session.replay(self._rules[record.game], record)
            return Saved(setup, session, {row["key"]: json.loads(row["reply"]) for row in requests})

    def in_play(self, mentioning: str) -> Iterator[Unfinished]:
        """Yield every room in mid-game whose setup contains this text, such as a device's id."""
        query = "SELECT code, setup, touched FROM rooms WHERE playing = 1 AND instr(setup, ?)"
        for code, text, touched in self._db.read(query, (mentioning,)):
            with suppress(BadRecord), _reading():
                yield Unfinished(code, Setup.from_json(json.loads(text)), datetime.fromtimestamp(touched))

    def delete(self, code: str) -> None:
        with self._db.write() as sql:
            sql.execute("DELETE FROM rooms WHERE code = ?", (code,))

    def forget_old(self) -> None:
        with self._db.write() as sql:
            sql.execute(
                "DELETE FROM rooms WHERE touched < ? "
                "AND code NOT IN (SELECT code FROM rooms ORDER BY touched DESC LIMIT ?)",
                (time.time() - KEPT_DAYS * 24 * 3600, ALWAYS_KEPT),
            )


@contextmanager
def _reading() -> Iterator[None]:
    """Turn parsing errors into `BadRecord`.

    SQLite has no checksums, so damage within a row shows only here.
    """
    try:
        yield
    except BadRecord:
        raise
    except (ValueError, TypeError, KeyError, OverflowError) as error:
        raise BadRecord("what was saved of it is damaged") from error
