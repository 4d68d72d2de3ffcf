"""A pile of cards: a draw deck, a discard pile, or a player's winnings."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Deck(Generic[T]):
    """Cards, the top one first.

    >>> card, rest = Deck(("a", "b")).draw()
    >>> list(rest.with_bottom(card))
    ['b', 'a']
    """

    cards: tuple[T, ...] = ()

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[T]:
        return iter(self.cards)

    def draw(self) -> tuple[T, "Deck[T]"]:
        return self.cards[0], Deck(self.cards[1:])

    def with_top(self, card: T) -> "Deck[T]":
        return Deck((card, *self.cards))

    def with_bottom(self, card: T) -> "Deck[T]":
        return Deck((*self.cards, card))

    def without(self, card: T) -> "Deck[T]":
        place = self.cards.index(card)
        return Deck(self.cards[:place] + self.cards[place + 1 :])
