"""When something happened: by the calendar, and within a room's game."""

from datetime import datetime
from typing import Any

from rules import Session
from webapp.rooms.room import Room


def now() -> datetime:
    """In this computer's time zone, which decides where a day ends."""
    return datetime.now().astimezone().replace(microsecond=0)


def game_id(room: Room, session: Session[Any]) -> str:
    """The seed tells apart two rooms that, months apart, draw the same code."""
    return f"{room.code}-{room.setup.round}-{session.seed:x}"
