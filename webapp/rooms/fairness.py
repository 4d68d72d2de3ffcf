"""Latency compensation, so that a faster player does not lose a race through a slower connection.

A device says when its answer was made. The server accepts that time only as far back as the round trip that
it has measured to the device. It holds every action until no earlier one can still arrive.
"""

import secrets
from collections import deque
from collections.abc import Iterable

from webapp.rooms.limits import MAX_LAG_MS

JITTER_MS = 25
JITTER_SHARE = 0.25
SAMPLES = 5


class Latencies:
    def __init__(self) -> None:
        self._probes: dict[str, deque[tuple[int, int]]] = {}
        self._trips: dict[str, deque[int]] = {}
        self._declared: dict[str, int] = {}

    def send_probe(self, device: str, now: int) -> int:
        probe = secrets.randbelow(10**9)
        self._probes.setdefault(device, deque(maxlen=SAMPLES)).append((probe, now))
        return probe

    def record_echo(self, device: str, probe: int, now: int) -> None:
        if (sent := dict(self._probes.get(device, ())).get(probe)) is not None:
            self._probes[device].remove((probe, sent))
            self._trips.setdefault(device, deque(maxlen=SAMPLES)).append(now - sent)

    def forget(self, device: str) -> None:
        self._probes.pop(device, None)
        self._trips.pop(device, None)

    def declare(self, source: str, delay_ms: int) -> None:
        """Declare how late a camera or microphone reports its answers. 0 removes the source."""
        self._declared[source] = delay_ms
        if not delay_ms:
            del self._declared[source]

    def allowance(self, source: str) -> int:
        if source in self._declared:
            return self._declared[source]
        if source not in self._trips:
            return 0
        # The second slowest trip: one stall should not make the whole table wait.
        trip = sorted(self._trips[source])[-2:][0]
        return min(MAX_LAG_MS, round(trip * (1 + JITTER_SHARE)) + JITTER_MS)

    def accepted_time(self, source: str, claimed: int | None, now: int) -> int:
        return now if claimed is None else max(now - self.allowance(source), min(claimed, now))

    def hold_time(self, devices: Iterable[str], but: str = "") -> int:
        """Return how many milliseconds to wait until no earlier input can arrive from these devices or a
        declared source.
        """
        return max((self.allowance(rival) for rival in {*devices, *self._declared} - {but}), default=0)
