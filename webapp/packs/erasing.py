"""Erasing boards for good, on request or when their time is up, and their games' copies with them."""

import time
from typing import NamedTuple

from webapp.packs.copies import Copies
from webapp.rooms.limits import KEPT_DAYS
from webapp.services import Services


class _Use(NamedTuple):
    """A stored room that has a board."""

    code: str
    pack: str
    copy: str | None
    is_live: bool
    """Its game is unfinished, and was played lately."""


def erase(shared: Services, pack_id: str) -> None:
    """Erase an unkept page or a deleted board, and close every room on it."""
    for use in _uses(shared):
        if use.pack == pack_id:
            shared.rooms.delete(use.code)
    _drop_unused_copies(shared)
    # Last, so that the board is still listed if anything of it is left.
    shared.library.erase(pack_id)


def expire(shared: Services) -> None:
    """Erase what has had its time. A page stays, and stays listed, while a live game is on it."""
    shared.library.expire(spared={use.pack for use in _uses(shared) if use.is_live})
    _drop_unused_copies(shared)


def _drop_unused_copies(shared: Services) -> None:
    """A copy lasts while its room does, but outlives its board only for a live game."""
    # A game starts inside a transaction, so none is halfway between making its copy and naming it.
    with shared.db.write():
        stored = shared.library.stored_ids()
        used = {use.copy for use in _uses(shared) if use.copy and (use.is_live or use.pack in stored)}
        shared.parts[Copies].keep_only(used)


def _uses(shared: Services) -> list[_Use]:
    query = """SELECT code, json_extract(setup, '$.settings.pack') AS pack,
        iif(json_extract(setup, '$.private.board.pack') = json_extract(setup, '$.settings.pack'),
            json_extract(setup, '$.private.board.copy'), NULL),
        playing AND touched > ? FROM rooms WHERE json_valid(setup) AND pack NOT NULL"""
    return [_Use(*row) for row in shared.db.read(query, (time.time() - KEPT_DAYS * 24 * 3600,))]
