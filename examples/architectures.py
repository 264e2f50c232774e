#!/usr/bin/env python3
"""Trains each architecture on the same rows of Shopee and of SNIPS, and prints a table."""

import argparse
import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ARCHITECTURES = ["compact", "bilstm-cnn-crf", "transformer"]
HEADER = ["data", "architecture", "int8", "float", "intent", "MB", "training, s", "one call, µs"]


@dataclass(frozen=True)
class Task:
    train: str
    test: str
    figure: str
    """The key of `alamat eval`'s result that counts as accuracy."""
    rows: int
    encoder: str


TASKS = {
    "shopee": Task(
        "shopee/train.csv", "shopee/dev.csv", "exact", 5000, "google-bert/bert-base-multilingual-cased"
    ),
    "snips": Task(
        "slots/snips_train.conll", "slots/snips_test.conll", "f1", 3000, "google-bert/bert-base-uncased"
    ),
}
ENCODER_EPOCHS = 2


def evaluate(alamat: str, pack: Path, file: Path) -> dict[str, Any]:
    command = [alamat, "eval", file, "--pack", pack, "--format", "json", "--threads", "1"]
    figures: dict[str, Any] = json.loads(subprocess.check_output(command))
    return figures


def measure(args: argparse.Namespace, name: str, architecture: str) -> list[str]:
    task = TASKS[name]
    pack, unquantized = (args.out / f"{name}-{architecture}{suffix}.alamat" for suffix in ("", "-float"))
    command = [args.bin, "train", args.data / task.train, "--out", pack, "--float-out", unquantized]
    command += ["--architecture", architecture, f"--set=sources.0.limit={task.rows}"]
    command += ["--set=training.batch_words=256", "--set=training.patience=0"]
    is_encoder = architecture == "transformer"
    command += ["--encoder", task.encoder, f"--epochs={ENCODER_EPOCHS}"] if is_encoder else ["--epochs=15"]
    start = time.monotonic()
    subprocess.run(command, check=True)
    seconds = time.monotonic() - start
    int8, full = (evaluate(args.bin, one, args.data / task.test) for one in (pack, unquantized))
    shares = [int8[task.figure], full[task.figure], int8.get("intent_accuracy")]
    return [
        name,
        architecture,
        *("" if share is None else f"{100 * share:.1f}" for share in shares),
        f"{pack.stat().st_size / 1e6:.1f}",
        f"{seconds:.0f}",
        f"{int8['latency']['median_us']:,.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds shopee/ and slots/")
    parser.add_argument("out", type=Path, help="the folder for the packs")
    parser.add_argument("--bin", default="target/release/alamat")
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--architectures", nargs="+", choices=ARCHITECTURES, default=ARCHITECTURES)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    print("|", " | ".join(HEADER), "|\n" + "| --- " * len(HEADER) + "|")
    for name in args.tasks:
        for architecture in args.architectures:
            print("|", " | ".join(measure(args, name, architecture)), "|", flush=True)


if __name__ == "__main__":
    main()
