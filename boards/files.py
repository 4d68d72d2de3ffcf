"""Atomic file writes, so that neither a full disk nor a power cut leaves half a file."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

MARK = "Written by zoomin"
"""What zoomin's pictures, videos and reports say in their metadata, so that it may replace them."""
UNFINISHED = ".unfinished-"
# What macOS and Windows put into any folder or zip that they show.
_SYSTEM_FILES = {".ds_store", "__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r"}
_IN_USE_ERRORS = (5, 32, 33)  # Windows: access denied, sharing violation, lock violation
_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, *[1.0] * 9)


@contextmanager
def atomic_path(file: Path, suffix: str = "") -> Iterator[Path]:
    """Yield a temporary path that ends in `suffix`. It replaces `file` if the block raises nothing."""
    draft = file.with_name(unfinished_name() + suffix)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # There may be no earlier file, or a disk that keeps no permissions.
            shutil.copymode(file, draft)
        rename_with_retries(draft, file)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(file: Path, data: bytes) -> None:
    with atomic_path(file) as draft:
        draft.write_bytes(data)


def rename_with_retries(source: Path, target: Path) -> None:
    """Rename a file or folder, over `target` if that exists, and flush the new name to the disk.

    Windows renames nothing that is open, and a virus scanner opens every new file for a moment.
    """
    for wait in (*_RETRY_SECONDS, None):
        try:
            source.replace(target)
            break
        except OSError as error:
            if wait is None or getattr(error, "winerror", None) not in _IN_USE_ERRORS:
                raise
            time.sleep(wait)
    with suppress(OSError):  # Windows, and some network disks, cannot flush a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def unfinished_name() -> str:
    return UNFINISHED + secrets.token_hex(4)


def is_junk_file(name: str) -> bool:
    """Return whether the name is of something left by the system, or by a write that was cut short."""
    return name.lower() in _SYSTEM_FILES or name.startswith(("._", UNFINISHED))
