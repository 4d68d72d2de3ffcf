"""The state of a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from games.zoom_in.rules.cards import MAX_CARDS
from rules import SECOND, Fields, Json, Outcome, Race, Seating
from rules.errors import BadOptions

HINTS = 3
HINT_PENALTY_MS, SHOWN_PENALTY_MS = 10 * SECOND, 60 * SECOND


@dataclass(frozen=True, slots=True)
class Target:
    card: int
    hints: int = 0
    done: bool = False
    finder: int | None = None  # None for a target that was shown instead

    @property
    def penalty_ms(self) -> int:
        """The time added for help. Being shown costs the same with hints as without."""
        return SHOWN_PENALTY_MS if self.done and self.finder is None else self.hints * HINT_PENALTY_MS


@dataclass(frozen=True, slots=True)
class Player:
    misses: int = 0
    streak: int = 0  # misses since the last find
    answered_at: int = 0


@dataclass(frozen=True, slots=True)
class State:
    targets: tuple[Target, ...]
    players: tuple[Player, ...]
    race: Race = field(default_factory=Race)
    began: int | None = None
    ended: int | None = None

    @property
    def phase(self) -> str:
        return "ready" if self.began is None else "search" if self.ended is None else "over"

    @property
    def left(self) -> tuple[Target, ...]:
        return tuple(target for target in self.targets if not target.done)

    @property
    def scores(self) -> tuple[int, ...]:
        finders = [target.finder for target in self.targets]
        return tuple(finders.count(seat) for seat in range(len(self.players)))


def read_cards(fields: Fields, least: int) -> tuple[int, ...]:
    """Return the ids in the list `targets`."""
    cards = tuple(target.integer("id") for target in fields.objects("targets", MAX_CARDS, least=least))
    if len(set(cards)) < len(cards):
        raise fields.invalid("targets", "a list with no id twice")
    return cards


def setup(value: Json, seed: int) -> State:
    """Return a puzzle that is ready. With no targets, it waits until a person has placed one."""
    fields = Fields(value, "options", BadOptions, ["players", "targets"])
    return State(tuple(map(Target, read_cards(fields, least=0))), (Player(),) * fields.integer("players"))


def outcome(state: State) -> Outcome | None:
    if state.ended is None:
        return None
    return Outcome(Seating.alone(len(state.players)).leaders(state.scores), state.scores)


def faults(state: State) -> Iterator[str]:
    if state.phase != "ready" and (state.phase == "over") == bool(state.left):
        yield "the puzzle is over with targets left, or goes on with none"
    if (state.phase == "search") != bool(state.race.seats):
        yield "an answer is taken outside the search, or refused during it"
    if any(target.hints > HINTS for target in state.targets):
        yield "a target has had too many hints"
