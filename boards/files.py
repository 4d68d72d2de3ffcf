"""Writing a file whole or not at all, so that neither a full disk nor a power cut leaves a part of it."""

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
_HELD_OPEN = (5, 32, 33)  # Windows: access denied, sharing violation, lock violation
_WAITS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, *[1.0] * 9)


@contextmanager
def replacing(file: Path, suffix: str = "") -> Iterator[Path]:
    """Yield a path to write to, ending in `suffix`. It takes the file's place if the block ends well."""
    draft = file.with_name(unfinished_name() + suffix)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # There may be no earlier file, or a disk that keeps no permissions.
            shutil.copymode(file, draft)
        rename_patiently(draft, file)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(file: Path, data: bytes) -> None:
    with replacing(file) as draft:
        draft.write_bytes(data)


def rename_patiently(source: Path, target: Path) -> None:
    """Rename a file or folder, over `target` if that exists, and flush the new name to the disk.

    Windows renames nothing that is open, and a virus scanner opens every new file for a moment.
    """
    for wait in (*_WAITS, None):
        try:
            source.replace(target)
            break
        except OSError as error:
            if wait is None or getattr(error, "winerror", None) not in _HELD_OPEN:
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


def is_litter(name: str) -> bool:
    """Return whether the name is of something left by the system, or by a write that was cut short."""
    return name.lower() in _SYSTEM_FILES or name.startswith(("._", UNFINISHED))
