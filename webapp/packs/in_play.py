"""The pack that a room plays on."""

from boards.pack import Pack
from webapp.errors import Refusal
from webapp.rooms.room import Room


def pack_of(room: Room) -> Pack:
    """A round keeps the pack that it began with, so a tap never waits for the library."""
    pack_id = room.setup.settings["pack"]
    if not pack_id:
        raise Refusal("There is no board yet. The home page makes the first one.", 409)
    pack: Pack = room.held.get(pack_id) or room.services.library.get(pack_id)
    room.held[pack_id] = pack
    return pack
