"""Sounds for the listener's tests."""

import numpy as np
import pytest

from benchmarks.zoomies.voices import Voice
from games.zoomies.voice.sound import RATE
from games.zoomies.voice.spotter import can_listen

VOICE = Voice("flite", "rms")
needs_a_voice = pytest.mark.skipif(
    not (can_listen() and VOICE.installed), reason="needs the voice extra and the flite synthesiser"
)


def hum(ms):
    return np.sin(np.arange(RATE * ms // 1000) * 0.5).astype(np.float32)


def track(ms, *parts, seed=0):
    """Faint noise, with each (sound, start in ms, gain) on it."""
    sound = np.random.default_rng(seed).normal(0, 0.001, RATE * ms // 1000).astype(np.float32)
    for part, start, gain in parts:
        sound[RATE * start // 1000 :][: len(part)] += gain * part
    return sound


def pcm(sound):
    return (np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes()
