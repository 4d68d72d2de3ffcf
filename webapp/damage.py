"""Detects a damaged database and moves it aside, without changing its contents."""

import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def error_code(error: sqlite3.Error) -> int:
    """Return SQLite's primary error code, or 0 for an error that Python raised itself."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: sqlite3.Error) -> bool:
    return error_code(error) in DAMAGE_CODES


def open_read_only(path: Path) -> "closing[sqlite3.Connection]":
    """Open the database without modifying it.

    Closing an ordinary connection would copy the write-ahead log into the file and delete the log.
    """
    uri = path.absolute().as_uri()
    # SQLite takes a Windows network path only with an empty authority.
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
    mode = "rw" if _sibling(path, "-journal").exists() else "ro"  # Only a writer can roll a crash back.
    return closing(sqlite3.connect(f"{uri}?mode={mode}", uri=True))


def find_damage(path: Path) -> str | None:
    """Return a description of the file's damage, or None.

    Raises if the disk is full or the file is locked.
    """
    if not _size(path):
        return "it is empty, but its log is not" if _size(_sibling(path, "-wal")) else None
    # The full check also compares every index with its table, and takes several times as long.
    check = "integrity_check" if _sibling(path, "-suspect").exists() else "quick_check"
    try:
        with open_read_only(path) as db:
            if db.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
                return "its pages do not fit together"
            if db.execute("SELECT 1 FROM sqlite_master").fetchone():
                db.execute(
                    "SELECT part, applied FROM migrations"
                ).fetchall()  # Every database of ours has it.
    except UnicodeDecodeError:  # SQLite's error message quotes the invalid bytes that it found.
        return "its list of tables is unreadable"
    except sqlite3.Error as error:
        if is_damage(error) or error_code(error) in (0, sqlite3.SQLITE_ERROR):
            return str(error)
        raise
    _sibling(path, "-suspect").unlink(missing_ok=True)
    return None


def mark_suspect(path: Path) -> None:
    """Mark the file, so that the next start runs the full integrity check."""
    with suppress(OSError):
        _sibling(path, "-suspect").touch()


def set_aside(path: Path) -> Path:
    """Move the file and its log to a new folder. Windows moves only files that nobody has open."""
    folder = Path(tempfile.mkdtemp(prefix=time.strftime("damaged-%Y-%m-%d-"), dir=path.parent))
    for suffix in ("", "-wal", "-shm", "-journal", "-suspect"):
        with suppress(FileNotFoundError):
            _sibling(path, suffix).rename(folder / (path.name + suffix))
    return folder


def _sibling(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
