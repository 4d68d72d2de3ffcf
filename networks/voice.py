"""`python -m networks.voice` rewrites the weights of `games.zoomies.voice.rivals`."""

import json
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.suites import progress_bar
from benchmarks.zoomies.acoustics import raised
from benchmarks.zoomies.shouts import recording
from benchmarks.zoomies.talk import TUNING_SCRIPT
from benchmarks.zoomies.voices import TUNING, Voice
from games.zoomies.voice.bursts import BurstFinder
from games.zoomies.voice.rivals import PACK, WEIGHTS
from games.zoomies.voice.sound import Sound
from games.zoomies.voice.spotter import pitched_down, speech_model

RIVALS = 200
# Weights that are held less tightly learn the synthesisers, and do worse on a voice that was left out.
RIDGE, PACKS_OWN_RIDGE = 3.0, 0.003
SLOWNESSES = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5)


def main() -> None:
    model, rng, heard, is_pack = speech_model(), np.random.default_rng(0), [], []
    with progress_bar("voices", len(TUNING)) as bar:
        for voice in TUNING:
            for text, sound in _bursts(voice, rng):
                heard.append(
                    model.hear(pitched_down(sound) if rng.random() < 0.5 else sound, ["Pack"]).openings
                )
                is_pack.append(text[:-1] == "Pack")
            bar.update()
    likeliness = sum(map(np.exp, heard), np.zeros(len(heard[0])))
    likeliest = sorted(model.vocabulary, key=lambda piece: -likeliness[model.vocabulary[piece]])
    pieces = [PACK, *[piece for piece in likeliest if piece != PACK][:RIVALS]]
    numbers = [model.vocabulary[piece] for piece in pieces]
    weights, bias = _fit(np.array([openings[numbers] for openings in heard], float), np.array(is_pack))
    learnt = {"bias": round(bias, 3), "weights": dict(zip(pieces, weights.round(4).tolist(), strict=True))}
    WEIGHTS.write_text(json.dumps(learnt, indent=0) + "\n", encoding="utf-8")


def _bursts(voice: Voice, rng: np.random.Generator) -> Iterator[tuple[str, Sound]]:
    """The variants of espeak-ng sound much alike, so each of them counts for less."""
    words = ("Pack", "Mine", "Zoomies")
    lines = [(word + mark, slowness) for word in words for mark in "!.?" for slowness in SLOWNESSES]
    for text, slowness in lines + [(line, 1.0) for line in TUNING_SCRIPT.exclamations]:
        said = voice.say(text, slowness)
        for _ in range(1 if voice.engine == "espeak-ng" else 3):
            for burst in BurstFinder().add(recording(raised(said, rng), rng.uniform(7, 30), rng), 0)[:1]:
                yield text, burst.sound


def _fit(features: NDArray[np.float64], truth: NDArray[np.bool_]) -> tuple[NDArray[np.float64], float]:
    """Ridge logistic regression. The first feature is PACK's own."""
    mean = features.mean(axis=0)
    design = np.column_stack([features - mean, np.ones(len(truth))])
    ridge = np.array([PACKS_OWN_RIDGE, *[RIDGE] * RIVALS, 0])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = design @ weights
        misfit = np.mean(np.logaddexp(0, odds) - truth * odds) + ridge @ weights**2 / 2
        return float(misfit), design.T @ (expit(odds) - truth) / len(truth) + ridge * weights

    found = minimize(loss, np.zeros(len(ridge)), jac=True, method="BFGS").x
    return found[:-1], float(found[-1] - found[:-1] @ mean)


if __name__ == "__main__":
    main()
