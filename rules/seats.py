"""Who plays with whom, and in what order."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import TypeVar

from common.fields import Fields
from rules.errors import BadOptions

T = TypeVar("T")


def with_item(values: tuple[T, ...], place: int, value: T) -> tuple[T, ...]:
    """Return the tuple with one entry replaced."""
    return (*values[:place], value, *values[place + 1 :])


@dataclass(frozen=True, slots=True)
class Seating:
    """Seats, numbered clockwise from 0, and their sides. A side takes turns and scores: a player, or a team.

    >>> Seating((0, 1, 0)).seats_of(0)
    (0, 2)
    """

    side_of: tuple[int, ...]

    @classmethod
    def alone(cls, players: int) -> "Seating":
        return cls(tuple(range(players)))

    @classmethod
    def in_two_teams(cls, options: Fields, players: int) -> "Seating":
        """Read two teams from the option `teams`: true for alternate seats, or each seat's team, 0 or 1."""
        if options.raw("teams") is True:
            side_of = tuple(seat % 2 for seat in range(players))
        elif isinstance(options.raw("teams"), list):
            side_of = options.per_seat("teams", players, 0, 1)
        else:
            raise options.invalid("teams", "true, false or a list")
        if len(set(side_of)) != 2:
            raise BadOptions("options: each of the two teams needs a player")
        return cls(side_of)

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(len(self.side_of)))

    @property
    def sides(self) -> int:
        return max(self.side_of) + 1

    def seats_of(self, side: int) -> tuple[int, ...]:
        return tuple(seat for seat, its_side in enumerate(self.side_of) if its_side == side)

    def after(self, side: int, skipping: Container[int] = ()) -> int:
        """Return the next side clockwise that is not skipped, or `side` itself if there is none."""
        clockwise = ((side + step) % self.sides for step in range(1, self.sides))
        return next((other for other in clockwise if other not in skipping), side)

    def leaders(self, side_scores: Sequence[int]) -> tuple[int, ...]:
        """Return the seats of every side with the highest score."""
        best = max(side_scores)
        return tuple(seat for seat, side in enumerate(self.side_of) if side_scores[side] == best)
