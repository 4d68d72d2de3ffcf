"""The network: a small U-Net (Ronneberger, Fischer and Brox, 2015) that answers for every fourth pixel."""

import itertools

import torch
from torch import Tensor, nn

PLANES = 8
WIDTHS = (32, 64, 96)
DEPTHS = (1, 2, 3)
"""The coarse levels tell a thumb from a finger, and cost little."""
ANSWERS = 12
"""Nine as `vision.camera.hand_net.Reading` names them. Three more, for the digits, only help it to learn."""
_STEM = 16


def _layer(before: int, after: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.enter = nn.Sequential(nn.Conv2d(PLANES, _STEM, 4, 2, 1), nn.ReLU(inplace=True))
        self.down = nn.ModuleList(_layer(*step, stride=2) for step in itertools.pairwise((_STEM, *WIDTHS)))
        self.deepen = nn.ModuleList(
            nn.ModuleList(_layer(width, width) for _ in range(depth))
            for width, depth in zip(WIDTHS, DEPTHS, strict=True)
        )
        self.narrow = nn.ModuleList(_layer(coarse, fine, 1) for fine, coarse in itertools.pairwise(WIDTHS))
        self.up = nn.ModuleList(_layer(fine, fine) for fine in WIDTHS[:-1])
        self.answer = nn.Conv2d(WIDTHS[0], ANSWERS, 1)
        self.answer.bias = nn.Parameter(torch.tensor([-5.0, -2.0] + [0.0] * 7 + [-4.0] * 3))

    def forward(self, planes: Tensor) -> Tensor:
        planes, levels = self.enter(planes), []
        for shrink, layers in zip(self.down, self.deepen, strict=True):
            planes = shrink(planes)
            for layer in layers:
                planes = planes + layer(planes)
            levels.append(planes)
        for level, narrow, up in reversed(list(zip(levels, self.narrow, self.up, strict=False))):
            planes = up(level + nn.functional.interpolate(narrow(planes), scale_factor=2.0))
        answers: Tensor = self.answer(planes)
        return answers
