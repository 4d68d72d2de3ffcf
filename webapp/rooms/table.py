"""A room as its game sees it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from rules import Session
from webapp.resources import Kept, Resources
from webapp.rooms.setup import Setup

Phase = Literal["lobby", "playing", "over"]


@dataclass(eq=False)
class Table:
    """`setup` and `session` are frozen values, so anybody may read them without the room's lock."""

    resources: Resources
    code: str
    setup: Setup
    session: Session[Any] | None
    held: Kept = field(default_factory=Kept)
    """What the game keeps at hand until its next round. It is not saved."""

    @property
    def phase(self) -> Phase:
        if self.session is None:
            return "lobby"
        return "over" if self.setup.stopped or self.session.outcome else "playing"
