"""Chance from a seed. It rests on SHA-256, because `random` may shuffle otherwise in another Python."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Chance:
    """A place in the stream of a seed. Each draw returns the next place: keep it in the state.

    >>> Chance(7).below(6)[0] == Chance(7).below(6)[0]
    True
    """

    seed: int
    drawn: int = 0

    def below(self, bound: int) -> tuple[int, "Chance"]:
        """A number from 0 to bound - 1. Out of 256 bits, the bias of the remainder is nil."""
        digest = hashlib.sha256(f"{self.seed}:{self.drawn}".encode()).digest()
        return int.from_bytes(digest, "big") % bound, Chance(self.seed, self.drawn + 1)

    def shuffled(self, items: Iterable[T]) -> tuple[tuple[T, ...], "Chance"]:
        """Fisher-Yates."""
        result, chance = list(items), self
        for last in range(len(result) - 1, 0, -1):
            other, chance = chance.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return tuple(result), chance
