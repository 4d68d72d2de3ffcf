"""`python -m networks.judge FOLDER ICONIFY PHOTOGRAPHS` rewrites `vision/matching/judge.onnx`.

FOLDER receives about 11 GB of examples and the weights after each stage, so that a stopped run goes on from
there. ICONIFY is `node_modules/@iconify-json`, after
`npm install @iconify-json/{noto,twemoji,fluent-emoji,fluent-emoji-flat,mdi,tabler}`. PHOTOGRAPHS is a folder
of JPEGs. It also needs the `train` extra, and Debian's tango-icon-theme, fonts-dejavu, fonts-liberation,
fonts-open-sans and fonts-crosextra-carlito.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from networks.judge.artwork import Gallery
from networks.judge.learning import train
from networks.judge.material import load_material
from networks.judge.network import Network
from networks.judge.shards import read_shards, write_shard
from vision.matching.judge import WEIGHTS, ask_network

# The seeds of each stage's shards, its steps and its learning rate. A later stage's false places are
# those that fool the network of the stage before.
_STAGES = ((range(20), 9000, 4e-3), (range(100, 124), 32000, 3e-3), (range(200, 221), 10000, 1e-3))


def main(folder: Path, iconify: Path, photographs: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    material = load_material(folder / "material.pickle", iconify, Path("/usr/share"), photographs)
    gallery = Gallery.drawn(np.random.default_rng(0), material)
    torch.manual_seed(0)
    network = Network()
    for stage, (seeds, steps, rate) in enumerate(_STAGES):
        weights = folder / f"stage-{stage}.pt"
        if weights.exists():
            network.load_state_dict(torch.load(weights))
        else:
            for seed in tqdm(seeds, "Examples"):
                write_shard(folder, seed, gallery, ask_network if stage else None)
            stacks = read_shards(sorted(folder.glob("shard-*.npz")))
            for _ in tqdm(train(network, stacks, steps, rate), "Training", steps):
                pass
            torch.save(network.state_dict(), weights)
        network.save(WEIGHTS)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
