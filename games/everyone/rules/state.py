"""The state of a game of Everyone finds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from games.zoom_in.rules.cards import Card, read_deck
from rules import SECOND, Chance, Clock, Fields, Json, Outcome, Race, Seating
from rules.errors import BadOptions

BASE_SECONDS, LONGEST_SECONDS = 30, 60
CARDS, MOST_CARDS = 10, 30
FIND_POINTS = SPEED_POINTS = 500

Phase = Literal["ready", "count-in", "search", "reveal"]


@dataclass(frozen=True, slots=True)
class Search:
    """One player's search for the card in play. `ms` is its length, once it has ended."""

    misses: int = 0
    ms: int | None = None
    points: int = 0

    @property
    def found(self) -> bool:
        return self.points > 0


@dataclass(frozen=True, slots=True)
class Player:
    limit_ms: int
    score: int = 0
    finds: int = 0
    search: Search | None = None
    """None before the first card, and for a player who sits this card out."""


@dataclass(frozen=True, slots=True)
class State:
    cards: tuple[Card, ...]
    players: tuple[Player, ...]
    phase: Phase = "ready"
    turned: int = 0
    since: int = 0  # when the phase began
    opens: int = 0  # when the card in play shows, and every clock starts
    race: Race = field(default_factory=Race)  # its seats are those still searching

    @property
    def card(self) -> Card:
        """The card that was turned last."""
        return self.cards[self.turned - 1]

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(player.score for player in self.players)

    def clock_of(self, seat: int) -> Clock:
        return Clock.start(self.opens, self.players[seat].limit_ms)


def points_for(ms: int, limit_ms: int) -> int:
    """Return what a find scores: a fixed part, and more for the share of the player's time that is left.

    >>> points_for(0, 30_000), points_for(15_000, 30_000), points_for(29_999, 30_000)
    (1000, 750, 500)
    """
    return FIND_POINTS + SPEED_POINTS * (limit_ms - ms) // limit_ms


def setup(value: Json, seed: int) -> State:
    """Deal the cards. `seen` counts the players who know each card of `deck`, and new ones come first."""
    fields = Fields(value, "options", BadOptions, ["players", "deck", "seen", "cards", "base_seconds"])
    deck = read_deck(fields)
    seen = fields.integers("seen", 10_000) if fields.has("seen") else (0,) * len(deck)
    if len(seen) != len(deck):
        raise fields.invalid("seen", "a list with a number for each card of the deck")
    shuffled, _ = Chance(seed).shuffled(card for card in deck if not card.yellow)
    if not shuffled:
        raise BadOptions("options: the deck has no card that scores in this game")
    newest_first = sorted(shuffled, key=dict(zip(deck, seen, strict=True)).__getitem__)
    seconds = fields.per_seat("base_seconds", fields.integer("players"), 1, LONGEST_SECONDS, BASE_SECONDS)
    return State(
        tuple(newest_first[: fields.integer("cards", 1, MOST_CARDS, CARDS)]),
        tuple(Player(each * SECOND) for each in seconds),
    )


def next_deadline(state: State) -> int | None:
    if state.phase == "count-in":
        return state.opens
    return min((state.clock_of(seat).ends for seat in state.race.seats), default=None)


def outcome(state: State) -> Outcome | None:
    if state.phase != "reveal" or state.turned < len(state.cards):
        return None
    return Outcome(Seating.alone(len(state.players)).leaders(state.scores), state.scores)


def faults(state: State) -> Iterator[str]:
    searches = {seat: player.search for seat, player in enumerate(state.players) if player.search}
    unfinished = tuple(seat for seat, search in searches.items() if search.ms is None)
    if state.phase != "count-in" and unfinished != state.race.seats:
        yield "those who may answer are not those who are still searching"
    if (state.phase == "search") != bool(state.race.seats):
        yield "the card stays open with nobody searching, or has closed on somebody"
    for player in state.players:
        if not FIND_POINTS * player.finds <= player.score <= (FIND_POINTS + SPEED_POINTS) * player.finds:
            yield "a score does not match its finds"
        if player.finds > state.turned:
            yield "a card was found twice"
