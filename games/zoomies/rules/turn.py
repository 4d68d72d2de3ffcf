"""One turned card and the calls on it.

Verdicts and winnings are worked out from the calls each time, so the table overrules by editing that list.
"""

from dataclasses import dataclass, replace
from typing import Literal

from games.zoomies.rules.cards import VET, YOUR_PET, Card, Word, right_call
from rules import SECOND, Deck, with_item

FLIGHT = 600  # ms from the flip until the card has landed
TWO_COUNT = 2 * SECOND

Verdict = Literal["right", "false", "late"]


@dataclass(frozen=True, slots=True)
class Call:
    seat: int
    word: Word
    at: int
    by_ear: bool = False


@dataclass(frozen=True, slots=True)
class Turn:
    card: Card
    anchor: Card
    at: int
    flipper: int
    callers: tuple[int, ...]  # who may call on it
    sitting_out: frozenset[int]
    calls: tuple[Call, ...] = ()
    counted: bool = False  # the two-count on VET! is over

    @property
    def lands(self) -> int:
        return self.at + FLIGHT

    @property
    def right(self) -> Word | None:
        return right_call(self.anchor, self.card)

    @property
    def winning_call(self) -> Call | None:
        return next((call for call in self.calls if call.word == self.right), None)

    @property
    def settled(self) -> bool:
        return self.counted or self.winning_call is not None

    @property
    def counting(self) -> bool:
        return self.card == VET and not self.counted

    def takes_calls(self, at: int) -> bool:
        return self.at <= at and (self.card != VET or at < self.lands + TWO_COUNT)

    def verdicts(self) -> list[tuple[Call, Verdict]]:
        """Return each call with its verdict. A late call changes nothing, but shows the winner's lead."""
        first = self.calls.index(winning) if (winning := self.winning_call) else len(self.calls)
        return [
            (call, "false" if place < first else "right" if place == first else "late")
            for place, call in enumerate(self.calls)
        ]


@dataclass(frozen=True, slots=True)
class Piles:
    """The cards that have been played, and who sits out the next Scene. A player's top card is the newest."""

    doghouse: Deck[Card]
    won: tuple[Deck[Card], ...]
    benched: frozenset[int] = frozenset()

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(sum(card.points for card in cards) for cards in self.won)

    def discarding(self, *cards: Card) -> "Piles":
        return replace(self, doghouse=Deck((*reversed(cards), *self.doghouse)))

    def benching(self, seat: int) -> "Piles":
        return replace(self, benched=self.benched | {seat})

    def penalising(self, seat: int, count: int) -> "Piles":
        """Return the piles after a false call's penalty. The newest Scenes go first, and YOUR PET last."""
        held = self.won[seat]
        if not held:
            return self.benching(seat)
        returned = sorted(held, key=lambda card: (card == YOUR_PET, card == VET))[:count]
        kept = Deck(tuple(card for card in held if card not in returned))
        return replace(self.discarding(*returned), won=with_item(self.won, seat, kept))

    def awarding(self, seat: int, card: Card) -> "Piles":
        doghouse = self.doghouse.without(card) if card in self.doghouse.cards else self.doghouse
        return replace(self, doghouse=doghouse, won=with_item(self.won, seat, self.won[seat].with_top(card)))


def stake(turn: Turn) -> Card:
    """Return the card that leaves the table on this turn: the old Anchor, or the special itself."""
    return turn.anchor if turn.card.is_scene else turn.card


def prizes(turn: Turn, before: Piles) -> tuple[Card, ...]:
    """Return the cards that the right call takes.

    `before` is from the flip, so a card lost since is never the bonus.
    """
    return (stake(turn), *(before.doghouse.cards[:1] if turn.right == Word.ZOOMIES else ()))


def after_calls(turn: Turn, before: Piles, penalty: int) -> Piles:
    piles = before
    for call, verdict in turn.verdicts():
        if verdict == "false":
            piles = piles.penalising(call.seat, penalty)
        elif verdict == "right":
            for card in prizes(turn, before):
                piles = piles.awarding(call.seat, card)
    return piles


def after_sudden_calls(turn: Turn, before: Piles) -> Piles:
    """Return the piles after calls in Sudden Zoom, where a false call benches a player and no card changes
    hands.
    """
    return replace(before, benched=frozenset(call.seat for call, v in turn.verdicts() if v == "false"))
