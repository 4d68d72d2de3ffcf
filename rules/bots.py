"""A bot's seat, strength and random numbers."""

import enum
import random
from dataclasses import dataclass


class Strength(enum.StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Bot:
    seat: int
    strength: Strength
    seed: int

    def rng(self, *situation: int | str) -> random.Random:
        """Return a random generator seeded by the situation, so that a bot asked twice gives the same answer.

        A record holds what bots did, so a replay never depends on these dice.
        """
        return random.Random(repr((self.seed, self.seat, situation)))
