"""The pack that a room plays on."""

from boards.pack import Pack
from webapp.errors import Refusal
from webapp.rooms.table import Table


class _Held(dict[str, Pack]):
    """By id."""


def pack_of(room: Table) -> Pack:
    """A round keeps the pack that it began with, so a tap never waits for the library."""
    pack_id = room.setup.settings["pack"]
    if not pack_id:
        raise Refusal("There is no board yet. The home page makes the first one.", 409)
    held = room.held.made(_Held)
    if pack_id not in held:
        held[pack_id] = room.resources.library.get(pack_id)
    return held[pack_id]
