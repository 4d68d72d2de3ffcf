"""Seeded random numbers. They use SHA-256, because `random` may shuffle differently in another Python."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Chance:
    """An immutable random generator. Each draw also returns the next generator, to keep in the state.

    >>> Chance(7).below(6)[0] == Chance(7).below(6)[0]
    True
    """

    seed: int
    drawn: int = 0

    def below(self, bound: int) -> tuple[int, "Chance"]:
        """Draw a number from 0 to `bound` - 1. With 256 bits, the modulo bias is negligible."""
        digest = hashlib.sha256(f"{self.seed}:{self.drawn}".encode()).digest()
        return int.from_bytes(digest, "big") % bound, Chance(self.seed, self.drawn + 1)

    def shuffled(self, items: Iterable[T]) -> tuple[tuple[T, ...], "Chance"]:
        """Return the items in random order (Fisher-Yates), and the next generator."""
        result, chance = list(items), self
        for last in range(len(result) - 1, 0, -1):
            other, chance = chance.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return tuple(result), chance
