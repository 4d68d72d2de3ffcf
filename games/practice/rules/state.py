"""The state of a round of practice."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from games.practice.rules.options import MEMORY, SEARCH, SKILLS, ZONES, Card, Mode, read_options
from games.practice.rules.rating import Rating, first_clock
from games.zoom_in.rules.cards import COLOUR_POINTS
from rules import SECOND, Chance, Clock, Deck, Json, Outcome, Race

YELLOW_WORTH = 2
HINT_PENALTY_MS = 10 * SECOND


@dataclass(frozen=True, slots=True)
class Attempt:
    """One search for one card. `end` is "found", "time", "wrong", "gave-up" or "round-over".

    Where a card has several copies to find, each find starts the clock and the hints afresh. The times are
    then those of the last search, which is for one place, like any other card's.
    """

    card: Card
    began: int
    limit_ms: int  # the limit that the ratings use, even if no clock shows
    misses: int = 0
    hints: int = 0
    end: str | None = None
    took_ms: int = 0
    counted: tuple[int, ...] = ()  # the copies found so far
    earlier_hints: int = 0  # how many of `hints` were for those

    @property
    def next_copy(self) -> int:
        """The copy that hints lead to."""
        return next((copy for copy in range(self.card.copies) if copy not in self.counted), 0)

    @property
    def zone(self) -> int:
        return self.card.zones[self.next_copy] if self.card.zones else self.card.zone

    @property
    def hint_step(self) -> int:
        """How many hints have led to the next copy."""
        return self.hints - self.earlier_hints

    @property
    def found(self) -> bool:
        return self.end == "found"

    @property
    def unaided(self) -> bool:
        """Whether the card was found in time and without a hint, which the ratings count as success."""
        return self.found and not self.hints and self.took_ms <= self.limit_ms

    @property
    def points(self) -> int:
        """The points won. Each further copy adds one, and each hint costs one."""
        worth = COLOUR_POINTS.get(self.card.colour, YELLOW_WORTH) + self.card.copies - 1
        return max(0, worth - self.hints) if self.found else 0

    @property
    def charged_ms(self) -> int:
        """The time added to the total. A miss costs the whole limit, so giving up never beats searching."""
        return (self.took_ms if self.found else self.limit_ms) + self.hints * HINT_PENALTY_MS


@dataclass(frozen=True, slots=True)
class State:
    mode: Mode
    deck: Deck[Card]
    ratings: tuple[Rating, ...]  # in the order of `SKILLS`
    chance: Chance
    used: Deck[Card] = field(default_factory=Deck)
    race: Race = field(default_factory=Race)
    search: Attempt | None = None
    done: tuple[Attempt, ...] = ()
    review_ends: int | None = None  # while the place of the last card is shown
    clock: Clock | None = None  # for the whole round
    over: bool = False

    @property
    def phase(self) -> str:
        return "over" if self.over else "search" if self.search else "review" if self.done else "ready"

    @property
    def card_clock(self) -> Clock | None:
        search = self.search
        return Clock.start(search.began, search.limit_ms) if search and self.mode.timed else None

    @property
    def finds(self) -> int:
        return sum(attempt.found for attempt in self.done)

    @property
    def score(self) -> int:
        return sum(attempt.points for attempt in self.done)

    @property
    def total_ms(self) -> int:
        return sum(attempt.charged_ms for attempt in self.done)

    @property
    def lives(self) -> int | None:
        return None if self.mode.lives is None else self.mode.lives - len(self.done) + self.finds

    @property
    def length(self) -> int | None:
        """How many cards the round has, or None. It grows when a card is repeated."""
        in_order = len(self.done) + bool(self.search) + len(self.deck)
        return in_order if self.mode.in_order else self.mode.cards

    def skill_for(self, card: Card) -> int:
        """Return the index in `ratings` of the skill that this card tests."""
        return SKILLS.index(skill_tested(self.mode.name, card.known))


def skill_tested(mode: str, known: bool) -> str:
    return ZONES if mode == "zones" else MEMORY if known else SEARCH


def setup(value: Json, seed: int) -> State:
    mode, cards, ratings = read_options(value)
    if mode.lives and mode.card_ms:
        mode = replace(mode, card_ms=first_clock(mode.card_ms, ratings[SKILLS.index(SEARCH)].points))
    if mode.cards and not mode.reshuffles:
        mode = replace(mode, cards=min(mode.cards, len(cards)))
    return State(mode, Deck(cards), ratings, Chance(seed))


def next_deadline(state: State) -> int | None:
    search = state.search
    if search is None:
        return state.review_ends
    if state.card_clock:
        return state.card_clock.ends
    step = search.hint_step
    return search.began + search.limit_ms * (step + 1) if step < state.mode.hints else None


def outcome(state: State) -> Outcome | None:
    return Outcome((0,), (state.score,)) if state.over else None


def inventory(state: State) -> Iterator[int]:
    for card in (*state.deck, *state.used, *([state.search.card] if state.search else [])):
        yield card.id


def faults(state: State) -> Iterator[str]:
    if (state.lives or 0) < 0 or len(state.done) > (state.length or len(state.done)):
        yield "the round has gone on past its end"
    if state.clock and (next_deadline(state) or 0) > state.clock.ends:
        yield "a card outlasts the round"
    if bool(state.search) != bool(state.race.seats):
        yield "an answer is taken with no card showing, or refused with one"
