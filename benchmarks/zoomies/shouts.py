"""Calls and talk, streamed through the listener as a browser would send them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.zoomies.acoustics import din, in_a_room, raised
from benchmarks.zoomies.voices import Voice
from games.zoomies.art.pet import Pet
from games.zoomies.rules.cards import Word
from games.zoomies.voice.microphones import Microphones, Shout
from games.zoomies.voice.sound import RATE, Sound
from games.zoomies.voice.spotter import Scores, spoken_name, spotter

STRETCH = 1920
QUIET_MS = 600  # before each utterance
SLOWNESSES = (0.85, 1.0, 1.25)
_LEVEL = 0.1


@dataclass(frozen=True)
class Trial:
    word: Word | None
    """None for talk."""
    text: str
    seconds: float
    heard: list[Scores]
    """For each burst."""
    timing_error_ms: int | None


def recording(said: Sound, snr_db: float, rng: np.random.Generator, far_db: float = 0) -> Sound:
    """What a phone records of it, which begins `QUIET_MS` in. A far phone gets more of the room."""
    sound = in_a_room(said, rng, rng.uniform(8, 14) - far_db) * 10 ** (-far_db / 20)
    sound = np.pad(sound, (RATE * QUIET_MS // 1000, RATE // 4))
    return np.asarray(_LEVEL * (sound + din(len(sound), rng) * 10 ** (-snr_db / 20)), np.float32)


def stream(recordings: Sequence[Sound], clock_errors: Sequence[int] = (0,)) -> list[Shout]:
    """The devices are named "0", "1" and so on."""
    microphones = Microphones()
    return [
        shout
        for start in range(0, max(map(len, recordings)), STRETCH)
        for device, (sound, error) in enumerate(zip(recordings, clock_errors, strict=True))
        for shout in microphones.hear(
            str(device), sound[start : start + STRETCH], start * 1000 // RATE + error
        )
    ]


def calls(voice: Voice, names: Sequence[str], snr_db: float, rng: np.random.Generator) -> Iterator[Trial]:
    """Each of the four calls at three speeds, twice over."""
    for word in Word:
        for slowness in SLOWNESSES * 2:
            name = str(rng.choice(names))
            text = f"{name if word == Word.NAME else word.capitalize()}!"
            yield _trial(word, text, voice, slowness, name, snr_db, rng)


def talk(
    voice: Voice, lines: Sequence[str], names: Sequence[str], rng: np.random.Generator
) -> Iterator[Trial]:
    """As loud and as near as a call, which is harder than real talk."""
    for line in lines:
        yield _trial(None, line, voice, 1.0, str(rng.choice(names)), rng.uniform(15, 30), rng)


def credited_phones(voice: Voice, rng: np.random.Generator) -> list[str]:
    """Who is credited with a shout at phone "0". Two others are 6 to 14 dB away; gains vary by 2 dB."""
    said = raised(voice.say(f"{rng.choice(['Pack', 'Mine', 'Zoomies'])}!"), rng)
    distances = (0, *rng.uniform(6, 14, 2))
    recordings = [recording(said, 30, rng, far) * 10 ** (rng.uniform(-2, 2) / 20) for far in distances]
    shouts = stream(recordings, rng.integers(-40, 41, 3).tolist())
    return [call.device for shout in shouts for call in shout.calls(lambda sound: Word.PACK)]


def _trial(
    word: Word | None,
    text: str,
    voice: Voice,
    slowness: float,
    name: str,
    snr_db: float,
    rng: np.random.Generator,
) -> Trial:
    said = raised(voice.say(text, slowness), rng)
    bursts = [shout.bursts[0][1] for shout in stream([recording(said, snr_db, rng)])]
    heard = [spotter().scores(burst.sound, spoken_name(Pet(name))) for burst in bursts]
    return Trial(word, text, len(said) / RATE, heard, bursts[0].began - QUIET_MS if bursts else None)
