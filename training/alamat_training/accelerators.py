"""The one graph that CUDA, Core ML and NNAPI all take.

Core ML has no quantized operators, so this graph computes in floats. It holds no weights of its
own: it points at those in the pack's `model` section, and widens them when it loads.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

SECTION = "model.accelerated"
WEIGHTS_SECTION = "model"
SMALLEST_SHARED = 256
"""In bytes: a reference to anything smaller saves nothing."""


def variants(float_model: onnx.ModelProto, quantized_model: onnx.ModelProto) -> dict[str, bytes]:
    """The sections for accelerators. The pack's `model` must be `quantized_model`, serialized."""
    model = onnx.load_from_string(float_model.SerializeToString())
    if [value.name for value in model.graph.input] == ["vectors"]:
        _allow_padding(model.graph)
    _use_quantized_weights(model.graph, quantized_model.graph)
    _point_into(model.graph, quantized_model.SerializeToString())
    return {SECTION: model.SerializeToString()}


class _Nodes:
    """A graph's nodes, written again one at a time."""

    def __init__(self, graph: onnx.GraphProto, prefix: str) -> None:
        self.graph, self.prefix = graph, prefix
        self.old = list(graph.node)
        graph.ClearField("node")

    def add(self, operator: str, *inputs: str | NDArray[Any], output: str = "", **attributes: Any) -> str:
        name = f"{self.prefix}.{operator}{len(self.graph.node)}"
        names = [i if isinstance(i, str) else f"{name}.{n}" for n, i in enumerate(inputs)]
        constants = [(i, called) for i, called in zip(inputs, names, strict=True) if not isinstance(i, str)]
        self.graph.initializer.extend(numpy_helper.from_array(*constant) for constant in constants)
        self.graph.node.append(helper.make_node(operator, names, [output or name], name, **attributes))
        return output or name

    def keep(self, node: NodeProto) -> None:
        self.graph.node.append(node)


def _allow_padding(graph: onnx.GraphProto) -> None:
    """Adds `mask` to the compact tagger, so that it can run on a few fixed shapes.

    Each text becomes an image of its own, which NNAPI can pool. Activations are never negative, so
    zeroed padding changes neither a convolution nor a maximum.
    """
    graph.input.append(helper.make_tensor_value_info("mask", TensorProto.FLOAT, ["texts", 1, 1, "words"]))
    nodes = _Nodes(graph, "padded")
    unsqueezed = next(node for node in nodes.old if node.op_type == "Unsqueeze")
    first, last = (node for node in nodes.old if node.op_type == "Transpose")
    squeezed = next(node for node in nodes.old if node.op_type == "Squeeze")
    masked = {first.output[0]: first.output[0]}

    def mask(image: str) -> str:
        if image not in masked:
            masked[image] = nodes.add("Mul", image, "mask")
        return masked[image]

    def mean(image: str) -> str:
        total, share = (nodes.add("GlobalAveragePool", part) for part in (mask(image), "mask"))
        return nodes.add("Div", total, share)

    pools: dict[str, Callable[[str], str]] = {
        "ReduceMax": lambda image: nodes.add("GlobalMaxPool", mask(image)),
        "ReduceMean": mean,
    }
    for node in nodes.old:
        source, output = node.input[0], node.output[0]
        if node == unsqueezed:
            nodes.add("Unsqueeze", source, np.array([1]), output=output)
        elif node in (last, squeezed):
            continue
        elif source == squeezed.output[0] and node.op_type == "MatMul":
            # NNAPI multiplies no batch of matrices by a single one, but it convolves.
            weight = nodes.add("Unsqueeze", nodes.add("Transpose", node.input[1]), np.array([2, 3]))
            scores = nodes.add("Conv", last.input[0], weight, kernel_shape=[1, 1])
            nodes.add(
                "Squeeze", nodes.add("Transpose", scores, perm=[0, 2, 3, 1]), np.array([1]), output=output
            )
        elif source == squeezed.output[0]:
            nodes.add("Squeeze", pools[node.op_type](last.input[0]), np.array([2, 3]), output=output)
        elif node.op_type in pools:
            nodes.add("Identity", pools[node.op_type](source), output=output)
        else:
            if node.op_type == "Conv" and any(helper.get_node_attr_value(node, "pads")):
                node.input[0] = mask(source)
            nodes.keep(node)


def _use_quantized_weights(graph: onnx.GraphProto, quantized: onnx.GraphProto) -> None:
    """Replaces each float weight by its 8-bit form, under the names that the quantizer gives it."""
    stored = {value.name: numpy_helper.to_array(value) for value in quantized.initializer}
    nodes = _Nodes(graph, "widened")
    widened: set[str] = set()

    def widen(integers: str | NDArray[Any], name: str, shape: list[int], output: str) -> None:
        scale, zero = (
            stored[f"{name}_{part}"].astype("float32").reshape(shape) for part in ("scale", "zero_point")
        )
        floats = nodes.add("Cast", integers, to=TensorProto.FLOAT)
        nodes.add("Mul", nodes.add("Sub", floats, zero) if zero.any() else floats, scale, output=output)

    for node in nodes.old:
        name = node.input[0] if node.op_type == "Gather" else "".join(node.input[1:2])
        integers = stored.get(f"{name}_quantized")
        if integers is not None and node.op_type == "Gather":
            # Only the rows in use are widened, as the whole table would fill a phone's memory.
            attributes = {key.name: helper.get_attribute_value(key) for key in node.attribute}
            widen(nodes.add("Gather", integers, node.input[1], **attributes), name, [], node.output[0])
            continue
        if integers is not None and node.op_type in ("Conv", "MatMul"):
            node.input[1] = f"{name}.widened"
            if name not in widened:
                widened.add(name)
                widen(integers, name, [-1, 1, 1, 1] if node.op_type == "Conv" else [-1], node.input[1])
        nodes.keep(node)
    used = {name for node in graph.node for name in node.input}
    for value in [value for value in graph.initializer if value.name not in used]:
        graph.initializer.remove(value)


def _point_into(graph: onnx.GraphProto, section: bytes) -> None:
    """Turns the constants that the section holds too into references to it."""
    for value in graph.initializer:
        content = numpy_helper.to_array(value).tobytes()
        if len(content) >= SMALLEST_SHARED and (offset := section.find(content)) >= 0:
            value.CopyFrom(TensorProto(name=value.name, data_type=value.data_type, dims=list(value.dims)))
            value.data_location = TensorProto.EXTERNAL
            for key, entry in {"location": WEIGHTS_SECTION, "offset": offset, "length": len(content)}.items():
                value.external_data.add(key=key, value=str(entry))
