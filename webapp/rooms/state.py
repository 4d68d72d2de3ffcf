"""The part of a room that a game may read."""

from dataclasses import dataclass, field
from typing import Any, Literal

from rules import Session
from webapp.resources import Registry, Resources
from webapp.rooms.setup import Setup

Phase = Literal["lobby", "playing", "over"]


@dataclass(eq=False)
class RoomState:
    """A room's current state.

    `setup` and `session` are frozen values, so they can be read without the room's lock.
    """

    resources: Resources
    code: str
    setup: Setup
    session: Session[Any] | None
    cache: Registry = field(default_factory=Registry)
    """Objects that are cached until the next round. They are not saved."""

    @property
    def phase(self) -> Phase:
        if self.session is None:
            return "lobby"
        return "over" if self.setup.stopped or self.session.outcome else "playing"
