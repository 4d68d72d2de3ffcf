"""The network: a small U-Net (Ronneberger, Fischer and Brox, 2015) that answers for every second pixel."""

import itertools

import torch
from torch import Tensor, nn

WIDTHS = (16, 32, 64, 80, 96)
ANSWERS = 12
"""Nine as `vision.camera.hand_net.Reading` names them. Three more, for the digits, only help it to learn."""


def _layer(before: int, after: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, planes: int) -> None:
        super().__init__()
        steps = list(itertools.pairwise(WIDTHS))
        self.enter = _layer(planes, WIDTHS[0], 4, 2)
        self.down = nn.ModuleList(_layer(fine, coarse, stride=2) for fine, coarse in steps)
        self.deepen = nn.ModuleList(_layer(width, width) for width in WIDTHS)
        self.widen = nn.ModuleList(_layer(width, width) for width in WIDTHS[-2:])
        self.narrow = nn.ModuleList(_layer(coarse, fine, 1) for fine, coarse in steps)
        self.up = nn.ModuleList(_layer(fine, fine) for fine, _ in steps)
        self.answer = nn.Conv2d(WIDTHS[0], ANSWERS, 1)
        self.answer.bias = nn.Parameter(torch.tensor([-6.0, -2.0] + [0.0] * 7 + [-4.0] * 3))

    def forward(self, planes: Tensor) -> Tensor:
        levels: list[Tensor] = []
        for shrink, deepen in zip([self.enter, *self.down], self.deepen, strict=True):
            planes = shrink(planes)
            planes = planes + deepen(planes)
            if (
                len(levels) >= len(WIDTHS) - 2
            ):  # The coarsest levels tell a thumb from a finger, and cost little.
                planes = planes + self.widen[len(levels) - len(WIDTHS)](planes)
            levels.append(planes)
        for level, narrow, up in reversed(list(zip(levels, self.narrow, self.up, strict=False))):
            planes = up(level + nn.functional.interpolate(narrow(planes), scale_factor=2.0))
        answers: Tensor = self.answer(planes)
        return answers
