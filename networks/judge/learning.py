"""The training loop."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from networks.judge.network import Network
from networks.judge.shards import Stacks
from vision.matching.compute import Array
from vision.matching.judge import Finding

BATCH = 32
_UNRELATED_WEIGHT = 3.0


def train(network: Network, stacks: Stacks, steps: int, rate: float = 4e-3) -> Iterator[float]:
    """Train the network, and yield each step's loss."""
    rng, groups = np.random.default_rng(steps), list(stacks.values())
    shares = np.array([len(group[0]) for group in groups]) / sum(len(group[0]) for group in groups)
    torch.set_flush_denormal(True)
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=steps, pct_start=0.05, anneal_strategy="linear"
    )
    for step in range(steps):
        if step == int(0.7 * steps):
            # A batch holds one shape of grid, so its statistics are not those that the judge will run with.
            _freeze_statistics(network, rng, groups, shares)
        loss = _loss(network, *batch(rng, groups[rng.choice(len(groups), p=shares)]))
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        yield loss.item()


def batch(rng: Generator, group: list[Array]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Return planes, facts, findings and marks, flipped at random."""
    chosen = rng.integers(len(group[0]), size=BATCH)
    planes, facts, findings, marks = (torch.from_numpy(field[chosen]) for field in group)
    if flips := [axis for axis in (1, 2) if rng.random() < 0.5]:
        planes, marks = planes.flip(flips), marks.flip(flips)
    if planes.shape[1] == planes.shape[2] and rng.random() < 0.5:
        planes, marks = planes.transpose(1, 2).contiguous(), marks.transpose(1, 2)
    shown = planes.float().sub_(128).permute(0, 3, 1, 2)
    return shown, facts[..., None, None], findings.long(), marks[:, None] / 255


def _loss(network: Network, planes: Tensor, facts: Tensor, findings: Tensor, marks: Tensor) -> Tensor:
    odds, parts = network(planes, facts)
    odds, parts = odds.flatten(1), functional.pixel_shuffle(parts, 2)
    # Whether it is the card matters most, and why it is not matters less.
    same = odds[:, Finding.SAME] - odds[:, 1:].logsumexp(1)
    # A search meets many unrelated places for each true one.
    weights = 1 + (_UNRELATED_WEIGHT - 1) * (findings == Finding.UNRELATED)
    verdict = functional.binary_cross_entropy_with_logits(same, (findings == Finding.SAME).float(), weights)
    reason = functional.cross_entropy(odds[:, 1:], findings - 1, ignore_index=-1, reduction="sum") / BATCH
    has_parts = (findings == Finding.SAME) | (findings == Finding.CHANGED) | (findings == Finding.HIDDEN)
    marking = functional.binary_cross_entropy_with_logits(parts, marks, reduction="none").mean((1, 2, 3))
    return verdict + 0.3 * reason + 4 * (marking * has_parts).mean()


def _freeze_statistics(network: Network, rng: Generator, groups: list[list[Array]], shares: Array) -> None:
    batches = (batch(rng, groups[k])[:2] for k in rng.choice(len(groups), 200, p=shares))
    for layer in network.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.reset_running_stats()
            layer.momentum = None
    with torch.no_grad():
        for planes, facts in batches:
            network(planes, facts)
    network.eval()
