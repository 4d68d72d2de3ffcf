"""The state of a challenge: everybody builds the same card from a full box, each on their own clock."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from games.zoob.rules.builds import Build, Differences, read_build
from games.zoob.rules.cards import CREATION_CARDS, Card
from games.zoob.rules.challenge.score import Score, par, score
from games.zoob.rules.pieces import FULL_BOX, without
from rules import Action, Chance, Events, Fields, Json, Outcome, Seating, event, with_item
from rules.errors import BadAction, BadOptions, NotNow

MAX_PLAYERS = 4


@dataclass(frozen=True, slots=True)
class Result:
    build: Build
    differences: Differences
    took: int
    score: Score


@dataclass(frozen=True, slots=True)
class State:
    card: Card
    began: tuple[int | None, ...]
    results: tuple[Result | None, ...]

    @property
    def creation(self) -> Build:
        assert self.card.creation
        return self.card.creation


def setup(options: Json, seed: int) -> State:
    """Set up a challenge.

    `card` names a card of the deck, or the given `creation`. Without it, one is drawn.
    """
    fields = Fields(options, "options", BadOptions, ["players", "card", "creation"])
    players = fields.integer("players", 1, MAX_PLAYERS)
    if fields.has("creation"):
        card = Card.of(fields.text("card", 40), _own_creation(fields.raw("creation")))
    else:
        drawn = Chance(seed).shuffled(CREATION_CARDS)[0][0]
        card = CREATION_CARDS[fields.choice("card", CREATION_CARDS, drawn)]
    return State(card, (None,) * players, (None,) * players)


def _own_creation(value: object) -> Build:
    try:
        creation = read_build(value)
    except BadAction as error:
        raise BadOptions(str(error)) from error
    if not creation.joints:
        raise BadOptions("A challenge needs a joint.")
    return creation


def apply(state: State, action: Action) -> tuple[State, Events]:
    seat = action.seat
    assert seat is not None
    if action.kind == "draw":
        if state.began[seat] is not None:
            raise NotNow("You have drawn the card already.")
        return replace(state, began=with_item(state.began, seat, action.at)), (
            event("drew", action.at, seat=seat),
        )
    took = action.at - building_since(state, seat)
    build, differences = read_build(action.read().raw("build")), Differences.read(action.read())
    made = len(set(range(len(state.creation.joints))) - set(differences.missing))
    result = Result(build, differences, took, score(state.creation, build, made, took))
    scored = event("scored", action.at, seat=seat, total=result.score.total)
    return replace(state, results=with_item(state.results, seat, result)), (scored,)


def building_since(state: State, seat: int | None) -> int:
    began = None if seat is None or state.results[seat] else state.began[seat]
    if began is None:
        raise NotNow("You are not building now.")
    return began


def view(state: State, seat: int | None) -> Json:
    """Return a seat's view. Nobody sees the card before their own clock starts."""
    may_look = (seat is not None and state.began[seat] is not None) or None not in state.began
    return {
        "card": state.card.to_json() if may_look else None,
        "par": par(state.creation) if may_look else None,
        "seats": [
            {"began": began, "score": result and result.score.to_json(), "result": _shown(result, may_look)}
            for began, result in zip(state.began, state.results, strict=True)
        ],
    }


def _shown(result: Result | None, may_look: bool) -> Json | None:
    if not result or not may_look:
        return None
    return {"build": result.build.to_json(), "differences": result.differences.to_json(), "took": result.took}


def outcome(state: State) -> Outcome | None:
    totals = tuple(result.score.total for result in state.results if result)
    if len(totals) < len(state.results):
        return None
    return Outcome(Seating.alone(len(totals)).leaders(totals), totals)


def inventory(state: State) -> Iterator[Hashable]:
    for result in state.results:
        used = result.build.pile if result else ()
        yield from used + without(FULL_BOX, used)


def faults(state: State) -> Iterator[str]:
    for began, result in zip(state.began, state.results, strict=True):
        if result and (began is None or not 0 <= result.score.total <= 100):
            yield "a score without a draw, or beyond 0 to 100"
