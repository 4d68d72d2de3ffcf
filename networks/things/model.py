"""The network: the first three stages of an ImageNet ResNet-18, and a head in the manner of FCOS."""

from pathlib import Path

import onnx
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import interpolate, max_pool2d, relu

_BACKBONE = "timm/resnet18.a1_in1k"
_MEAN, _SPREAD = 115.0, 58.0


class Network(nn.Module):  # type: ignore[misc]
    """From RGB to five values a cell: the log odds of its worth, and the logs of its box's reaches."""

    def __init__(self) -> None:
        super().__init__()
        weights = load_file(hf_hub_download(_BACKBONE, "model.safetensors"))
        self.stem = _folded(weights, "conv1", "bn1", 2)
        self.fine = nn.Sequential(*(_Block(weights, f"layer{n}") for n in ("1.0", "1.1", "2.0", "2.1")))
        self.coarse = nn.Sequential(_Block(weights, "layer3.0"), _Block(weights, "layer3.1"))
        self.narrow, self.beside = _layer(256, 96, 1), _layer(128, 48, 1)
        self.context = nn.ModuleList(_layer(96, 96, 3, dilation) for dilation in (1, 2, 3, 1))
        self.down = _layer(96, 48, 1)
        self.head = nn.Sequential(_layer(48, 48, 3), _layer(48, 48, 3), nn.Conv2d(48, 5, 1))
        self.head[-1].weight.data *= 0.1
        self.head[-1].bias.data = torch.tensor([-2.0, 3, 3, 3, 3])
        self.stem.requires_grad_(False)
        self.fine.requires_grad_(False)

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(max_pool2d(relu(self.stem((picture - _MEAN) / _SPREAD)), 3, 2, 1))
        coarse = self.narrow(self.coarse(fine))
        for layer in self.context:
            coarse = coarse + layer(coarse)
        return self.head(self.beside(fine) + interpolate(self.down(coarse), scale_factor=2.0))

    def save(self, file: Path) -> None:
        """As ONNX, with weights of 16 bits, which halves the file."""
        sides = {2: "height", 3: "width"}
        torch.onnx.export(
            self.eval(),
            torch.zeros(1, 3, 64, 64),
            file,
            input_names=["picture"],
            output_names=["cells"],
            dynamic_axes={"picture": sides, "cells": {2: "rows", 3: "columns"}},
            opset_version=13,
            dynamo=False,
        )
        model = onnx.load(file)
        for weights in model.graph.initializer:
            name, values = weights.name, onnx.numpy_helper.to_array(weights)
            if values.ndim == 4:
                # The last bits are noise. Without them the file compresses by a third.
                rounded = ((values.astype("float16").view("uint16") + 16) & 0xFFE0).view("float16")
                weights.CopyFrom(onnx.numpy_helper.from_array(rounded, f"{name}.16"))
                cast = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
                model.graph.node.insert(0, cast)
        onnx.save(model, file)


class _Block(nn.Module):  # type: ignore[misc]
    def __init__(self, weights: dict[str, Tensor], name: str) -> None:
        super().__init__()
        halves = f"{name}.downsample.0.weight" in weights
        self.first = _folded(weights, f"{name}.conv1", f"{name}.bn1", 2 if halves else 1)
        self.second = _folded(weights, f"{name}.conv2", f"{name}.bn2", 1)
        self.past = (
            _folded(weights, f"{name}.downsample.0", f"{name}.downsample.1", 2) if halves else nn.Identity()
        )

    def forward(self, values: Tensor) -> Tensor:
        return relu(self.second(relu(self.first(values))) + self.past(values))


def _folded(weights: dict[str, Tensor], conv: str, norm: str, stride: int) -> nn.Conv2d:
    """A convolution with the batch normalisation that follows it folded in."""
    kernel = weights[f"{conv}.weight"]
    gain = weights[f"{norm}.weight"] / (weights[f"{norm}.running_var"] + 1e-5).sqrt()
    layer = nn.Conv2d(kernel.shape[1], len(kernel), kernel.shape[2], stride, kernel.shape[2] // 2)
    layer.weight.data = kernel * gain[:, None, None, None]
    layer.bias.data = weights[f"{norm}.bias"] - weights[f"{norm}.running_mean"] * gain
    return layer


def _layer(inputs: int, outputs: int, side: int, dilation: int = 1) -> nn.Sequential:
    conv = nn.Conv2d(inputs, outputs, side, padding=side // 2 * dilation, dilation=dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU())
