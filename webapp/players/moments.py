"""The time and the game id that results are stored with."""

from datetime import datetime
from typing import Any

from rules import Session
from webapp.rooms.room import Room


def now() -> datetime:
    """Return the time in this computer's time zone, which decides where a day ends."""
    return datetime.now().astimezone().replace(microsecond=0)


def game_id(room: Room, session: Session[Any]) -> str:
    """Return an id for the room's current round. It includes the seed, because room codes are reused."""
    return f"{room.code}-{room.setup.round}-{session.seed:x}"
