"""First right answer wins: who may answer what is showing, and from when."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.errors import LockedOut, NotNow, NotYourTurn, TooLate


@dataclass(frozen=True, slots=True)
class Race:
    """Answers are admitted in time order, and the first right one closes the race.

    `number` tells one race from the next, so that an answer is never held against cards that its maker
    had not yet seen. `Race()` is the closed race before the first.
    """

    number: int = 0
    seats: tuple[int, ...] = ()
    opens: int = 0
    locks: tuple[tuple[int, int], ...] = ()  # (seat, until)

    def next(self, seats: Iterable[int], opens: int) -> "Race":
        """Return the following race. Lock-outs carry over, unless this one was closed first."""
        return Race(self.number + 1, tuple(seats), opens, self.locks)

    def closed(self) -> "Race":
        return replace(self, seats=(), locks=())

    def without(self, seat: int) -> "Race":
        """Return the race without a seat that has used its only answer."""
        return replace(self, seats=tuple(other for other in self.seats if other != seat))

    def with_lock_out(self, seat: int, until: int) -> "Race":
        return replace(self, locks=(*(lock for lock in self.locks if lock[0] != seat), (seat, until)))

    def locked_until(self, seat: int) -> int | None:
        return dict(self.locks).get(seat)

    def require_entrant(self, seat: int | None) -> int:
        """Return the seat, or raise if it is not in this race. A locked-out seat is still in it."""
        if not self.seats:
            raise TooLate("There is nothing to answer now.")
        if seat is None or seat not in self.seats:
            raise NotYourTurn("You may not answer this one.")
        return seat

    def admit(self, seat: int | None, at: int) -> int:
        """Return the seat, or raise if it may not answer at this moment."""
        entrant = self.require_entrant(seat)
        if at < self.opens:
            raise NotNow("Too early: wait for the card.")
        if at < (self.locked_until(entrant) or 0):
            raise LockedOut("Wait a moment after a wrong answer.")
        return entrant
