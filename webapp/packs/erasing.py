"""Erases boards for good, on request or when they expire, together with their games' copies."""

import time
from typing import NamedTuple

from webapp.packs.copies import PackCopies
from webapp.rooms.limits import KEPT_DAYS
from webapp.services import Services


class _Use(NamedTuple):
    """A stored room that has a board."""

    code: str
    pack: str
    copy: str | None
    is_live: bool
    """Whether its game is unfinished and was played recently."""


def erase(shared: Services, pack_id: str) -> None:
    """Erase an unkept page or a deleted board, and close every room on it."""
    for use in _uses(shared):
        if use.pack == pack_id:
            shared.rooms.delete(use.code)
    _drop_unused_copies(shared)
    # The board goes last, so that it is still listed if an earlier step fails.
    shared.library.erase(pack_id)


def expire(shared: Services) -> None:
    """Erase expired boards and pages. A page is kept while a live game uses it."""
    shared.library.expire(spared={use.pack for use in _uses(shared) if use.is_live})
    _drop_unused_copies(shared)


def _drop_unused_copies(shared: Services) -> None:
    """Delete the copies that no room needs. Once a board is erased, only a live game keeps its copy."""
    # Games start inside a transaction, so none can be between making its copy and recording it.
    with shared.db.write():
        stored = shared.library.stored_ids()
        used = {use.copy for use in _uses(shared) if use.copy and (use.is_live or use.pack in stored)}
        shared.parts[PackCopies].keep_only(used)


def _uses(shared: Services) -> list[_Use]:
    query = """SELECT code, json_extract(setup, '$.settings.pack') AS pack,
        iif(json_extract(setup, '$.private.board.pack') = json_extract(setup, '$.settings.pack'),
            json_extract(setup, '$.private.board.copy'), NULL),
        playing AND touched > ? FROM rooms WHERE json_valid(setup) AND pack NOT NULL"""
    return [_Use(*row) for row in shared.db.read(query, (time.time() - KEPT_DAYS * 24 * 3600,))]
