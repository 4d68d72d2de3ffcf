"""Teaches the network from scenes, and writes it in the form that OpenCV reads."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from networks.fingertips.network import PLANES, Network
from networks.fingertips.puppet import Stuff
from networks.fingertips.scenes import Scene
from vision.camera.arrays import Array
from vision.camera.hand_net import CELL, CLOSE_LOOK, FINGER

_BATCH = 40
_UPRIGHT = 0.7
_DIGITS = (Stuff.INDEX, Stuff.THUMB, Stuff.FINGERS)
_CELLS = torch.stack(torch.meshgrid(*[torch.arange((CELL - 1) / 2, CLOSE_LOOK, CELL)] * 2, indexing="xy"))
# For each value of `Scene.hands`: whether it is a hand at all, and whether each digit.
_MASKS = np.array(
    [[255 * (n > 0), *(255 * (n == 1 + digit) for digit in _DIGITS)] for n in range(256)], np.uint8
)


class Learner:
    """The network with its optimisers, and the running mean of its weights, which is what ships."""

    def __init__(self) -> None:
        torch.manual_seed(0)
        self._network = network = Network().to(memory_format=torch.channels_last)
        self._mean = torch.optim.swa_utils.AveragedModel(
            network, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(0.95), use_buffers=True
        )
        # Muon (Jordan, 2024) takes matrices, so each kernel is viewed as one row for each output.
        self._kernels = [p for p in network.parameters() if p.ndim == 4 and p is not network.answer.weight]
        self._matrices = [kernel.data.permute(0, 2, 3, 1).view(len(kernel), -1) for kernel in self._kernels]
        others = [p for p in network.parameters() if all(p is not kernel for kernel in self._kernels)]
        self._optimisers = [
            torch.optim.Muon(self._matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, weight_decay=0),
        ]
        self._parts = [network, self._mean, *self._optimisers]

    def learn(self, scenes: Sequence[Scene], rates: Array, rng: Generator) -> Array:
        """Take one step at each of the learning rates, and return the mean losses."""
        total, fast_halves = torch.zeros(5), torch.ops.mkldnn._is_mkldnn_bf16_supported()
        for step, rate in enumerate(rates.tolist()):
            planes, hands, tips = _batch([scenes[n] for n in rng.integers(len(scenes), size=_BATCH)], rng)
            with torch.autocast("cpu", enabled=fast_halves):
                answers = self._network(
                    planes.to(torch.bfloat16 if fast_halves else torch.float).sub_(128).div_(48)
                )
            losses = _losses(answers.float().contiguous(), hands, tips)
            self._network.zero_grad()
            losses.sum().backward()
            torch.nn.utils.clip_grad_norm_(self._network.parameters(), 5)
            for kernel, matrix in zip(self._kernels, self._matrices, strict=True):
                assert kernel.grad is not None
                matrix.grad = kernel.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
            for optimiser in self._optimisers:
                optimiser.param_groups[0]["lr"] = rate
                optimiser.step()
            if step % 10 == 9:
                self._mean.update_parameters(self._network)
            total += losses.detach()
        return np.asarray(total.numpy() / len(rates))

    def save(self, path: Path, rounds: int) -> None:
        torch.save((rounds, [part.state_dict() for part in self._parts]), path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)

    def load(self, path: Path) -> int:
        """Go on from a saved state, and return how many rounds lie behind it."""
        rounds, states = torch.load(path)
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)
        return int(rounds)

    def export(self, path: Path) -> None:
        torch.onnx.export(
            self._mean.module.eval(),
            (torch.zeros(1, PLANES, CLOSE_LOOK, CLOSE_LOOK),),
            path,
            input_names=["planes"],
            dynamic_axes={"planes": {0: "pictures", 2: "rows", 3: "columns"}},
            opset_version=13,
            dynamo=False,
        )


def _batch(scenes: list[Scene], rng: Generator) -> tuple[Tensor, Tensor, Tensor]:
    """The scenes, flipped and tinted at random so that none is seen twice alike."""
    varied = [_varied(scene, rng) for scene in scenes]
    cells = (CLOSE_LOOK // CELL,) * 2
    masks = [
        cv2.resize(_MASKS.take(each.hands, axis=0), cells, interpolation=cv2.INTER_AREA) for each in varied
    ]
    planes, hands, tips = (
        torch.from_numpy(np.stack(part))
        for part in ([each.planes for each in varied], masks, [each.tips for each in varied])
    )
    return planes.permute(0, 3, 1, 2), hands.permute(0, 3, 1, 2) / 255, tips


def _varied(scene: Scene, rng: Generator) -> Scene:
    planes, hands, tips = scene.planes, scene.hands, scene.tips.copy()
    xs, ys = [0, 3, 5], [1, 4, 6]
    # A close look is turned so that the arm comes from below, which leaves far fewer shapes to learn.
    across, down = _way_to_arm(hands) if rng.random() < _UPRIGHT else rng.normal(size=2)
    if abs(across) > abs(down):
        planes, hands, tips[:, xs + ys] = cv2.transpose(planes), cv2.transpose(hands), tips[:, ys + xs]
        down = across
    for axis, columns, flipped in ((1, xs, rng.random() < 0.5), (0, ys, down < 0)):
        if flipped:
            planes, hands = cv2.flip(planes, axis), cv2.flip(hands, axis)
            tips[:, columns] = (CLOSE_LOOK - 1, 0, 0) - tips[:, columns]
    gain = np.r_[np.repeat(rng.normal(1, 0.08, 2), 3), 1, 1]
    shift = np.r_[rng.normal(0, 8) + rng.normal(0, 3.5, 3), rng.normal(0, 1.5, 3), 0, 0]
    table = np.clip((np.arange(256)[:, None] - 128) * gain + 128.5 + shift, 0, 255).astype(np.uint8)
    table[128] = 128
    return Scene(cv2.LUT(planes, table[None]), hands, tips)


def _way_to_arm(hands: Array) -> Array:
    middles = []
    for part in (hands[::2, ::2] > Stuff.INDEX, hands[::2, ::2] > 0):
        moments = cv2.moments(part.view(np.uint8))
        middles.append(np.array([moments["m10"], moments["m01"]]) / (moments["m00"] + 1e-6))
    return np.asarray(middles[1] - middles[0])


def _losses(answers: Tensor, hands: Tensor, tips: Tensor) -> Tensor:
    """For tips, the likeliest false tip, the hand's mask, the way to the tip, and its shape."""
    ways = tips[:, :, :2, None, None] - _CELLS
    widths = tips[:, :, 2, None, None]
    distances = torch.where(widths > 0, ways.square().sum(dim=2).sqrt(), 1e3)
    on_tip = distances < (0.4 * widths).clamp(min=0.75 * CELL)
    near = distances < 0.6 * widths + CELL
    clear = ~near.any(dim=1)
    # Every tip counts alike, however large it looks.
    weights = (on_tip / on_tip.sum(dim=(2, 3), keepdim=True).clamp(min=1)).sum(dim=1)
    points = answers[:, 0]
    false = functional.softplus(points) * clear
    found = (functional.softplus(-points) * weights).sum() + 0.15 * false.sum()
    masks = functional.binary_cross_entropy_with_logits(answers[:, [1, 9, 10, 11]], hands, reduction="none")
    mask = masks.mean(dim=(0, 2, 3)) @ torch.tensor([1.0, 2, 2, 1])
    scene, tip, row, column = torch.where(near)
    guess, truth = answers[scene, 2:9, row, column], tips[scene, tip]
    closeness = near / (1 + (distances / CELL) ** 2)
    share = closeness[scene, tip, row, column] / closeness.sum(dim=(2, 3))[scene, tip]
    misplaced = (guess[:, :2] - ways[scene, tip, :, row, column] / truth[:, 2:3]).abs().sum(dim=1)
    shape = torch.column_stack([(truth[:, 2] / FINGER).log(), truth[:, 3:7]])
    misshapen = ((guess[:, 2:7] - shape).abs() * torch.tensor([1, 0.3, 0.3, 0.3, 0.3])).sum(dim=1)
    parts = (
        found,
        0.5 * false.amax(dim=(1, 2)).sum(),
        4 * mask * len(answers),
        1.5 * misplaced @ share,
        misshapen @ share,
    )
    return torch.stack(parts) / len(answers)
