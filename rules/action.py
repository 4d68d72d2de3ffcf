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
class ActionSpec:
    """Describes one kind of action: who may send it, its data, and how a room treats it."""

    senders: Sender
    fields: tuple[str, ...] = ()  # the keys that its data may have
    race: bool = False  # who was first matters: hold it briefly, and apply in order of time
    per_race: bool = False  # refused if it was aimed at an earlier race
    verdict: bool = False  # undo goes back to just before it


@dataclass(frozen=True, slots=True)
class Action:
    """One input to a game.

    `at` is in whole milliseconds, and `race` is the number of the race that the sender was looking at.
    """

    kind: str
    at: int
    seat: int | None = None
    data: Mapping[str, Any] = field(default_factory=dict)
    race: int | None = None

    def read(self) -> Fields:
        """Return the action's data as `Fields`. The session has already refused unknown keys."""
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
    """Build an event. Everybody receives it, so it must hold no secret."""
    return {"type": name, "at": at, **details}
