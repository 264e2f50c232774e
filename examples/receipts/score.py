#!/usr/bin/env python3
"""Field F1 of a receipts pack: on all test receipts, on unseen merchants, and with OCR errors added.

score.py PACK TRAIN.jsonl TEST.jsonl [--bin PATH]
"""

import argparse
import json
import random
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Receipt = dict[str, Any]

ERROR_RATE = 0.03
LOOK_ALIKES = "0ODQ 1IL 2Z 38B 4A 5S 6GC 7T 9P EF HNM KXR UVYW JI ., :; -_ /|"
MISREAD = {a: group.replace(a, "") for group in LOOK_ALIKES.split() for a in group}


def bare(text: str) -> str:
    return "".join(text.lower().split())


def misread(receipt: Receipt, chance: random.Random) -> str:
    """Replaces 3% of the characters, whitespace aside, by ones that look like them."""
    characters = list(receipt["text"])
    places = [at for at, character in enumerate(characters) if character in MISREAD]
    for at in chance.sample(places, round(ERROR_RATE * len(bare(receipt["text"])))):
        characters[at] = chance.choice(MISREAD[characters[at]])
    return "".join(characters)


def found(command: list[str], texts: list[str]) -> list[dict[str, slice]]:
    """For each text, the bytes of the most confident element of each label."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "texts.jsonl")
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        output = subprocess.run([*command, "--input", path], stdout=subprocess.PIPE, check=True).stdout
    results = [json.loads(line)["elements"] for line in output.splitlines()]
    ranked = [sorted(elements, key=lambda element: element["confidence"]) for elements in results]
    return [{e["label"]: slice(e["start"], e["end"]) for e in elements} for elements in ranked]


def report(name: str, rows: list[tuple[Receipt, str, dict[str, slice]]]) -> None:
    """Each row is a receipt, the text to read its values from, and where they were found."""
    wanted, given = set(), set()
    for row, (receipt, text, places) in enumerate(rows):
        wanted |= {(label, row, bare(value)) for label, value in receipt["fields"].items() if value}
        given |= {(label, row, bare(text.encode()[place].decode())) for label, place in places.items()}

    def f1(labels: list[str]) -> float:
        own, other = ({item for item in items if item[0] in labels} for items in (wanted, given))
        return 200 * len(own & other) / (len(own) + len(other))

    labels = sorted({item[0] for item in wanted})
    print(f"{name} ({len(rows)}): F1 {f1(labels):.1f}", *(f" {one} {f1([one]):.1f}" for one in labels))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pack")
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--bin", default="alamat")
    args = parser.parse_args()
    train, test = ([*map(json.loads, path.read_bytes().splitlines())] for path in (args.train, args.test))
    command = [args.bin, "parse", "--pack", args.pack, "--column", "text", "--format", "json"]

    clean = [receipt["text"] for receipt in test]
    rows = list(zip(test, clean, found(command, clean), strict=True))
    report("all", rows)
    merchants = {bare(receipt["fields"]["company"]) for receipt in train}
    report("unseen merchants", [row for row in rows if bare(row[0]["fields"]["company"]) not in merchants])

    chance = random.Random(1)
    noisy = [misread(receipt, chance) for receipt in test]
    places = found(command, noisy)
    report("misread, the right place", list(zip(test, clean, places, strict=True)))
    report("misread, the right value", list(zip(test, noisy, places, strict=True)))


if __name__ == "__main__":
    main()
