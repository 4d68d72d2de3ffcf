"""Helpers with which the referee reads a room's game and sends it actions."""

from rules import Sender
from webapp.inputs import Json
from webapp.room_routes import outcome_of
from webapp.rooms.room import Room
from webapp.rooms.webgame import Input

SOURCE = "camera"
DELAY_MS = 800
"""The longest time from the start of a hold to its detection. Clocks and rivals wait this long."""


def table_of(room: Room) -> Json:
    return room.session.view(None)["table"] if room.session else {}


def is_running(room: Room) -> bool:
    return room.phase == "playing" and room.session is not None and not room.session.paused


def race_of(room: Room) -> tuple[int, int]:
    """Return the round and race numbers, which change whenever the cards in play do."""
    return room.setup.round, room.session.view(None)["race"] if room.session else 0


def send(
    room: Room,
    kind: str,
    data: Json | None = None,
    seat: int | None = None,
    ago_ms: int = 0,
    race: int | None = None,
) -> Json:
    by = Sender.HOST if seat is None else Sender.REFEREE
    return outcome_of(room, Input(kind, seat, data or {}, by, race, room.now() - ago_ms, SOURCE))
