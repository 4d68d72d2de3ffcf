"""Which call, if any, a burst of sound is.

A transcript of one shouted word is unreliable, so the model is asked how likely each call is instead.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

import numpy as np

from boards.zoomies.pet import Pet
from games.zoomies.cards import Word
from webapp.errors import Refusal
from webapp.zoomies.voice.model import SpeechModel, model_folder
from webapp.zoomies.voice.sound import RATE, Sound

Scores = dict[Word, float]

# The log-probability that a word needs where it is the right call. Chosen on the benchmark's tuning voices.
NEEDED = {Word.PACK: -10.7, Word.MINE: -5.0, Word.ZOOMIES: -15.5, Word.NAME: -12.5}
# And how much more where it would be a false call, since talk must cost nothing.
SURER = {Word.PACK: 5.7, Word.MINE: 1.5, Word.ZOOMIES: 5.5, Word.NAME: 8.0}
_HOPELESS = 5.0  # So far below what is needed, a second hearing would not help.
_LOUDNESS = 0.06
_PADDING = (RATE // 4, RATE * 3 // 8)
_CHILD = (8, 7)  # Slower and lower: the model has heard mostly adults.


class Spotter:
    """Safe to share between threads."""

    def __init__(self, model: SpeechModel) -> None:
        self._model = model

    def for_card(self, name: str, right: Word | None) -> Callable[[Sound], Word | None]:
        return lambda sound: decide(self.scores(sound, name), right)

    def scores(self, sound: Sound, name: str) -> Scores:
        """`name` is from `spoken_name`, and may be empty."""
        from scipy.signal import resample_poly  # It would slow the start of the app.

        texts = {
            word: name if word == Word.NAME else word.capitalize()
            for word in Word
            if name or word != Word.NAME
        }
        sound = sound * (_LOUDNESS / (sound.std() + 1e-6))
        first = self._hear(sound, texts)
        if max(score - NEEDED[word] for word, score in first.items()) < -_HOPELESS:
            return first
        second = self._hear(resample_poly(sound, *_CHILD), texts)
        return {word: (first[word] + second[word]) / 2 for word in texts}

    def _hear(self, sound: Sound, texts: dict[Word, str]) -> Scores:
        padded = np.pad(sound, _PADDING).astype(np.float32)
        return dict(
            zip(texts, self._model.log_probabilities(padded, list(texts.values())).tolist(), strict=True)
        )


def decide(scores: Scores, right: Word | None) -> Word | None:
    """The card on show sets how sure to be. It never turns one call into another."""
    word = max(scores, key=lambda each: scores[each] - NEEDED[each] - SURER[each] / 2)
    return word if scores[word] > NEEDED[word] + (0 if word == right else SURER[word]) else None


def spoken_name(pet: Pet) -> str:
    """The name in the English model's letters. Empty if it has none, and then only its button calls it."""
    plain = unicodedata.normalize("NFKD", pet.sounds_like or pet.name).encode("ascii", "ignore").decode()
    return " ".join(word[0].upper() + word[1:].lower() for word in re.findall(r"[A-Za-z][A-Za-z']*", plain))


def can_listen() -> bool:
    return model_folder() is not None


@cache
def spotter() -> Spotter:
    if (folder := model_folder()) is None:
        raise Refusal('Listening needs the voice extra: pip install ".[voice]".', 501)
    return Spotter(SpeechModel(folder))
