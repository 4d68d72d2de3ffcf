"""Gives a room its pack: the library's own in the lobby, and a copy once the game has started."""

import json
from contextlib import suppress
from dataclasses import replace

from boards.pack import Pack
from common.errors import InputError
from webapp.errors import Refusal
from webapp.packs.copies import PackCopies
from webapp.resources import Resources
from webapp.rooms.room import Room
from webapp.rooms.state import RoomState


class _Held(dict[str, Pack]):
    """A room's loaded packs, by the copy's key or else by pack id."""


def pack_of(room: RoomState) -> Pack:
    """Return the pack as it was when the room's game began. It stays in memory, so a tap never waits."""
    pack_id, key = room.setup.settings["pack"], copy_of(room)
    if not pack_id:
        raise Refusal("There is no board yet. The home page makes the first one.", 409)
    held, shared = room.cache.get_or_create(_Held), room.resources
    if (key or pack_id) not in held:
        held[key or pack_id] = shared.parts[PackCopies].get(key) if key else shared.library.get(pack_id)
    return held[key or pack_id]


def copy_of(room: RoomState) -> str | None:
    """Return the key of the room's copy, or None if no game has begun on its present board."""
    board = room.setup.private.get("board")
    return str(board["copy"]) if board and board["pack"] == room.setup.settings.get("pack") else None


def copy_board(room: Room) -> None:
    """Give a game that is starting its copy of the board."""
    if pack_id := room.setup.settings.get("pack"):
        board = _copied(room.resources, pack_id)
        room.change(replace(room.setup, private=room.setup.private | {"board": board}))


def copy_boards_of_older_games(shared: Resources) -> None:
    """Give a copy to each unfinished game that an earlier release stored. No room may be open yet."""
    query = """SELECT code, json_extract(setup, '$.settings.pack') AS pack FROM rooms
        WHERE playing AND json_valid(setup) AND pack NOT NULL
        AND json_extract(setup, '$.private.board') IS NULL ORDER BY pack"""
    update = "UPDATE rooms SET setup = json_set(setup, '$.private.board', json(?)) WHERE code = ?"
    for code, pack_id in shared.db.read(query):
        # A game whose board is gone reports that itself.
        with suppress(InputError), shared.db.write() as sql:
            sql.execute(update, (json.dumps(_copied(shared, str(pack_id))), code))


def _copied(shared: Resources, pack_id: str) -> dict[str, str]:
    return {"pack": pack_id, "copy": shared.parts[PackCopies].add(pack_id, shared.library.get(pack_id))}
