"""Credits each shout to one device: the one whose microphone heard it loudest."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from games.zoomies.rules.cards import Word
from games.zoomies.voice.bursts import Burst, BurstFinder
from games.zoomies.voice.sound import Sound

SAME_SHOUT_MS = 150
"""Bursts that swell so close together are one shout. It allows for the devices' clocks."""
PATIENCE_MS = 600
"""How far behind the others a microphone may be, and still be waited for."""
NEARLY_AS_LOUD_DB = 4


@dataclass(frozen=True)
class Heard:
    device: str
    word: Word
    at: int


@dataclass(frozen=True)
class Shout:
    bursts: tuple[tuple[str, Burst], ...]
    """Each device's burst, the loudest first."""

    def calls(self, spot: Callable[[Sound], Word | None]) -> Iterator[Heard]:
        """Yield the calls in this shout.

        Two players may shout different words at once, each loudest on their own device.
        """
        top, credited = self.bursts[0][1].attack, set[Word]()
        for device, burst in self.bursts:
            if (
                burst.attack >= top - NEARLY_AS_LOUD_DB
                and (word := spot(burst.sound))
                and word not in credited
            ):
                yield Heard(device if credited else self.bursts[0][0], word, burst.began)
                credited.add(word)


class Microphones:
    """Groups the bursts from a table's microphones into shouts. It is thread-safe."""

    def __init__(self) -> None:
        self._finders: dict[str, BurstFinder] = {}
        self._waiting: list[tuple[str, Burst]] = []
        self._credited: list[int] = []
        self._lock = threading.Lock()

    def hear(self, device: str, samples: Sound, at: int) -> list[Shout]:
        """Add a device's next samples, and return the shouts that no other device can still add to."""
        with self._lock:
            if device not in self._finders or not self._finders[device].follows_on(at):
                self._finders[device] = BurstFinder()
                self._waiting = [each for each in self._waiting if each[1].swelled < at]
                self._credited = [earlier for earlier in self._credited if earlier < at]
            finder = self._finders[device]
            self._waiting += [(device, burst) for burst in finder.add(samples, at)]
            return list(self._ready(finder.heard_until or at))

    def _ready(self, now: int) -> Iterator[Shout]:
        while self._waiting:
            first = min(burst.swelled for _, burst in self._waiting)
            if any(_may_add_to(finder, first, now) for finder in self._finders.values()):
                return
            together = [each for each in self._waiting if each[1].swelled <= first + SAME_SHOUT_MS]
            self._waiting = [each for each in self._waiting if each not in together]
            # A late device must not have the same shout credited again.
            if all(abs(first - earlier) > SAME_SHOUT_MS for earlier in self._credited):
                self._credited = [*self._credited[-7:], first]
                yield Shout(tuple(sorted(together, key=lambda each: -each[1].attack)))


def _may_add_to(finder: BurstFinder, swelled: int, now: int) -> bool:
    if finder.heard_until is None or abs(now - finder.heard_until) > PATIENCE_MS:
        return False
    return (finder.heard_until if finder.open_since is None else finder.open_since) <= swelled + SAME_SHOUT_MS
