"""Copies of the boards that games began with, so that no change in the library reaches a stored game."""

import hashlib
import re
import threading
from collections.abc import Collection
from pathlib import Path

from boards.library import UnknownPack
from boards.pack import Pack, read_pack, write_pack
from boards.pack.manifest import pack_files

_KEY = re.compile(r"[0-9a-f]{32}")
_IN_MEMORY = 6


class PackCopies:
    """Stores copies as zip files named by a hash of their contents, so games on the same board share one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._recent: dict[str, tuple[str | None, Pack]] = {}
        self._lock = threading.Lock()

    def add(self, pack_id: str, pack: Pack) -> str:
        """Store the pack unless it is there already, and return its key."""
        recent = (key for key, (its_id, its) in self._recent.items() if its is pack and its_id == pack_id)
        key = next(recent, None) or _key_of(pack_id, pack)
        if not self._file(key).is_file():
            write_pack(pack, self._file(key))
        self._remember(key, pack_id, pack)
        return key

    def get(self, key: str) -> Pack:
        if not (_KEY.fullmatch(key) and self._file(key).is_file()):
            raise UnknownPack("the board that this game began with has been deleted")
        pack_id, pack = self._recent.get(key) or (None, read_pack(self._file(key), name="this game's board"))
        self._remember(key, pack_id, pack)
        return pack

    def keep_only(self, keys: Collection[str]) -> None:
        """Delete all other copies and any partly written ones.

        Do not call this while `add` may be running.
        """
        for file in self._folder.glob("*"):
            if file.stem not in keys and file.is_file():
                file.unlink()
        with self._lock:
            self._recent = {key: each for key, each in self._recent.items() if key in keys}

    def _file(self, key: str) -> Path:
        return self._folder / f"{key}.zip"

    def _remember(self, key: str, pack_id: str | None, pack: Pack) -> None:
        with self._lock:
            others = [each for each in self._recent.items() if each[0] != key]
            self._recent = dict([*others, (key, (pack_id, pack))][-_IN_MEMORY:])


def _key_of(pack_id: str, pack: Pack) -> str:
    """Return a hash of the pack and its id.

    The id gives two equal boards separate copies, so that each can be erased alone.
    """
    digest = hashlib.sha256(pack_id.encode())
    for data in pack_files(pack).values():
        digest.update(data)
    return digest.hexdigest()[:32]
