"""Lets any game add to a player's history of searches, and any page sum that history up.

Practice keeps the history. Games do not import each other, so they reach it through this module.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from boards.pack import Card
from webapp.resources import Resources
from webapp.rooms.room import Room, Step
from webapp.storage import Database

Verdict = Literal["faster", "slower", "unclear", "early"]


@dataclass(frozen=True)
class Search:
    """One player's search for one card. If it was not found, `ms` is how long they had been searching."""

    profile: int
    card: Card
    found: bool
    ms: int
    limit_ms: int
    misses: int = 0
    hints: int = 0


@dataclass(frozen=True)
class Summary:
    rounds: int = 0
    typical_ms: int | None = None
    """The time in which the player now finds half of their new cards."""
    verdict: Verdict = "early"
    change: float | None = None
    """The share by which searches have shortened (positive) or lengthened, if that is clear."""
    label: str = "Too early to tell"
    sentence: str = "It is too early to tell."


class Keeper(Protocol):
    def record(self, room: Room, step: Step, mode: str, searches: Sequence[Search]) -> None: ...

    def summary(self, shared: Resources, profile: int) -> Summary: ...

    def times_seen(self, db: Database, profiles: Sequence[int], board: str) -> Mapping[int, int]: ...


class _Installed:
    keeper: Keeper | None = None


def install(shared: Resources, keeper: Keeper) -> None:
    shared.parts.get_or_create(_Installed).keeper = keeper


def record(room: Room, step: Step, mode: str, searches: Sequence[Search]) -> None:
    """Store searches on the room's board, from a room's listener. An undo removes them again."""
    if keeper := room.resources.parts.get_or_create(_Installed).keeper:
        keeper.record(room, step, mode, searches)


def summary(shared: Resources, profile: int) -> Summary:
    """Return a player's rounds, typical time and progress."""
    keeper = shared.parts.get_or_create(_Installed).keeper
    return keeper.summary(shared, profile) if keeper else Summary()


def times_seen(shared: Resources, profiles: Sequence[int], board: str) -> Mapping[int, int]:
    """Return how many of these players have seen each card. A card that none has seen is left out."""
    keeper = shared.parts.get_or_create(_Installed).keeper
    return keeper.times_seen(shared.db, profiles, board) if keeper else {}
