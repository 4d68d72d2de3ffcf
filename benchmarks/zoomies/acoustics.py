"""What a room and a cheap microphone do to a voice."""

import numpy as np
from scipy.signal import butter, fftconvolve, lfilter, resample_poly

from games.zoomies.voice.sound import RATE, Sound


def loudness(sound: Sound) -> float:
    return float(np.sqrt(np.mean(np.square(sound))))


def raised(sound: Sound, rng: np.random.Generator) -> Sound:
    """Towards a child's shout: up to a quarter higher and quicker, brighter, and squashed."""
    higher = resample_poly(sound, 20, int(rng.integers(20, 26)))
    brighter = lfilter([1, -rng.uniform(0, 0.6)], [1], higher)
    return np.asarray(np.tanh(rng.uniform(0.5, 2.5) * brighter / np.abs(brighter).max()), np.float32)


def in_a_room(sound: Sound, rng: np.random.Generator, echo_db: float) -> Sound:
    """At a loudness of 1, with 0.3 to 0.5 s of echo that is `echo_db` weaker than the direct sound."""
    decay = rng.uniform(0.3, 0.5)
    time = np.arange(round(decay * RATE)) / RATE
    echo = rng.standard_normal(len(time)) * 10 ** (-3 * time / decay) * (time > 0.004)
    echo *= 10 ** (-echo_db / 20) / np.linalg.norm(echo)
    echo[0] = 1
    heard = lfilter(*butter(2, 150, "highpass", fs=RATE), fftconvolve(sound, echo))
    return np.asarray(heard / loudness(heard[: len(sound)]), np.float32)


def din(samples: int, rng: np.random.Generator) -> Sound:
    """Pink noise at a loudness of 1, which swells and fades as a household does."""
    spectrum = np.fft.rfft(rng.standard_normal(samples))
    frequencies = np.fft.rfftfreq(samples, 1 / RATE)
    pink = np.fft.irfft(spectrum / np.sqrt(np.maximum(frequencies, 100)) * (frequencies > 60), samples)
    swells = rng.uniform(-2, 2, 2 + samples * 2 // RATE)
    noise = pink * 10 ** (
        np.interp(np.linspace(0, len(swells) - 1, samples), range(len(swells)), swells) / 20
    )
    return np.asarray(noise / noise.std(), np.float32)
