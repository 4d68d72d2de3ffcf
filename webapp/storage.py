"""The app's SQLite database: one writer at a time, any number of readers, and migrations."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from common.errors import InputError
from webapp import damage

FORMAT_VERSION = 1
OLDEST_SQLITE = (3, 35)  # for RETURNING
IDLE_READERS = 8
LOG_BYTES = 8_000_000
DAMAGED = "The database is damaged, so nothing more is saved. Restart zoomin, which will set it aside."

Migrations = Mapping[str, Sequence[str]]


def is_storage_fault(error: BaseException) -> bool:
    """Return whether the error comes from the disk or the file, and not from a bug."""
    return type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)


def explain_fault(error: sqlite3.Error) -> str:
    if damage.is_damage(error) or str(error) == DAMAGED:
        return DAMAGED
    return f"That could not be saved ({error}), so nothing has changed. Is the disk full?"


class Database:
    """The app's database. `migrations` holds each feature's SQL scripts, oldest first, and each runs once.

    A damaged file is moved aside, and `warning` says so. A file from a newer release is refused and left
    untouched.
    """

    def __init__(self, path: Path, migrations: Migrations) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise InputError(f"this Python has SQLite {sqlite3.sqlite_version}; zoomin needs 3.35 or later")
        self.warning: str | None = None
        self._path = path
        self._write_lock = threading.RLock()
        self._idle_readers: list[sqlite3.Connection] = []
        self._damaged = False
        try:
            self._examine(migrations)
            self._writer = self._connect()
            try:
                self._migrate(migrations)
            except BaseException:
                self._writer.close()
                raise
        except sqlite3.Error as error:
            raise InputError(
                f"cannot use the database {path} ({error}): "
                "it needs a folder on this computer's own disk, open to writing and with free space"
            ) from error

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """Open a transaction that commits when the block ends. A nested block joins the outer one."""
        with self._write_lock, self._watching_for_damage():
            if self._damaged:
                raise sqlite3.DatabaseError(DAMAGED)
            if self._writer.in_transaction:
                yield self._writer
                return
            self._writer.execute("BEGIN IMMEDIATE")
            with self._writer:
                yield self._writer

    def read(self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> list[sqlite3.Row]:
        """Return the committed rows of a query. Reading never waits for a writer."""
        with self._watching_for_damage():
            try:
                reader = self._idle_readers.pop()
            except IndexError:
                reader = self._connect()
            try:
                return reader.execute(sql, parameters).fetchall()
            finally:
                if len(self._idle_readers) < IDLE_READERS:
                    self._idle_readers.append(reader)
                else:
                    reader.close()

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle_readers.pop().close()
        with self._write_lock:
            self._writer.close()

    @contextmanager
    def _watching_for_damage(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if damage.is_damage(error):
                self._damaged = True
                damage.mark_suspect(self._path)
            raise

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        return connection

    def _examine(self, migrations: Migrations) -> None:
        if self._is_newer(migrations):
            raise InputError(
                f"{self._path} was written by a newer zoomin: upgrade, or set ZOOMIN_HOME to another folder"
            )
        if cause := damage.find_damage(self._path):
            self.warning = (
                f"The database of games and history was damaged ({cause}), so zoomin has begun a new one. "
                f"The old one is kept in {damage.set_aside(self._path)}. Boards are not affected."
            )

    def _is_newer(self, migrations: Migrations) -> bool:
        """Return whether a later release wrote the file.

        This is checked first, because a newer format may look like damage.
        """
        if not self._path.exists() or not self._path.stat().st_size:
            return False
        with suppress(sqlite3.Error, UnicodeDecodeError), damage.open_read_only(self._path) as db:
            return db.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION or any(
                applied > len(migrations.get(part, ())) for part, applied in _applied(db).items()
            )
        return False

    def _migrate(self, migrations: Migrations) -> None:
        writer = self._writer
        writer.execute("PRAGMA journal_mode = WAL")
        # A commit returns only once it is on the disk, so a power cut loses nothing that was answered.
        writer.execute("PRAGMA synchronous = FULL")
        writer.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the drive's cache.
        writer.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
        writer.execute("PRAGMA foreign_keys = ON")
        writer.execute("PRAGMA secure_delete = ON")  # Otherwise a deleted photograph stays in the file.
        with self.write():  # This also detects a read-only file, which SQLite opens without error.
            writer.execute("CREATE TABLE IF NOT EXISTS migrations (part TEXT PRIMARY KEY, applied INTEGER)")
            writer.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        applied = _applied(writer)
        for part, scripts in migrations.items():
            for number in range(applied.get(part, 0), len(scripts)):
                with writer:
                    writer.executescript(f"BEGIN IMMEDIATE; {scripts[number]};")
                    writer.execute("REPLACE INTO migrations VALUES (?, ?)", (part, number + 1))


def _applied(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT part, coalesce(CAST(applied AS INTEGER), 0) FROM migrations").fetchall())
