"""Int8 for encoders, whose activations vary too much for fixed ranges."""

import logging
import tempfile
from pathlib import Path

import onnx
from onnxruntime import quantization


def quantize_products(model: onnx.ModelProto) -> onnx.ModelProto:
    """Int8 tables and matrix products, whose inputs are scaled anew in each call."""
    logging.getLogger().setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        onnx.save(model, source)
        quantization.quantize_dynamic(
            source,
            result,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            # Eight-bit weights can overflow the sums of CPUs without VNNI.
            reduce_range=True,
        )
        return onnx.load(result)
