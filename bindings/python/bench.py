"""Times the package on one thread, and fastaddress in the same process."""

import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import alamat
import fastaddress
import inputs
import pyarrow

ROUNDS = 30

# A call, and the number of items that it works on.
Work = tuple[Callable[[], object], int]


def read(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["text"] for line in lines] if path.suffix == ".jsonl" else lines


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


def against_fastaddress(texts: list[str]) -> dict[str, Work]:
    world = alamat.Parser("world", threads=1)
    column = pyarrow.array(texts)
    return {
        "fastaddress": singly(fastaddress.parse, texts),
        "world, batch": (lambda: world.parse_batch(texts), len(texts)),
        "world, single calls": singly(world.parse, texts),
        "world, single calls, reading every element": singly(lambda text: pairs(world.parse(text)), texts),
        "world, table": (lambda: world.parse_column(column), len(texts)),
    }


def indonesian() -> dict[str, Work]:
    parser = alamat.Parser("id", threads=1)
    invented = inputs.texts(None)
    texts = invented["addresses"]
    messages = [message.replace(r"\n", "\n") for message in invented["messages"]]
    orders = [parser.parse(message) for message in messages]
    forms = [
        {"address": street, "city": city} for street, _, city in (text.rpartition(",") for text in texts)
    ]
    column = pyarrow.array(texts)
    return {
        "id, batch": (lambda: parser.parse_batch(texts), len(texts)),
        "id, single calls": singly(parser.parse, texts),
        "id, table": (lambda: parser.parse_column(column), len(texts)),
        "id, orders of a message": singly(parser.parse_all, messages),
        "id, fields": singly(parser.parse_fields, forms),
        "id, label": singly(parser.label, orders),
        "id, search": singly(parser.search_regions, invented["queries"]),
        "id, reading every element of an order": singly(pairs, orders),
        "id, an order to a dict": singly(alamat.Address.to_dict, orders),
    }


def main() -> None:
    times = best_in_turns(against_fastaddress(read(Path(sys.argv[1]))))
    print("work\tµs\ttimes as fast as fastaddress")
    for name, figure in times.items():
        print(f"{name}\t{figure:.2f}\t{times['fastaddress'] / figure:.2f}")
    for name, figure in best_in_turns(indonesian()).items():
        print(f"{name}\t{figure:.2f}")


if __name__ == "__main__":
    main()
