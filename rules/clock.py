"""Countdowns, in whole milliseconds of game time. Game time stands still in a pause."""

from dataclasses import dataclass

from common.fields import Json

SECOND = 1000


@dataclass(frozen=True, slots=True)
class Clock:
    """A running countdown. `total` is the length of the full dial.

    >>> Clock.start(2000, 15 * SECOND).extended(15 * SECOND).left(7000)
    25000
    """

    ends: int
    total: int

    @classmethod
    def start(cls, at: int, duration: int) -> "Clock":
        return cls(at + duration, duration)

    def left(self, at: int) -> int:
        return self.ends - at

    def extended(self, duration: int) -> "Clock":
        return Clock(self.ends + duration, self.total + duration)

    def stop(self, at: int) -> "StoppedClock":
        return StoppedClock(self.left(at), self.total)

    def to_json(self) -> Json:
        return {"ends": self.ends, "total": self.total}


@dataclass(frozen=True, slots=True)
class StoppedClock:
    left: int
    total: int

    def restart(self, at: int) -> Clock:
        return Clock(at + self.left, self.total)
