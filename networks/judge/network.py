"""The judge's network: a few convolutions, a map of the parts that differ, and one finding for the pair."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from vision.matching.judge import Finding
from vision.matching.pair import FACTS, PLANES


def _layer(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(PLANES, 32, 2, 2), _layer(32, 32, 3, 2), _layer(32, 32))
        self.coarse = nn.Sequential(_layer(32, 48, 3, 2), _layer(48, 48))
        # Whether a part differs depends on how much all the others do.
        self.context = nn.Sequential(nn.Conv2d(48 + FACTS, 48, 1), nn.ReLU(), nn.Conv2d(48, 48, 1))
        self.last = _layer(48, 48)
        self.parts = nn.Conv2d(48, 4, 1)
        self.findings = nn.Sequential(
            nn.Conv2d(32 + 3 * 48 + FACTS, 96, 1), nn.ReLU(), nn.Conv2d(96, len(Finding), 1)
        )

    def forward(self, planes: Tensor, facts: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(planes)
        coarse = self.coarse(fine)
        usual = _mean(coarse)
        # OpenCV 5 would fuse a sum into the convolution before it, and then refuse to broadcast.
        last = self.last(coarse - self.context(torch.cat([usual, facts], 1)))
        summary = torch.cat([_most(fine), usual, _most(last), _mean(last), facts], 1)
        return self.findings(summary), self.parts(last)

    def save(self, path: Path) -> None:
        """Export it with a fixed shape. OpenCV resizes it all the same, and version 4 reads no other."""
        torch.onnx.export(
            self.eval().to(memory_format=torch.contiguous_format),
            (torch.zeros(1, PLANES, 64, 64), torch.zeros(1, FACTS, 1, 1)),
            path,
            input_names=["planes", "facts"],
            output_names=["findings", "parts"],
            opset_version=13,
            dynamo=False,
        )
        model = onnx.load(path)
        for node in model.graph.node:
            if node.op_type == "MaxPool":  # The export has fixed its window to the example's size.
                node.op_type = "GlobalMaxPool"
                del node.attribute[:], node.output[1:]
        onnx.save(model, path)


def _mean(features: Tensor) -> Tensor:
    return nn.functional.adaptive_avg_pool2d(features, 1)


def _most(features: Tensor) -> Tensor:
    return nn.functional.adaptive_max_pool2d(features, 1)
