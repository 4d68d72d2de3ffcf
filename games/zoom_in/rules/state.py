"""The state of a game of Zoom-in!."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from games.zoom_in.rules.cards import PLUS_THREE, Card
from games.zoom_in.rules.options import Options, read_options
from rules import Chance, Clock, Deck, Json, Outcome, Race, StoppedClock


@dataclass(frozen=True, slots=True)
class Player:
    found: int = 0
    misses: int = 0
    hints: int = 0
    missed_at: int = 0
    streak: int = 0  # wrong points in a row at `streak_cards`
    streak_cards: frozenset[Card] = frozenset()


@dataclass(frozen=True, slots=True)
class State:
    options: Options = field(repr=False)
    deck: Deck[Card]
    won: tuple[Deck[Card], ...]  # by side, the latest on top
    players: tuple[Player, ...]  # by seat
    active: int  # the side whose turn it is; in the opening, the youngest player's
    opening: bool
    turn: int = 0
    ready_since: int = 0
    race: Race = field(default_factory=Race)  # closed between turns
    card: Card | None = None  # the one new card that is face up
    turned_at: int = 0
    series: tuple[Card, ...] = ()
    clock: Clock | None = None
    held_clock: StoppedClock | None = None  # the turn's clock, while a -1 card runs its own
    hinted: frozenset[Card] = frozenset()
    missed: tuple[tuple[Card, int], ...] = ()  # every card that went unfound, and when it first did
    dropped: tuple[Card, ...] = ()  # taken out of the game
    over: bool = False
    printed: bool = False  # whether new cards come from a printed deck

    @property
    def searching(self) -> bool:
        return bool(self.race.seats)

    @property
    def everyone_races(self) -> bool:
        plus_three = self.card is not None and self.card.yellow == PLUS_THREE
        return self.opening or self.options.speed_race or plus_three

    @property
    def answerable(self) -> tuple[Card, ...]:
        if not self.searching:
            return ()
        if self.card is None:
            return self.series
        return (self.card,) if self.card.yellow else (self.card, *self.series)

    @property
    def unwon(self) -> tuple[Card, ...]:
        return (*self.deck, *self.series, *((self.card,) if self.card else ()))

    @property
    def wants_card(self) -> bool:
        """Whether the rules call for a new card, now or when the next turn opens."""
        has_room = self.options.speed_race or len(self.series) < self.options.series_limit
        return self.card is None and has_room and not self.deck_is_spent and not self.over

    @property
    def active_seats(self) -> tuple[int, ...]:
        return self.options.seating.seats_of(self.active)

    @property
    def turners(self) -> tuple[int, ...]:
        """The seats that may turn a card now."""
        if self.searching or self.over:
            return ()
        return (self.options.youngest,) if self.opening else self.active_seats

    @property
    def skippable(self) -> bool:
        return self.card is not None and self.clock is None

    @property
    def may_give_up(self) -> bool:
        """Whether a player may pass. Nobody may end a search that rivals are in."""
        return not self.everyone_races or len(self.players) == 1

    @property
    def deck_is_spent(self) -> bool:
        """Whether only -1 cards are left. They go back under the deck, so play would never end."""
        return all(card.is_penalty for card in self.deck)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(sum(card.points for card in pile) for pile in self.won)


def setup(value: Json, seed: int) -> State:
    options = read_options(value)
    seating = options.seating
    return State(
        options=options,
        deck=Deck(Chance(seed).shuffled(options.cards)[0] if options.shuffle else options.cards),
        won=(Deck(),) * seating.sides,
        players=(Player(),) * len(seating.seats),
        active=seating.side_of[options.youngest if options.starter is None else options.starter],
        # Alone there is nobody to race, and in a Speed Race going first is worth nothing.
        opening=options.starter is None and seating.sides > 1 and not options.speed_race,
    )


def next_deadline(state: State) -> int | None:
    return state.clock.ends if state.clock else None


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    seating, scores = state.options.seating, state.scores
    return Outcome(seating.leaders(scores), tuple(scores[side] for side in seating.side_of))


def inventory(state: State) -> Iterator[Card]:
    for pile in (state.deck, state.series, (state.card,) if state.card else (), *state.won, state.dropped):
        yield from pile


def faults(state: State) -> Iterator[str]:
    waiting = state.card is not None and not state.card.yellow and not state.everyone_races
    if len(state.series) + waiting > state.options.series_limit:
        yield "the series overflows, or would when time runs out"
    if any(card.yellow for card in state.series):
        yield "a yellow card is in the series"
    if state.searching and not state.answerable and not (state.printed and state.wants_card):
        yield "a search has nothing to find"
    if not state.searching and (state.card or state.clock or state.held_clock):
        yield "a card or a clock is left over between turns"
    if not state.over and max(state.scores) >= state.options.target:
        yield "play goes on after a win"
