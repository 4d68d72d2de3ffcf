"""`python -m networks.fingertips` rewrites `vision/camera/hand_net.onnx`. It needs the `train` extra."""

import numpy as np
import torch
from tqdm import trange

from networks.fingertips.learning import PLANES, export, train
from networks.fingertips.network import Network
from networks.fingertips.prints import make_prints
from networks.fingertips.scenes import random_scene
from vision.camera.hand_net import WEIGHTS

SCENES = 72_000
"""They take 11 GB of memory."""
STEPS = 14_000

if __name__ == "__main__":
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng, network = np.random.default_rng(0), Network(PLANES)
    prints = make_prints(rng)
    train(network, [random_scene(rng, prints) for _ in trange(SCENES)], STEPS, rng)
    export(network, WEIGHTS)
