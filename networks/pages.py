"""Make `boards/from_picture/pages.onnx`, which tells print from a room: `python -m networks.pages`.

Nothing is trained. It is timm's MobileNetV4 for ImageNet, written as ONNX with its batch norms folded in.
"""

from typing import Any

import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from onnx import helper
from safetensors.numpy import load_file

from boards.from_picture.page_likeness import SIDE, WEIGHTS
from vision.camera.arrays import Array

_SOURCE = "timm/mobilenetv4_conv_small.e2400_r224_in1k"
_BLOCKS_IN_STAGES = (2, 2, 6, 6, 1)


class _Graph:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = weights
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        self.nodes.append(helper.make_node(operator, inputs, [output := f"n{len(self.nodes)}"], **attributes))
        return output

    def constant(self, values: Array) -> str:
        self.constants.append(onnx.numpy_helper.from_array(values, name := f"c{len(self.constants)}"))
        return name

    def conv(self, source: str, kernel: Array, bias: Array, stride: int = 1) -> str:
        # Kernels have 16 bits, of which the last four are noise. Without those the file compresses better.
        rounded = ((kernel.astype("float16").view("uint16") + 8) & 0xFFF0).view("float16")
        side = kernel.shape[2]
        return self.add(
            "Conv",
            source,
            self.add("Cast", self.constant(rounded), to=onnx.TensorProto.FLOAT),
            self.constant(bias),
            kernel_shape=[side] * 2,
            strides=[stride] * 2,
            pads=[side // 2] * 4,
            group=len(kernel) if kernel.shape[1] == 1 else 1,
        )

    def layer(self, source: str, conv: str, norm: str, stride: int = 1, relu: bool = True) -> str:
        gain = self.weights[f"{norm}.weight"] / np.sqrt(self.weights[f"{norm}.running_var"] + 1e-5)
        bias = self.weights[f"{norm}.bias"] - self.weights[f"{norm}.running_mean"] * gain
        output = self.conv(source, self.weights[f"{conv}.weight"] * gain[:, None, None, None], bias, stride)
        return self.add("Relu", output) if relu else output

    def block(self, source: str, name: str, stride: int) -> str:
        """A plain convolution, or an inverted bottleneck, whose two depthwise layers are optional."""
        if f"{name}.conv.weight" in self.weights:
            return self.layer(source, f"{name}.conv", f"{name}.bn1", stride)
        output = source
        for part in ("dw_start", "pw_exp", "dw_mid", "pw_proj"):
            if f"{name}.{part}.conv.weight" in self.weights:
                step, relu = stride if part == "dw_mid" else 1, part in ("pw_exp", "dw_mid")
                output = self.layer(output, f"{name}.{part}.conv", f"{name}.{part}.bn", step, relu)
        return self.add("Add", source, output) if stride == 1 else output


def main() -> None:
    graph = _Graph(load_file(hf_hub_download(_SOURCE, "model.safetensors")))
    output = graph.layer("picture", "conv_stem", "bn1", 2)
    for stage, count in enumerate(_BLOCKS_IN_STAGES):
        for number in range(count):
            output = graph.block(output, f"blocks.{stage}.{number}", 2 if number == 0 and count > 1 else 1)
    output = graph.layer(graph.add("GlobalAveragePool", output), "conv_head", "norm_head")
    kernel, bias = graph.weights["classifier.weight"], graph.weights["classifier.bias"]
    output = graph.conv(output, kernel[..., None, None], bias)
    ends = (("picture", (1, 3, SIDE, SIDE)), (output, (1, len(bias), 1, 1)))
    given, made = (
        [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)] for name, shape in ends
    )
    whole = helper.make_graph(graph.nodes, "pages", given, made, graph.constants)
    onnx.save(helper.make_model(whole, opset_imports=[helper.make_opsetid("", 13)], ir_version=7), WEIGHTS)


if __name__ == "__main__":
    main()
