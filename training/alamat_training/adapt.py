"""Makes another's ONNX token classifier take and give what alamat's own transformer graphs do.

`python -m alamat_training.adapt MODEL FOLDER` reads the folder's `columns.json` and fills its `sections/`.
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
from google.protobuf.message import DecodeError
from onnx import TensorProto, helper, numpy_helper

from .dynamic import quantize_products

FILLED = {"attention_mask": 1, "token_type_ids": 0}


def take_pieces(graph: onnx.GraphProto) -> None:
    """One window is never padded, so its other inputs are constant."""
    nodes = [helper.make_node("Shape", ["pieces"], ["alamat.shape"])]
    for value in graph.input:
        kind = value.type.tensor_type.elem_type
        if value.name == "input_ids":
            nodes.append(helper.make_node("Cast", ["pieces"], [value.name], to=kind))
        elif value.name in FILLED:
            fill = helper.make_tensor("fill", kind, [1], [FILLED[value.name]])
            nodes.append(helper.make_node("ConstantOfShape", ["alamat.shape"], [value.name], value=fill))
        else:
            raise SystemExit(f"the model has an input `{value.name}`, and alamat gives only those of BERT")
    for node in reversed(nodes):
        graph.node.insert(0, node)
    del graph.input[:]
    graph.input.append(helper.make_tensor_value_info("pieces", TensorProto.INT64, [1, "length"]))


def give_scores(graph: onnx.GraphProto, columns: list[list[tuple[int, float]]], tags: int) -> None:
    """Each of our columns is the better of two of the model's log probabilities, less their penalties."""
    logits = graph.output[0]
    shape = [size.dim_value for size in logits.type.tensor_type.shape.dim]
    if len(shape) != 3 or shape[2] not in (0, tags):
        raise SystemExit(f"the model's `{logits.name}` is not a score for each piece and each of {tags} tags")
    graph.node.append(helper.make_node("LogSoftmax", [logits.name], ["alamat.log"], axis=2))
    for side, choices in enumerate(np.array(columns).swapaxes(0, 1)):
        tag, penalty, raw = (f"alamat.{name}{side}" for name in ("tag", "penalty", "raw"))
        graph.initializer.append(numpy_helper.from_array(choices[:, 0].astype(np.int64), tag))
        graph.initializer.append(numpy_helper.from_array(choices[:, 1].astype(np.float32), penalty))
        graph.node.append(helper.make_node("Gather", ["alamat.log", tag], [raw], axis=2))
        graph.node.append(helper.make_node("Sub", [raw, penalty], [f"alamat.choice{side}"]))
    graph.node.append(helper.make_node("Max", ["alamat.choice0", "alamat.choice1"], ["alamat.scores"]))
    del graph.output[:]
    graph.output.append(
        helper.make_tensor_value_info("alamat.scores", TensorProto.FLOAT, [1, "length", len(columns)])
    )


def main(path: Path, folder: Path) -> None:
    try:
        model = onnx.load(path)
    except DecodeError as cause:
        raise SystemExit(f"{path} is not an ONNX model") from cause
    if not any(node.op_type == "MatMulInteger" for node in model.graph.node):
        model = quantize_products(model)
    take_pieces(model.graph)
    give_scores(model.graph, **json.loads((folder / "columns.json").read_text(encoding="utf-8")))
    (folder / "sections").mkdir()
    (folder / "sections" / "model").write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
