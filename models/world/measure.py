"""Measures a world pack through the `alamat` command, and prints the tables of the docs."""

import argparse
import csv
import json
import random
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import Any

HERE = Path(__file__).parent

Row = dict[str, Any]
Fields = dict[str, str]

WORD2VEC = ["training.word2vec=true", "sources.2.word2vec=true", "sources.3.word2vec=true"]
LEXICON = ["lexicon={}"]
DELEXICALIZE = ["delexicalize={}"]
VARIED = ["sources.1.world.varied.senzing={varied}"]
TECHNIQUES = {
    "none": [],
    "word2vec": WORD2VEC,
    "lexicon": LEXICON,
    "delexicalized training": DELEXICALIZE,
    "all three": WORD2VEC + LEXICON + DELEXICALIZE,
    "varied rows": VARIED,
    "all three and varied rows": WORD2VEC + LEXICON + DELEXICALIZE + VARIED,
}
VARIED_PER_ROW = 20
FEW_ROWS = 1000
EPOCHS = {"few": 40, "all": 15}


def read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def parse(alamat: str, pack: str, texts: Iterable[str], *flags: str) -> list[Row]:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        file.flush()
        command = [alamat, "parse", "--pack", pack, "--input", file.name, "--format", "json", *flags]
        return [json.loads(line) for line in subprocess.check_output(command).splitlines()]


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def fields(pairs: Iterable[tuple[str, str]]) -> Fields:
    """Each label's words, in text order."""
    found: dict[str, list[str]] = defaultdict(list)
    for label, text in pairs:
        found[label] += words(text)
    return {label: " ".join(found[label]) for label in found if label and found[label]}


def elements(result: Row) -> Fields:
    return fields((element["label"], element["text"]) for element in result["elements"])


def squashed(row: Fields) -> set[tuple[str, str]]:
    return {(label, text.replace(" ", "")) for label, text in row.items()}


def exact(wanted: Sequence[Fields], found: Sequence[Fields]) -> float:
    return fmean(squashed(a) == squashed(b) for a, b in zip(wanted, found, strict=True))


def token_accuracy(wanted: Sequence[Fields], found: Sequence[Fields]) -> float:
    """The share of the labelled words that were given their label."""

    def tokens(rows: Sequence[Fields]) -> Counter[tuple[int, str, str]]:
        labelled = ((index, label, text) for index, row in enumerate(rows) for label, text in row.items())
        return Counter((index, label, word) for index, label, text in labelled for word in text.split())

    return (tokens(wanted) & tokens(found)).total() / tokens(wanted).total()


def without_commas(rows: Iterable[Row]) -> list[str]:
    return [" ".join(row["text"].replace(",", " ").split()) for row in rows]


def figures(alamat: str, pack: str, rows: list[Row], *flags: str) -> list[float]:
    """Token accuracy, whole addresses with and without commas, and countries."""
    wanted = [fields(row["fields"].items()) for row in rows]
    results = parse(alamat, pack, (row["text"] for row in rows), *flags)
    found = list(map(elements, results))
    bare = list(map(elements, parse(alamat, pack, without_commas(rows), *flags)))
    countries = fmean(row["country"] == result["country"] for row, result in zip(rows, results, strict=True))
    return [token_accuracy(wanted, found), exact(wanted, found), exact(wanted, bare), countries]


def table(header: list[str], lines: Iterable[Sequence[object]]) -> None:
    for cells in (header, ["---"] * len(header), *lines):
        shown = (f"{100 * cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells)
        print("|", " | ".join(shown), "|", flush=True)
    print()


FIGURES = ["token", "whole", "whole, no commas", "country"]


def compare(args: argparse.Namespace) -> None:
    """Accuracy on usaddress's test rows, beside usaddress's own."""
    import usaddress

    with (HERE / "labels.csv").open(encoding="utf-8") as file:
        ours = {line["theirs"]: line["ours"] for line in csv.DictReader(file)}
    rows = read(args.data / "world/usaddress_test.jsonl")
    texts = [row["text"] for row in rows]
    wanted = [fields((ours[label], row["text"][a:b]) for a, b, label in row["spans"]) for row in rows]
    found = {"usaddress": [fields((ours[label], word) for word, label in usaddress.parse(t)) for t in texts]}
    for name, flags in {"alamat": [], "alamat `--country us`": ["--country", "us"]}.items():
        # usaddress has no label for a floor, which it counts as a unit.
        found[name] = [
            fields(
                (element["label"].replace("floor", "unit"), element["text"]) for element in result["elements"]
            )
            for result in parse(args.bin, args.pack, texts, *flags)
        ]
    lines = ([name, token_accuracy(wanted, own), exact(wanted, own)] for name, own in found.items())
    table(["parser", "token", "whole"], lines)


def ablation(args: argparse.Namespace) -> None:
    """Trains with each technique, on 1,000 of Senzing's rows and on all."""
    source = (args.data / "world").resolve()
    training, rows = read(source / "senzing_train.jsonl"), read(source / "senzing_dev.jsonl")

    def run(size: str, changes: list[str], seed: int) -> list[list[float]]:
        sample = random.Random(seed).sample(training, FEW_ROWS) if size == "few" else training
        with tempfile.TemporaryDirectory() as data:
            world, pack = Path(data, "world"), f"{data}/ablation.alamat"
            world.mkdir()
            for path in source.iterdir():
                (world / path.name.replace("senzing_train", "senzing_whole")).symlink_to(path)
            (world / "senzing_train.jsonl").write_text("".join(json.dumps(row) + "\n" for row in sample))
            settings = [change.replace("{varied}", str(VARIED_PER_ROW * len(sample))) for change in changes]
            settings += [f"seed={seed}", f"training.epochs={EPOCHS[size]}"]
            command = [args.bin, "train", str(HERE / "ablation.toml"), "--data", data, "--out", pack]
            subprocess.run(command + [f"--set={setting}" for setting in settings], check=True)
            parsings = [[], ["--delexicalize"]] if DELEXICALIZE[0] in changes else [[]]
            return [figures(args.bin, pack, rows, *flags) for flags in parsings]

    with ThreadPoolExecutor(args.jobs) as pool:
        runs = {
            size: {
                name: [pool.submit(run, size, changes, seed) for seed in args.seeds]
                for name, changes in TECHNIQUES.items()
            }
            for size in args.sizes
        }
        for size, techniques in runs.items():
            lines = (
                [name + suffix, *map(fmean, zip(*seeds, strict=True))]
                for name, own in techniques.items()
                for suffix, *seeds in zip(
                    ["", ", parsed delexicalized"], *(one.result() for one in own), strict=False
                )
            )
            table([f"{size} rows", *FIGURES], lines)


def main() -> None:
    commands = {command.__name__: command for command in (compare, ablation)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("data", type=Path, help="the folder that holds world/")
    parser.add_argument("--bin", default="target/release/alamat")
    parser.add_argument("--pack", default="world")
    parser.add_argument("--jobs", type=int, default=1, help="how many packs to train at once")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1], help="the figures are their mean")
    parser.add_argument("--sizes", choices=EPOCHS, nargs="+", default=list(EPOCHS))
    args = parser.parse_args()
    commands[args.command](args)


if __name__ == "__main__":
    main()
