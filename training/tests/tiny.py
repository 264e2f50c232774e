"""`python tiny.py FOLDER` writes what `smoke.sh` trains on: orders, an encoder and a classifier."""

import csv
import itertools
import random
import re
import sys
from pathlib import Path

import numpy as np
import onnx
import torch
import transformers
from onnx import TensorProto, helper, numpy_helper

PARCELS = ["two boxes", "a lamp", "five red chairs", "the blue sofa", "some books", "a bicycle"]
PLACES = ["Jl. Mawar 5", "Jl. Kenanga 12", "Pasar Baru", "Gang Melati 3", "Toko Abadi", "Terminal Timur"]
PHRASES = {
    "send": ["send {parcel} to {place} today", "please deliver {parcel} at {place}", "{place} gets {parcel}"],
    "fetch": ["collect {parcel} from {place} today", "go to {place} and fetch {parcel} for me"],
}
TAGS = ["O", "B-place", "I-place"]
POSITIONS = 32
"""So few that a text of some sentences needs several windows."""


def orders() -> list[dict[str, str]]:
    rows = [
        {
            "text": phrase.format(parcel=parcel, place=place),
            "parcel": parcel,
            "place": place,
            "intent": intent,
        }
        for intent, phrases in PHRASES.items()
        for phrase, parcel, place in itertools.product(phrases, PARCELS, PLACES)
    ]
    random.Random(1).shuffle(rows)
    return rows


def save_encoder(folder: Path, texts: list[str]) -> None:
    pieces = sorted({piece for text in texts for piece in re.findall(r"\w+|\S", text.lower())})
    vocabulary = {
        piece: at for at, piece in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *pieces])
    }
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=POSITIONS,
    )
    torch.manual_seed(1)
    transformers.logging.disable_progress_bar()
    config.id2label = dict(enumerate(TAGS))
    transformers.BertModel(config).save_pretrained(folder)
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    save_classifier(folder / "model.onnx", vocabulary)


def save_classifier(path: Path, vocabulary: dict[str, int]) -> None:
    """A token classifier with BERT's inputs that knows one name."""
    table = np.zeros((len(vocabulary), len(TAGS)), np.float32)
    table[:, 0] = 4
    table[vocabulary["pasar"], 1] = table[vocabulary["baru"], 2] = 12
    nodes = [
        helper.make_node("Mul", ["input_ids", "attention_mask"], ["ids"]),
        helper.make_node("Gather", ["table", "ids"], ["logits"]),
    ]
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, ["b", "n"]) for name in nodes[0].input]
    logits = helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["b", "n", len(TAGS)])
    graph = helper.make_graph(nodes, "names", inputs, [logits], [numpy_helper.from_array(table, "table")])
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), path)


def main(folder: Path) -> None:
    rows = orders()
    with open(folder / "orders.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    save_encoder(folder / "encoder", [row["text"] for row in rows])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
