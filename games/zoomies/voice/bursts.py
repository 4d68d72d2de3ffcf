"""Finds short bursts in one microphone's stream. A call is short and stands alone, unlike a sentence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from games.zoomies.voice.sound import RATE, Sound

STEP_MS = 10
_STEP = RATE * STEP_MS // 1000
# In steps:
_BEFORE = 40  # the background that a burst must stand out from
_LEAD, _TAIL = 20, 18  # kept before and after a burst; _TAIL of quiet also ends it
_SHORTEST, _LONGEST = 8, 130
_SOFT_START = 12  # how long a weak first consonant may be
_ATTACK = 15
_JUMP_MS = 500  # Clocks that differ by more than this mean that sound was lost, or a new game began.
# In dB:
_RISE, _ABOVE, _FADE = 6, 3, 20
_OVER = 5  # A burst ends this close to the background, which may have risen meanwhile.
_SWELL = 9  # A burst has swelled this close to its peak, and a shout stands this far above talk.
_FAINTEST = -48


@dataclass(frozen=True, eq=False)
class Burst:
    sound: Sound
    began: int
    """The start of the word, in ms."""
    swelled: int
    """When it came near its peak, in ms."""
    attack: float
    """Its loudness at the start, in dB, before a second shouter can have joined in."""


class BurstFinder:
    def __init__(self) -> None:
        self._samples: Sound = np.zeros(0, np.float32)
        self._levels: list[float] = []
        self._times: list[int] = []
        self._start: int | None = None
        self._background = 0.0
        self.heard_until: int | None = None

    @property
    def open_since(self) -> int | None:
        """The start time of the burst under way, or None."""
        return None if self._start is None else self._times[max(self._start - _SOFT_START, 0)]

    def follows_on(self, at: int) -> bool:
        return self.heard_until is None or abs(at - self.heard_until) <= _JUMP_MS

    def add(self, samples: Sound, at: int) -> list[Burst]:
        """Add samples that began at `at`, and return the bursts that have now ended."""
        done = len(self._levels)
        first_ms = at - (len(self._samples) - done * _STEP) * 1000 // RATE
        self._samples = np.concatenate([self._samples, samples])
        self.heard_until = at + len(samples) * 1000 // RATE
        bursts = []
        for step, level in enumerate(_levels(self._samples[done * _STEP :]).tolist()):
            self._levels.append(level)
            self._times.append(first_ms + step * STEP_MS)
            if burst := self._advance():
                bursts.append(burst)
        self._forget()
        return bursts

    def _advance(self) -> Burst | None:
        levels, now = self._levels, len(self._levels) - 1
        if self._start is None:
            if now >= _BEFORE and levels[now] > max(min(levels[-_BEFORE:]) + _RISE, _FAINTEST):
                self._background = sorted(levels[now - _BEFORE : now - 4])[_BEFORE * 6 // 10]
                self._start = now if levels[now] > self._background + _RISE else None
            return None
        start, peak = self._start, max(levels[self._start :])
        if now - start > _LONGEST + _TAIL:
            self._start = None
        elif now - start > 2 * _ATTACK and levels[now] > max(levels[start : now - 5]) + _SWELL:
            # A shout over somebody's talk.
            self._start, self._background = now, float(np.percentile(levels[start : now - 5], 80))
        elif now - start >= _TAIL and max(levels[-_TAIL:]) < max(self._background + _OVER, peak - _FADE):
            self._start = None
            return self._cut(start, peak) if now - _TAIL - start >= _SHORTEST else None
        return None

    def _cut(self, start: int, peak: float) -> Burst:
        levels = self._levels
        swell = next(step for step in range(start, len(levels)) if levels[step] > peak - _SWELL)
        began, audible = start, self._background + _ABOVE
        while began > start - _SOFT_START and max(levels[began - 2 : began]) > audible:
            began -= 1
        # Whatever came long before the swell was somebody else, further off.
        began = max(began, swell - _ATTACK)
        attack = 10 * np.log10(np.mean(10 ** (np.array(levels[swell : swell + _ATTACK // 2]) / 10)))
        sound = self._samples[(began - _LEAD) * _STEP : len(levels) * _STEP]
        return Burst(sound, self._times[began], self._times[swell], float(attack))

    def _forget(self) -> None:
        old = (len(self._levels) if self._start is None else self._start) - _BEFORE
        if old > 0:
            self._samples = self._samples[old * _STEP :]
            del self._levels[:old], self._times[:old]
            self._start = None if self._start is None else self._start - old


def _levels(samples: Sound) -> NDArray[np.float32]:
    """Return the level of each whole step, in dB.

    The two lowest bins, under 200 Hz, are left out as rumble.
    """
    steps = samples[: len(samples) // _STEP * _STEP].reshape(-1, _STEP)
    power = 2 * np.square(np.abs(np.fft.rfft(steps)[:, 2:])).sum(axis=1) / _STEP**2
    return np.asarray(10 * np.log10(power + 1e-8), np.float32)
