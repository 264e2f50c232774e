"""`bench.py PACK INPUTS [QUERIES]` prints the microseconds that an input takes, on one thread."""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import alamat
import fastaddress
import pyarrow

ROUNDS = 7

# A call, and the number of items that it works on.
Work = tuple[Callable[[], object], int]


def read(path: str) -> list[str]:
    return Path(path).read_text(encoding="utf-8").split("\0")[:-1]


def singly(call: Callable[[Any], object], items: Sequence[object]) -> Work:
    def run() -> None:
        for item in items:
            call(item)

    return run, len(items)


def pairs(address: alamat.Address) -> list[tuple[str, str]]:
    """What fastaddress returns."""
    return [(element.text, element.label) for element in address.elements]


def best_in_turns(works: dict[str, Work]) -> dict[str, float]:
    """Microseconds an item. The works take turns, so that a busy moment of the machine hits them alike."""
    times: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(ROUNDS):
        for name, (run, count) in works.items():
            # The work before has taken this one's model out of the processor's cache.
            run()
            start = time.perf_counter()
            run()
            times[name].append((time.perf_counter() - start) * 1e6 / count)
    return {name: min(figures) for name, figures in times.items()}


def main() -> None:
    parser, texts = alamat.Parser(sys.argv[1], threads=1), read(sys.argv[2])
    column = pyarrow.array(texts)
    works = {"single": singly(parser.parse, texts), "batch": (lambda: parser.parse_batch(texts), len(texts))}
    if queries := sys.argv[3:]:
        works["orders"] = singly(parser.parse_all, texts)
        works["fields"] = singly(
            parser.parse_fields, [{"recipient": "Dewi", "address": text} for text in texts]
        )
        works["label"] = singly(parser.label, [parser.parse(text) for text in texts])
        works["search"] = singly(parser.search_regions, read(queries[0]))
    else:
        works["single, reading every element"] = singly(lambda text: pairs(parser.parse(text)), texts)
        works["an Arrow column"] = (lambda: parser.parse_column(column), len(texts))
        works["fastaddress"] = singly(fastaddress.parse, texts)
    for name, figure in best_in_turns(works).items():
        print(f"{name}\t{figure:.2f}")


if __name__ == "__main__":
    main()
