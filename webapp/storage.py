"""The app's SQLite database: one writer at a time, any number of readers, and migrations."""

import queue
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from vision.errors import InputError

FORMAT_VERSION = 1
NEWER = "{path} was written by a newer zoomin: upgrade, or set ZOOMIN_HOME to another folder"


class Database:
    """`migrations` gives each part of the app its SQL scripts, oldest first. Each runs once."""

    def __init__(self, path: Path, migrations: Mapping[str, Sequence[str]]) -> None:
        self._path = path
        self._write_lock = threading.RLock()
        self._idle_readers: queue.SimpleQueue[sqlite3.Connection] = queue.SimpleQueue()
        try:
            self._writer = self._connect()
            try:
                self._migrate(migrations)
            except BaseException:
                self._writer.close()
                raise
        except sqlite3.Error as error:
            raise InputError(f"cannot use the database {path}: {error}") from error

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """A transaction, committed on leaving the block. A nested block joins the outer one."""
        with self._write_lock:
            if self._writer.in_transaction:
                yield self._writer
                return
            self._writer.execute("BEGIN IMMEDIATE")
            with self._writer:
                yield self._writer

    def read(self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> list[sqlite3.Row]:
        """The committed rows of a query. Reading never waits for a writer."""
        try:
            reader = self._idle_readers.get_nowait()
        except queue.Empty:
            reader = self._connect()
        try:
            return reader.execute(sql, parameters).fetchall()
        finally:
            self._idle_readers.put(reader)

    def close(self) -> None:
        while not self._idle_readers.empty():
            self._idle_readers.get_nowait().close()
        with self._write_lock:
            self._writer.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _migrate(self, migrations: Mapping[str, Sequence[str]]) -> None:
        writer = self._writer
        if writer.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
            raise InputError(NEWER.format(path=self._path))
        writer.execute("PRAGMA journal_mode = WAL")
        # With WAL, NORMAL loses nothing when the process is killed and spares each tap a disk flush.
        writer.execute("PRAGMA synchronous = NORMAL")
        writer.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        writer.execute("CREATE TABLE IF NOT EXISTS migrations (part TEXT PRIMARY KEY, applied INTEGER)")
        applied = dict(writer.execute("SELECT part, applied FROM migrations").fetchall())
        if any(applied.get(part, 0) > len(scripts) for part, scripts in migrations.items()):
            raise InputError(NEWER.format(path=self._path))
        for part, scripts in migrations.items():
            for number in range(applied.get(part, 0), len(scripts)):
                with writer:
                    writer.executescript(f"BEGIN IMMEDIATE; {scripts[number]};")
                    writer.execute("REPLACE INTO migrations VALUES (?, ?)", (part, number + 1))
