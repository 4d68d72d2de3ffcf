"""Boards that are played and not yet kept. No list offers them, and any change to one keeps it."""

import shutil
import time
from contextlib import suppress

from boards.library import Entry, Library, UnknownPack
from boards.pack import Pack
from boards.pack.manifest import MANIFEST

DAYS, MOST = 7, 100
# It holds a copy of the manifest, and so lapses when the pack is renamed or edited.
_MARK = ".passing"


def add_passing(library: Library, pack: Pack) -> str:
    """The oldest make way for it."""
    for number, entry in enumerate(passing_entries(library), 1):
        with suppress(UnknownPack, OSError):
            folder = library.path(entry.id)
            if number >= MOST or time.time() - (folder / _MARK).stat().st_mtime > DAYS * 24 * 3600:
                shutil.rmtree(folder)
    pack_id = library.add(pack)
    shutil.copyfile(library.path(pack_id) / MANIFEST, library.path(pack_id) / _MARK)
    return pack_id


def is_passing(library: Library, pack_id: object) -> bool:
    try:
        folder = library.path(str(pack_id))
        return (folder / _MARK).read_bytes() == (folder / MANIFEST).read_bytes()
    except (UnknownPack, OSError):
        return False


def passing_entries(library: Library) -> list[Entry]:
    return [entry for entry in library.entries() if is_passing(library, entry.id)]


def kept_entries(library: Library) -> list[Entry]:
    return [entry for entry in library.entries() if not is_passing(library, entry.id)]
