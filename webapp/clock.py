"""The clock that games run on. It ignores changes to the date, and time that the computer spends asleep."""

import functools
import sys
import threading
import time
from collections.abc import Callable

LONGEST_GAP = 5.0
"""Rooms read the clock every second, so a longer gap means that the computer slept or stalled."""


def seconds_with_sleep() -> Callable[[], float]:
    """Return a monotonic clock that counts sleep.

    `time.monotonic` does so on Windows, but not on Linux or macOS.
    """
    if sys.platform == "win32":
        return time.perf_counter
    return functools.partial(time.clock_gettime, getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class AwakeClock:
    """A thread-safe clock that skips sleeps, so that no deadline passes while the computer is asleep."""

    def __init__(self, source: Callable[[], float] | None = None) -> None:
        self._source = source or seconds_with_sleep()
        self._lock = threading.Lock()
        self._last = self._source()
        self._asleep = 0.0
        self._slept = False

    def __call__(self) -> float:
        with self._lock:
            now = self._source()
            if now - self._last > LONGEST_GAP:
                self._asleep += now - self._last
                self._slept = True
            self._last = now
            return now - self._asleep

    def has_slept(self) -> bool:
        """Return whether the computer has slept since the last call."""
        self()
        with self._lock:
            slept, self._slept = self._slept, False
        return slept
