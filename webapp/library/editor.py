"""Edits the library's packs one at a time, with one step of undo. It also holds PDFs for download."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from boards.library import Library
from boards.pack import Pack
from webapp.errors import Refusal
from webapp.services import services

_PDFS_KEPT = 3


class PackEditor:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._lock = threading.Lock()
        self._reserved: set[str] = set()
        self._last: tuple[str, Pack, Pack] | None = None
        self._pdfs: dict[str, tuple[str, bytes]] = {}
        self._listeners: list[Callable[[str, Pack], None]] = []

    def listen(self, listener: Callable[[str, Pack], None]) -> None:
        """Call `listener` with a pack's id and its new contents, after each edit and each undo."""
        self._listeners.append(listener)

    def edit(self, pack_id: str, change: Callable[[Pack], Pack]) -> None:
        """Apply a quick change. Other changes wait for it."""
        with self._lock:
            self._require_free(pack_id)
            self._apply(pack_id, change)

    def edit_slowly(self, pack_id: str, change: Callable[[Pack], Pack]) -> None:
        """Apply a slow change.

        Other changes to the pack are refused meanwhile, since it would overwrite them.
        """
        with self._reserving(pack_id):
            self._apply(pack_id, change)

    def rename(self, pack_id: str, name: str) -> None:
        with self._lock:
            self._require_free(pack_id)
            self._library.rename(pack_id, name)

    def undo(self, pack_id: str) -> None:
        with self._lock:
            self._require_free(pack_id)
            changed_id, before, after = self._last or (None, None, None)
            if before is None or changed_id != pack_id or self._library.get(pack_id) != after:
                raise Refusal("There is nothing to undo.", 409)
            self._store(pack_id, before)
            self._last = None

    def keep_pdf(self, name: str, data: bytes) -> str:
        token = secrets.token_hex(8)
        self._pdfs = dict([*self._pdfs.items(), (token, (name, data))][-_PDFS_KEPT:])
        return token

    def pdf(self, token: str) -> tuple[str, bytes]:
        if kept := self._pdfs.get(token):
            return kept
        raise Refusal("That PDF is no longer kept. Print it again from the library.", 404)

    def _apply(self, pack_id: str, change: Callable[[Pack], Pack]) -> None:
        before = self._library.get(pack_id)
        # A change that is asked for twice must not use up the undo.
        if (after := change(before)) != before:
            self._store(pack_id, after)
            self._last = (pack_id, before, self._library.get(pack_id))

    def _store(self, pack_id: str, pack: Pack) -> None:
        self._library.replace(pack_id, pack)
        for listener in self._listeners:
            listener(pack_id, pack)

    def _require_free(self, pack_id: str) -> None:
        if pack_id in self._reserved:
            raise Refusal("This board's photographs are being read. Try again when that is done.", 409)

    @contextmanager
    def _reserving(self, pack_id: str) -> Iterator[None]:
        with self._lock:
            self._reserved.add(pack_id)
        try:
            yield
        finally:
            self._reserved.discard(pack_id)


def pack_editor() -> PackEditor:
    return services().parts[PackEditor]
