"""What goes into a game (actions) and what comes out (events)."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from common.fields import Fields, Json, copy_object
from rules.errors import BadAction

TICK = "tick"
MAX_DATA_VALUES = 2000


class Sender(enum.Flag):
    PLAYER = enum.auto()  # a device, for its own seat
    REFEREE = enum.auto()  # the server, with its verdict on a seat's answer
    HOST = enum.auto()  # whoever speaks for the table; no seat
    CLOCK = enum.auto()  # the session, at a deadline; no seat
    ANYONE = PLAYER | REFEREE | HOST | CLOCK


@dataclass(frozen=True, slots=True)
class Move:
    """What a room must know about one kind of action."""

    senders: Sender
    fields: tuple[str, ...] = ()  # the keys that its data may have
    race: bool = False  # who was first matters: hold it briefly, and apply in order of time
    per_race: bool = False  # refused if it was aimed at an earlier race
    verdict: bool = False  # undo goes back to just before it


@dataclass(frozen=True, slots=True)
class Action:
    """`at` is in whole milliseconds. `race` is the number of the race that the sender was looking at."""

    kind: str
    at: int
    seat: int | None = None
    data: Mapping[str, Any] = field(default_factory=dict)
    race: int | None = None

    def read(self) -> Fields:
        """The data, for a game to read. The session has already refused unknown keys."""
        return Fields(self.data, self.kind, BadAction, self.data)

    def to_json(self) -> Json:
        data = copy_object(self.data, "an action's data", BadAction, MAX_DATA_VALUES)
        optional = {"seat": self.seat, "data": data or None, "race": self.race}
        return {"kind": self.kind, "at": self.at} | {k: v for k, v in optional.items() if v is not None}

    @classmethod
    def from_json(cls, value: object) -> "Action":
        fields = Fields(value, "an action", BadAction, ["kind", "at", "seat", "data", "race"])
        return cls(
            fields.text("kind", 40),
            fields.integer("at"),
            fields.optional_integer("seat"),
            copy_object(fields.raw("data", {}), "an action's data", BadAction, MAX_DATA_VALUES),
            fields.optional_integer("race"),
        )


Events = tuple[Json, ...]


def event(name: str, at: int, **details: object) -> Json:
    """Something that happened. Everybody receives it, so it holds no secret."""
    return {"type": name, "at": at, **details}
