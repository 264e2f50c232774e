"""From a float ONNX graph to an int8 one that both engines run."""

import logging
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from onnxruntime import quantization

Inputs = dict[str, NDArray[Any]]

SMALLEST_QUANTIZED = 2048


class _Samples(quantization.CalibrationDataReader):
    def __init__(self, inputs: Iterable[Inputs]) -> None:
        self.inputs = iter(inputs)

    def get_next(self) -> Inputs | None:
        return next(self.inputs, None)


def quantize_activations(
    model: onnx.ModelProto, inputs: list[Inputs], keep_float: list[str]
) -> onnx.ModelProto:
    """Static int8. Its ranges are fixed, so an answer does not depend on the rest of its batch."""
    # The quantizer logs advice that is meant for traced graphs.
    logging.getLogger().setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        onnx.save(model, source)
        quantization.quantize_static(
            source,
            result,
            _Samples(inputs),
            op_types_to_quantize=["Conv", "Relu", "Add", "Transpose", "Unsqueeze", "Squeeze"],
            nodes_to_exclude=keep_float,
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            # Eight-bit weights can overflow the sums of CPUs without VNNI.
            reduce_range=True,
        )
        return onnx.load(result)


def quantize_weights(model: onnx.ModelProto) -> onnx.ModelProto:
    """Stores the large weights as int8, for graphs whose operators have no portable int8 form."""
    graph = model.graph
    for value in list(graph.initializer):
        weights = numpy_helper.to_array(value)
        if weights.dtype != np.float32 or weights.ndim < 2 or weights.size < SMALLEST_QUANTIZED:
            continue
        scale = np.maximum(np.abs(weights).max(-1, keepdims=True), 1e-12) / 127
        stored, scaled, widened = (f"{value.name}.{part}" for part in ("int8", "scale", "float"))
        graph.initializer.remove(value)
        graph.initializer.append(numpy_helper.from_array((weights / scale).round().astype(np.int8), stored))
        graph.initializer.append(numpy_helper.from_array(scale.astype(np.float32), scaled))
        # Both engines fold these two into a constant when they load the graph.
        graph.node.insert(0, helper.make_node("Mul", [widened, scaled], [value.name]))
        graph.node.insert(0, helper.make_node("Cast", [stored], [widened], to=onnx.TensorProto.FLOAT))
    return model
