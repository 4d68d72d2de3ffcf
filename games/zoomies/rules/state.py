"""The state of a game of ZOOMIES!, and what follows from it."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.zoomies.rules.cards import Card
from games.zoomies.rules.options import Options
from games.zoomies.rules.turn import TWO_COUNT, Piles, Turn, after_calls, after_sudden_calls, stake
from rules import SECOND, Chance, Deck, Outcome, Race

GLANCE = 2500  # ms to see who was first, before anything happens by itself
LAST_GLANCE = 4 * SECOND  # also the table's last chance to overrule
SHORTEST_LOOK = 600  # ms after the landing: a double tap must not throw a card away


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    chance: Chance
    deck: Deck[Card]
    at_flip: Piles  # the piles when the card in play was turned
    anchor: Card | None = None  # the newest Scene; None until one has been turned
    turn: Turn | None = None
    history: tuple[Turn, ...] = ()
    flipper: int = 0  # who turns the next card
    race: Race = Race()  # noqa: RUF009 (frozen)
    changed_at: int = 0  # the last flip, right call, overruling or end of a count
    tied: tuple[int, ...] = ()  # the players of Sudden Zoom
    winners: tuple[int, ...] = ()

    @property
    def piles(self) -> Piles:
        if self.turn is None:
            return self.at_flip
        if self.tied:
            return after_sudden_calls(self.turn, self.at_flip)
        return after_calls(self.turn, self.at_flip, self.options.penalty)

    @property
    def unclaimed(self) -> tuple[Card, ...]:
        """The cards that go to the Doghouse if nothing more is called."""
        if self.turn is None or (self.turn.winning_call and not self.tied):
            return ()
        return (stake(self.turn),)

    @property
    def champion(self) -> int | None:
        """The seat that has just won Sudden Zoom or Quick Zoom, or None.

        The game ends after a short pause.
        """
        call = self.turn.winning_call if self.turn else None
        target = self.options.target
        if call and (self.tied or (target and self.piles.scores[call.seat] >= target)):
            return call.seat
        return None

    @property
    def last_card(self) -> bool:
        """Whether the next flip would end the game, or begin Sudden Zoom."""
        more = any(card.is_scene or not self.tied for card in self.deck)
        return not more or self.champion is not None

    @property
    def flips_from(self) -> int | None:
        """The time from which the Flipper may flip, or None if that is not up to the Flipper."""
        options, turn = self.options, self.turn
        waiting = self.winners or options.pace_ms or self.champion is not None or (turn and turn.counting)
        if waiting or (options.real_cards and not self.last_card):
            return None
        return turn.lands + SHORTEST_LOOK if turn else self.changed_at


def next_deadline(state: State) -> int | None:
    turn, pace = state.turn, state.options.pace_ms
    if state.winners:
        return None
    if turn and turn.counting:
        return turn.lands + TWO_COUNT
    if turn and turn.settled and state.last_card:
        return state.changed_at + LAST_GLANCE
    if pace is None:
        return None
    if turn is None or turn.settled:
        return state.changed_at + GLANCE
    return max(turn.lands, state.changed_at) + pace


def outcome(state: State) -> Outcome | None:
    return Outcome(state.winners, state.piles.scores) if state.winners else None


def inventory(state: State) -> Iterator[Card]:
    piles = state.piles
    for cards in (state.deck, piles.doghouse, *piles.won):
        yield from cards
    yield from state.unclaimed
    if state.anchor:
        yield state.anchor


def faults(state: State) -> Iterator[str]:
    if state.anchor and not state.anchor.is_scene:
        yield "the Anchor is a special"
    if state.turn:
        seats = [call.seat for call in state.turn.calls]
        if len(set(seats)) < len(seats):
            yield "a player has two calls on one card"
        if not set(seats) <= set(state.turn.callers):
            yield "a call counts from somebody who may not call"
        if set(seats) & set(state.race.seats):
            yield "a player who has called may call again"
    if state.tied and not {state.flipper, *state.race.seats, *state.winners} <= set(state.tied):
        yield "somebody who is not tied plays Sudden Zoom"
    scores = state.piles.scores
    if any(scores[seat] < max(scores) for seat in state.winners):
        yield "a winner has not the highest score"
