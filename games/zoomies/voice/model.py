"""Moonshine Tiny (Jeffries et al., 2024), a small speech recogniser, from its makers' package."""

import importlib.util
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.zoomies.voice.sound import RATE, Sound
from vision.runtime import import_onnxruntime

_START, _END = 1, 2
_HEADS, _HEAD_SIZE = 8, 36
_WORD_START = "▁"
_LOUDNESS = 0.06
_PADDING = (RATE // 4, RATE * 3 // 8)


@cache
def model_folder() -> Path | None:
    """Return the model's folder, or None unless the `voice` extra is installed."""
    package = importlib.util.find_spec("moonshine_voice")
    if package is None or package.origin is None or importlib.util.find_spec("onnxruntime") is None:
        return None
    folder = Path(package.origin).parent / "assets" / "tiny-en"
    return folder if (folder / "encoder_model.ort").is_file() else None


@dataclass(frozen=True, eq=False)
class Hearing:
    """The model's log-probabilities for one sound."""

    texts: dict[str, float]
    """For each text, that the model writes it and then pauses or repeats it."""
    openings: NDArray[np.float32]
    """For each token of its vocabulary, that the model begins with it."""


class SpeechModel:
    def __init__(self, folder: Path) -> None:
        onnxruntime = import_onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(folder / name, options, providers=["CPUExecutionProvider"])
            for name in ("encoder_model.ort", "decoder_model_merged.ort")
        )
        self.vocabulary = _read_vocabulary((folder / "tokenizer.bin").read_bytes())
        self._stops = [_END, *(self.vocabulary[mark] for mark in (".", "!", "?", ",", "..."))]

    def hear(self, sound: Sound, texts: Sequence[str]) -> Hearing:
        """Score how likely the sound is to be each text. The texts must be ASCII."""
        sound = np.pad(sound * (_LOUDNESS / (sound.std() + 1e-6)), _PADDING).astype(np.float32)
        given = {"input_values": sound[None], "attention_mask": np.ones((1, len(sound)), np.int64)}
        encoded = self._encoder.run(None, given)[0]
        spelled, rows = [self._spell(text) for text in texts], len(texts)
        longest = max(map(len, spelled))
        padded = [[_START, *pieces, *[_END] * (longest - len(pieces))] for pieces in spelled]
        no_past = np.zeros((rows, _HEADS, 0, _HEAD_SIZE), np.float32)
        given = {each.name: no_past for each in self._decoder.get_inputs()} | {
            "input_ids": np.array(padded, np.int64),
            "encoder_hidden_states": np.repeat(encoded, rows, axis=0),
            "encoder_attention_mask": np.ones((rows, encoded.shape[1]), np.int64),
            "use_cache_branch": np.array([False]),
        }
        scores = []
        for pieces, logits in zip(spelled, self._decoder.run(["logits"], given)[0], strict=True):
            shifted = logits[: len(pieces) + 1] - logits[: len(pieces) + 1].max(axis=1, keepdims=True)
            *steps, after = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
            written = sum(step[piece] for step, piece in zip(steps, pieces, strict=True))
            scores.append(written + np.logaddexp.reduce(after[[*self._stops, pieces[0]]]))
        return Hearing(dict(zip(texts, map(float, scores), strict=True)), steps[0])

    def _spell(self, text: str) -> list[int]:
        """Tokenise a text by byte-pair encoding: the pair that is earliest in the vocabulary joins first."""
        pieces, numbers = list(f" {text}"), self.vocabulary
        while pairs := [
            (numbers[a + b], at) for at, (a, b) in enumerate(pairwise(pieces)) if a + b in numbers
        ]:
            at = min(pairs)[1]
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return [numbers[piece] for piece in pieces]


def _read_vocabulary(data: bytes) -> dict[str, int]:
    """Parse the tokenizer file, in which each token follows its length.

    A letter comes after its raw byte, and replaces it.
    """
    numbers, at = {}, 0
    for number in count():
        if at >= len(data):
            break
        numbers[data[at + 1 : at + 1 + data[at]].decode(errors="ignore").replace(_WORD_START, " ")] = number
        at += 1 + data[at]
    return numbers
