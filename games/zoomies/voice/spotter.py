"""Keyword spotting: decides which call, if any, a burst of sound is.

A transcript of one shouted word is unreliable, so the model is asked how likely each call is instead.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

import numpy as np

from games.zoomies.art.pet import Pet
from games.zoomies.rules.cards import Word
from games.zoomies.voice.model import SpeechModel, model_folder
from games.zoomies.voice.rivals import PackVerifier
from games.zoomies.voice.sound import Sound
from webapp.errors import Refusal

Scores = dict[Word, float]
"""A score for each word. Over 0 it counts if it is the right call, and over 1 it can be penalised too."""

# What the model's scores are at 0 and at 1. Chosen on the benchmark's tuning voices.
_SCALES = {
    Word.PACK: (-1.9, 0.4),
    Word.MINE: (-5.0, -1.8),
    Word.ZOOMIES: (-16.0, -8.5),
    Word.NAME: (-12.4, -4.0),
}
_HOPELESS = -0.7  # A second hearing would not help.


class Spotter:
    """Recognises calls with the speech model. It is thread-safe."""

    def __init__(self, model: SpeechModel) -> None:
        self._model = model
        self._verifier = PackVerifier(model.vocabulary)

    def for_card(self, name: str, right: Word | None) -> Callable[[Sound], Word | None]:
        return lambda sound: decide(self.scores(sound, name), right)

    def scores(self, sound: Sound, name: str) -> Scores:
        """Score a sound against each call. `name` is from `spoken_name`, and may be empty."""
        first = self._hear(sound, name)
        if max(first.values()) < _HOPELESS:
            return first
        second = self._hear(pitched_down(sound), name)
        return {word: (first[word] + second[word]) / 2 for word in first}

    def _hear(self, sound: Sound, name: str) -> Scores:
        texts = {word: text for word in Word if (text := name if word == Word.NAME else word.capitalize())}
        hearing = self._model.hear(sound, list(texts.values()))
        raw = {word: hearing.texts[text] for word, text in texts.items()}
        raw[Word.PACK] = self._verifier.log_odds(hearing)
        return {
            word: (raw[word] - low) / (high - low) for word, (low, high) in _SCALES.items() if word in raw
        }


def pitched_down(sound: Sound) -> Sound:
    """Return the sound slower and lower, since the model was trained on few children and few shouts."""
    from scipy.signal import resample_poly  # It would slow the start of the app.

    return np.asarray(resample_poly(sound, 8, 7), np.float32)


def decide(scores: Scores, right: Word | None) -> Word | None:
    """Return the best-scoring word if it is clear enough, or None. The right call has a lower threshold."""
    word = max(scores, key=scores.__getitem__)
    return word if scores[word] > (0 if word == right else 1) else None


def spoken_name(pet: Pet) -> str:
    """Return the pet's name in English letters. If that is empty, only the button can call it."""
    plain = unicodedata.normalize("NFKD", pet.sounds_like or pet.name).encode("ascii", "ignore").decode()
    return " ".join(word[0].upper() + word[1:].lower() for word in re.findall(r"[A-Za-z][A-Za-z']*", plain))


def can_listen() -> bool:
    return model_folder() is not None


def speech_model() -> SpeechModel:
    if (folder := model_folder()) is None:
        raise Refusal("Listening needs the voice extra: python run.py voice", 501)
    return SpeechModel(folder)


@cache
def spotter() -> Spotter:
    return Spotter(speech_model())
