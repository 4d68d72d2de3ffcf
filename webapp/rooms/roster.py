"""A room's roster: the people who take their seats by choosing their names, such as a class's pupils."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from webapp.inputs import Json
from webapp.rooms.state import RoomState


@dataclass(frozen=True)
class Member:
    profile: int
    name: str
    art: str
    settings: Json = field(default_factory=dict)
    """The settings that their seat starts with."""


@dataclass(frozen=True)
class Rosters:
    """The part by which rooms read a roster. They read it afresh, so that a change to it shows in them."""

    members: Callable[[int], Sequence[Member]]
    url: Callable[[int], str]
    """Gives the address of the roster's own page, which only the owner may open."""


def members_of(room: RoomState) -> Sequence[Member]:
    roster = room.setup.roster
    return () if roster is None else room.resources.parts[Rosters].members(roster)
