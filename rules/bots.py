"""What a bot is given to decide with."""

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

    def luck(self, *situation: int | str) -> random.Random:
        """The same dice for the same situation, so that asking a bot again does not restart its thinking.

        A record holds what bots did, so a replay never depends on these dice.
        """
        return random.Random(repr((self.seed, self.seat, situation)))
