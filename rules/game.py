"""The interface that a game implements."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from common.fields import Json
from rules.action import Action, ActionSpec, Events
from rules.bots import Bot

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class Outcome:
    """The winning seats, and a score for every seat. Team-mates share both."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]

    def to_json(self) -> Json:
        return {"winners": list(self.winners), "scores": list(self.scores)}


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[State]):
    """A game's rules, as pure functions over an immutable state. All times are game time."""

    name: str
    title: str
    version: int  # raised whenever an old record would replay differently
    min_players: int
    max_players: int
    actions: Mapping[str, ActionSpec]

    setup: Callable[[Json, int], State]  # options, seed
    apply: Callable[[State, Action], tuple[State, Events]]  # gets a TICK at each deadline
    view: Callable[[State, int | None], Json]  # for a seat, or for a spectator
    next_deadline: Callable[[State], int | None]
    outcome: Callable[[State], Outcome | None]
    race: Callable[[State], int]  # the current race's number; 0 in a game without races
    bot: Callable[[State, Bot], Action | None]  # its next action, if nothing else happens first

    # For simulation, and for the random-play test that every game must pass.
    sample_options: Callable[[int], Json]  # the standard game for so many players
    variants: tuple[Json, ...]  # changes to the sample options, each with its `players`
    inventory: Callable[[State], Iterable[Hashable]]  # every card or piece, wherever it lies
    faults: Callable[[State], Iterable[str]]  # the game's own invariants that the state breaks
    dealt: Callable[[State], Sequence[str]] | None = None  # each seat's own card, to count wins by card
