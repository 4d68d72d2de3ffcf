"""Finds the data directory, and locks it for one server."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from common.errors import InputError

DATABASE = "zoomin.sqlite"
STORE_PYTHON = "PythonSoftwareFoundation.Python."


def data_directory() -> Path:
    if chosen := os.environ.get("ZOOMIN_HOME"):
        return Path(chosen).expanduser().absolute()
    usual = Path(platformdirs.user_data_dir("zoomin", appauthor=False)).absolute()
    return _on_windows(usual) if sys.platform == "win32" else usual


def _on_windows(usual: Path) -> Path:
    """Return the data directory on Windows, preferring one that already exists.

    The Microsoft Store's Python redirects AppData into its own folder, which is deleted with it. So that
    Python keeps new data outside AppData, and every Python looks in all of these places.
    """
    from_store = STORE_PYTHON in sys.base_prefix
    diverted = list(usual.parent.glob(f"Packages/{STORE_PYTHON}*/LocalCache/Local/{usual.name}"))
    diverted.sort(key=lambda folder: folder.stat().st_mtime, reverse=True)
    this_python = f"{STORE_PYTHON}{sys.version_info[0]}.{sys.version_info[1]}_"
    own = [folder for folder in diverted if from_store and this_python in str(folder)]
    places = (_outside_app_data(), *own, usual, *diverted)
    return next(filter(Path.is_dir, places), _outside_app_data() if from_store else usual)


def _outside_app_data() -> Path:
    return Path.home() / ".zoomin"


def store_warning(home: Path) -> str | None:
    if STORE_PYTHON not in str(home):
        return None
    return (
        f"removing or resetting the Microsoft Store's Python deletes {home}. "
        f"To keep your boards and history, stop zoomin and move it to {_outside_app_data()}"
    )


@contextmanager
def lock_data_directory(home: Path) -> Iterator[None]:
    """Keep other servers out of a data directory. The system frees the lock if this one is killed."""
    lock = FileLock(home / "server.lock")
    try:
        home.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"another zoomin is already serving from {home}: use that one, or set ZOOMIN_HOME"
        ) from None
    except NotImplementedError:
        raise InputError(f"files cannot be locked in {home}: set ZOOMIN_HOME to a local folder") from None
    except OSError as error:
        raise InputError(
            f"cannot write to the data directory {home} ({error.strerror}): set ZOOMIN_HOME to another"
        ) from error
    try:
        yield
    finally:
        lock.release()
