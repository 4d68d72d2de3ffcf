"""`python -m networks.fingertips FOLDER HANDS` rewrites `vision/camera/hand_net.onnx`.

FOLDER receives about 2 GB of scenes and the state after each round, so that a stopped run goes on from there.
HANDS holds `mesh` and `photographs`, which docs/referee.md describes. It needs the `train` extra.
"""

import pickle
import sys
from pathlib import Path

import numpy as np
import torch
from tqdm import trange

from networks.fingertips.learning import Learner
from networks.fingertips.photographs import load_photographs
from networks.fingertips.prints import make_prints
from networks.fingertips.rig import Rig
from networks.fingertips.scenes import Material, Scene, random_scenes
from vision.camera.hand_net import WEIGHTS

ROUNDS = 140
"""Each renders new scenes, and then learns from those of the last few rounds."""
_SCENES = 800
_STEPS = 250
_KEPT = 24
_RATE = 4e-3
_COOLING = 80
"""The last rounds, over which the learning rate falls to nothing."""


def main(folder: Path, hands: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    material, learner, state = _material(folder / "material.pickle", hands), Learner(), folder / "state.pt"
    for number in (bar := trange(learner.load(state) if state.exists() else 0, ROUNDS, unit="round")):
        rng = np.random.default_rng(number)
        _write(folder, number, random_scenes(rng, material, _SCENES))
        scenes = [scene for kept in range(min(number + 1, _KEPT)) for scene in _read(folder, kept)]
        rounds = number + np.arange(1, _STEPS + 1) / _STEPS
        rates = _RATE * np.interp(rounds, (0, 0.5, ROUNDS - _COOLING, ROUNDS), (0, 1, 1, 0))
        bar.set_postfix_str(str(learner.learn(scenes, rates, rng).round(3)), refresh=False)
        learner.save(state, number + 1)
    learner.export(WEIGHTS)


def _material(cache: Path, hands: Path) -> Material:
    if not cache.exists():
        photographs = load_photographs(hands / "photographs")
        prints = make_prints(np.random.default_rng(0), photographs.backgrounds)
        cache.with_suffix(".part").write_bytes(pickle.dumps((prints, photographs)))
        cache.with_suffix(".part").replace(cache)
    prints, photographs = pickle.loads(cache.read_bytes())
    return Material(prints, Rig(hands / "mesh"), photographs)


def _write(folder: Path, number: int, scenes: list[Scene]) -> None:
    for part in ("planes", "hands", "tips"):
        np.save(folder / f"{part}-{number % _KEPT}.npy", np.stack([getattr(scene, part) for scene in scenes]))


def _read(folder: Path, number: int) -> list[Scene]:
    parts = (
        np.asarray(np.load(folder / f"{part}-{number}.npy", "r")) for part in ("planes", "hands", "tips")
    )
    return [Scene(*each) for each in zip(*parts, strict=True)]


if __name__ == "__main__":
    torch.set_flush_denormal(True)
    main(*map(Path, sys.argv[1:]))
