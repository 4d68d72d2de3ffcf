"""`python -m networks.things node_modules/@iconify-json` rewrites `boards/from_picture/things.onnx`.

It needs the `train` extra, and `npm install @iconify-json/{noto,twemoji,fluent-emoji,fluent-emoji-flat}`.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import tqdm

from boards.from_picture.network import CELL, WEIGHTS
from networks.things.collages import SIDE, collage
from networks.things.model import Network
from networks.things.sprites import Sprites, draw_sprites

STEPS, BATCH = 1800, 8
# A collage takes as long to make as to learn from, so most of a batch are earlier ones, mirrored.
_NEW = 3


def train(network: Network, sprites: Sprites) -> Iterator[float]:
    """Yields each step's loss."""
    rng = np.random.default_rng(0)
    network.to(memory_format=torch.channels_last)
    new = [weights for name, weights in network.named_parameters() if not name.startswith("coarse")]
    optimiser = torch.optim.AdamW([{"params": new}, {"params": network.coarse.parameters()}], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [4e-3, 2e-4], total_steps=STEPS, pct_start=0.05, anneal_strategy="linear"
    )
    made = [collage(rng, sprites) for _ in range(10 * BATCH)]
    for _ in range(STEPS):
        made += [collage(rng, sprites) for _ in range(_NEW)]
        again = len(made) - 1 - (len(made) * rng.random(BATCH - _NEW) ** 2).astype(int)
        for index in again:
            made[index] = made[index].mirrored()
        batch = zip(*made[-_NEW:], *(made[index] for index in again), strict=True)
        pictures, boxes, worth = (torch.from_numpy(np.stack(part)).float() for part in batch)
        with torch.autocast("cpu", torch.bfloat16):
            cells = network.train()(pictures.permute(0, 3, 1, 2))
        loss = _loss(cells.float().permute(0, 2, 3, 1), boxes, worth)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        yield loss.item()


def _loss(cells: Tensor, boxes: Tensor, worth: Tensor) -> Tensor:
    """Each cell learns its thing's box, and how good a card the box that it gives would make."""
    middles = (torch.arange(SIDE // CELL) + 0.5) * CELL
    middles = torch.stack(torch.meshgrid(middles, middles, indexing="xy"), dim=-1)
    true = torch.cat([middles - boxes[..., :2], boxes[..., 2:] - middles], dim=-1).clamp(min=1)
    given = cells[..., 1:].clamp(max=6).exp()
    shared = _area(torch.minimum(true, given))
    overlap = shared / (_area(true) + _area(given) - shared)
    # A large thing has many cells, and must not outweigh the small ones by as much.
    weight = (worth + 0.1) * (boxes[..., 2] > boxes[..., 0]) / _area(true).sqrt().clamp(min=20)
    placing = -(weight * overlap.log()).sum() / weight.sum().clamp(min=1e-3)
    merit = worth * ((overlap.detach() - 0.25) / 0.6).clamp(0, 1)
    return placing + 4 * binary_cross_entropy_with_logits(cells[..., 0], merit)


def _area(reaches: Tensor) -> Tensor:
    return (reaches[..., :2] + reaches[..., 2:]).prod(dim=-1)


if __name__ == "__main__":
    torch.manual_seed(0)
    trained = Network()
    for _ in tqdm(train(trained, draw_sprites(Path(sys.argv[1]))), total=STEPS):
        pass
    trained.save(WEIGHTS)
