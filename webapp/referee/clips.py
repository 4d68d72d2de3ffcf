"""Buffers a camera's last few seconds in memory, so that a disputed call can be saved as a clip."""

import bisect
import secrets
from collections import deque
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from boards.pack import Pack
from vision.camera.arrays import Size

RATE = 30
SECONDS_BEFORE = 5
"""Long enough to show the hand arrive."""
SECONDS_AFTER = 0.7
"""A replay may complete the hold a little later than the live camera did."""
MAX_BYTES = 24_000_000
"""The limit for the frames before a call, and separately for those after it."""
_LONGEST_GAP = 1.0
"""A frame that was repeated over a longer gap would look like a finger held still."""


class TimedFrame(NamedTuple):
    at: float
    data: bytes
    size: Size

    def follows(self, last: "TimedFrame") -> bool:
        return self.size == last.size and self.at - last.at <= _LONGEST_GAP


def _new_name() -> str:
    return f"call-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


@dataclass
class Clip:
    """The frames round one call."""

    pack: Pack
    shots: list[TimedFrame]
    judged: TimedFrame
    finger_width: float
    name: str = field(default_factory=_new_name)

    def extend(self, shot: TimedFrame) -> None:
        room = MAX_BYTES - sum(len(each.data) for each in self.shots if each.at > self.judged.at)
        soon = shot.at - self.judged.at <= SECONDS_AFTER
        if soon and shot.follows(self.shots[-1]) and len(shot.data) <= room:
            self.shots.append(shot)

    def at_constant_rate(self) -> tuple[list[TimedFrame], int]:
        """Return the frames resampled to `RATE` a second, and the index of the judged frame."""
        times = [round((shot.at - self.judged.at) * RATE) for shot in self.shots]
        ticks = range(times[0], times[-1] + 1)
        shown = [self.shots[bisect.bisect_right(times, tick) - 1] for tick in ticks]
        shown[-times[0]] = self.judged
        return shown, -times[0]


class FrameBuffer:
    def __init__(self) -> None:
        self._shots: deque[TimedFrame] = deque()
        self._bytes = 0

    def add(self, shot: TimedFrame) -> None:
        shots = self._shots
        if shots and not shot.follows(shots[-1]):
            self.clear()
        shots.append(shot)
        self._bytes += len(shot.data)
        while self._bytes > MAX_BYTES or shot.at - shots[0].at > SECONDS_BEFORE:
            self._bytes -= len(shots.popleft().data)

    def clear(self) -> None:
        self._shots.clear()
        self._bytes = 0

    def cut(self, pack: Pack, finger_width: float) -> Clip | None:
        """Return a clip whose judged frame is the newest one, or None if the buffer is empty."""
        if not self._shots:
            return None
        return Clip(pack, list(self._shots), self._shots[-1], round(finger_width, 1))
