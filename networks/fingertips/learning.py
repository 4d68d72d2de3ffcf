"""Teaches the network from scenes, and writes it in the form that OpenCV reads."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional
from tqdm import trange

from networks.fingertips.network import Network
from networks.fingertips.puppet import Stuff
from networks.fingertips.scenes import Scene
from vision.camera.arrays import Array
from vision.camera.hand_net import CLOSE_LOOK, FINGER

PLANES = 8
_BATCH = 32
_UPRIGHT = 0.65
_DIGITS = (Stuff.INDEX, Stuff.THUMB, Stuff.FINGERS)
_CELLS = torch.stack(torch.meshgrid(*[torch.arange(0.5, CLOSE_LOOK, 2)] * 2, indexing="xy"))


def train(network: Network, scenes: Sequence[Scene], steps: int, rng: Generator) -> None:
    network.to(memory_format=torch.channels_last).train()
    # Muon (Jordan, 2024) takes matrices, so it is given each kernel as a view with one row for each output.
    kernels = [p for p in network.parameters() if p.ndim == 4 and p is not network.answer.weight]
    matrices = [kernel.data.permute(0, 2, 3, 1).view(len(kernel), -1) for kernel in kernels]
    others = [p for p in network.parameters() if all(p is not kernel for kernel in kernels)]
    optimisers = [
        torch.optim.Muon(matrices, 3e-3, weight_decay=0.04, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, 3e-3, weight_decay=0),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / 100, 1.01 - step / steps))
        for each in optimisers
    ]
    usual, fast_halves = torch.zeros(5), torch.ops.mkldnn._is_mkldnn_bf16_supported()
    for step in (bar := trange(steps, mininterval=30)):
        planes, hands, tips = _batch([scenes[n] for n in rng.integers(len(scenes), size=_BATCH)], rng)
        with torch.autocast("cpu", enabled=fast_halves):
            answers = network(planes)
        losses = _losses(answers.float().contiguous(), hands, tips)
        network.zero_grad()
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        for kernel, matrix in zip(kernels, matrices, strict=True):
            assert kernel.grad is not None
            matrix.grad = kernel.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        usual += (losses.detach() - usual) / min(step + 1, 200)
        bar.set_postfix_str(str(usual.numpy().round(3)), refresh=False)


def _batch(scenes: list[Scene], rng: Generator) -> tuple[Tensor, Tensor, Tensor]:
    """The scenes, flipped and tinted at random so that none is seen twice alike."""
    varied = [_varied(scene, rng) for scene in scenes]
    planes, hands, tips = (
        torch.from_numpy(np.stack([getattr(scene, part) for scene in varied]))
        for part in ("planes", "hands", "tips")
    )
    shown = planes.permute(0, 3, 1, 2).float().sub_(128).div_(48)
    masks = torch.stack([hands > 0, *(hands == 1 + digit for digit in _DIGITS)], dim=1)
    return shown, functional.avg_pool2d(masks.float(), 2), tips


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
    """For tips, the likeliest false tip, the hand's mask, the way to the tip, and the finger's shape."""
    ways = tips[:, :, :2, None, None] - _CELLS
    widths = tips[:, :, 2, None, None]
    distances = torch.where(widths > 0, ways.square().sum(dim=2).sqrt(), 1e3)
    on_tip = distances < (0.4 * widths).clamp(min=2.6)
    near = distances < 0.8 * widths + 2
    clear = ~near.any(dim=1)
    # Every tip counts alike, however large it looks.
    weights = (on_tip / on_tip.sum(dim=(2, 3), keepdim=True).clamp(min=1)).sum(dim=1)
    points = answers[:, 0]
    false = functional.softplus(points) * clear
    found = (functional.softplus(-points) * weights).sum() + 0.07 * false.sum()
    masks = functional.binary_cross_entropy_with_logits(answers[:, [1, 9, 10, 11]], hands, reduction="none")
    mask = masks.mean(dim=(0, 2, 3)) @ torch.tensor([1.0, 2, 2, 1])
    scene, tip, row, column = torch.where(near)
    guess, truth = answers[scene, 2:9, row, column], tips[scene, tip]
    share = 1 / near.sum(dim=(2, 3))[scene, tip]
    misplaced = (guess[:, :2] - ways[scene, tip, :, row, column] / truth[:, 2:3]).abs().sum(dim=1)
    shape = torch.column_stack([(truth[:, 2] / FINGER).log(), truth[:, 3:]])
    misshapen = ((guess[:, 2:] - shape).abs() * torch.tensor([1, 0.3, 0.3, 0.3, 0.3])).sum(dim=1)
    parts = (
        found,
        0.5 * false.amax(dim=(1, 2)).sum(),
        4 * mask * len(answers),
        1.5 * misplaced @ share,
        misshapen @ share,
    )
    return torch.stack(parts) / len(answers)


def export(network: Network, path: Path) -> None:
    example = torch.zeros(1, PLANES, CLOSE_LOOK, CLOSE_LOOK)
    sizes = {"planes": {0: "pictures", 2: "rows", 3: "columns"}}
    torch.onnx.export(
        network.eval(),
        (example,),
        path,
        input_names=["planes"],
        dynamic_axes=sizes,
        opset_version=13,
        dynamo=False,
    )
