"""Writes an ONNX graph node by node. Engines charge by the operator, and a traced export has many."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import nn

OPSET = 17
IR_VERSION = 8


class Graph:
    def __init__(self, network: nn.Module) -> None:
        self.names = {module: name for name, module in network.named_modules()}
        self.graph = helper.make_graph([], "tagger", [], [])
        self.heads: list[str] = []
        """The nodes that compute the outputs."""

    def input(self, name: str, shape: Sequence[int | str]) -> str:
        self.graph.input.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
        return name

    def constant(self, name: str, value: NDArray[Any]) -> str:
        self.graph.initializer.append(numpy_helper.from_array(value, name))
        return name

    def node(self, operator: str, *inputs: str | list[int], **attributes: Any) -> str:
        """Adds a node, and returns its output's name. The built-in engine needs the two names to differ."""
        name = f"{operator}{len(self.graph.node)}"
        names = [i if isinstance(i, str) else self.constant(f"{name}.axes", np.array(i)) for i in inputs]
        self.graph.node.append(helper.make_node(operator, names, [name], f"{name}.node", **attributes))
        return name

    def _parameters(self, layer: nn.Linear, weight: torch.Tensor) -> list[str]:
        values = {"weight": weight, "bias": layer.bias}
        return [self.constant(f"{self.names[layer]}.{key}", v.detach().numpy()) for key, v in values.items()]

    def convolve(self, image: str, layer: nn.Module) -> str:
        """A `Convolution` or a plain linear layer along the image's lines, then ReLU."""
        assert isinstance(layer, nn.Linear)
        step = getattr(layer, "dilation", 0)
        taps = 3 if step else 1
        weight = layer.weight.view(layer.out_features, 1, taps, -1).permute(0, 3, 1, 2)
        shape = {"kernel_shape": [1, taps], "dilations": [1, step or 1], "pads": [0, step, 0, step]}
        return self.node(
            "Relu", self.node("Conv", image, *self._parameters(layer, weight), **shape, strides=[1, 1])
        )

    def output(self, name: str, words: str, layer: nn.Linear, shape: Sequence[str]) -> None:
        weight, bias = self._parameters(layer, layer.weight.T)
        product = self.node("MatMul", words, weight)
        self.node("Add", product, bias)
        self.heads += [node.name for node in self.graph.node[-2:]]
        self.graph.node[-1].output[0] = name
        self.graph.output.append(
            helper.make_tensor_value_info(name, TensorProto.FLOAT, [*shape, layer.out_features])
        )

    def model(self) -> onnx.ModelProto:
        return helper.make_model(
            self.graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION
        )


def read_layers(model: bytes, network: nn.Module) -> None:
    """Sets a network's linear layers from its exported graph, quantized or not."""
    stored = {
        value.name: numpy_helper.to_array(value) for value in onnx.load_from_string(model).graph.initializer
    }
    for name, parameter in network.named_parameters():
        if name in stored:
            value = torch.tensor(stored[name])
        elif f"{name}_quantized" in stored:
            value = torch.tensor(stored[f"{name}_quantized"]).float()
            scale = stored.get(f"{name}_scale", stored.get(f"{name}_quantized_scale"))
            value *= torch.tensor(scale).view(-1, *[1] * (value.ndim - 1))
        elif name.startswith("table."):
            continue
        else:
            raise SystemExit(
                f"the base pack's network has no `{name}`: its [network] differs from the recipe's"
            )
        parameter.data.copy_(value.permute(0, 2, 3, 1).flatten(1) if value.ndim == 4 else value.t())
