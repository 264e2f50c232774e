"""Runs the benchmarks and prints their tables. Compare figures only within one run."""

import argparse
import csv
import os
import platform
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import fastaddress
import inputs
import usaddress

ID, WORLD = "models/id.alamat", "models/world.alamat"
ENGINES = ["builtin", "onnxruntime"]
FEATURES = ["single", "batch", "orders", "fields", "label", "search"]
LANGUAGES = ["cpp", "kotlin", "swift", "python", "web"]
# The command's flags for each feature. The keys are in every result, and `--duplicates` also compares them.
FLAGS = {
    "batch": "--column address --format json",
    "orders": "--column address --format json --split --duplicates",
    "fields": "--column address=address --column recipient=recipient --format json",
    "label": "--column address --format label",
}
ROUNDS = 3
COMMAND_ROWS = 50_000
SIZES = [100, 1000, 10_000, 250_000]
SHAPE_BYTES = 1_000_000

Row = list[object]


def output(*command: object) -> str:
    return subprocess.check_output([str(part) for part in command], text=True)


def best_in_turns(measures: dict[str, Callable[[], float]]) -> dict[str, float]:
    """Rivals take turns, so that a busy moment of the machine hits them alike."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(ROUNDS)]
    return {name: min(times[name] for times in rounds) for name in measures}


def peer_times(parse: Callable[[str], object], texts: list[str]) -> Iterator[float]:
    for text in texts:
        start = time.perf_counter()
        parse(text)
        yield (time.perf_counter() - start) * 1e6


class Bench:
    """Each section yields a table's head, then its rows."""

    def __init__(self, build: Path, data: Path | None, bert: Path | None) -> None:
        self.build, self.bert_pack = build, bert
        self.texts = inputs.texts(data)
        addresses = self.texts["addresses"]
        self.texts |= {"many": addresses * (COMMAND_ROWS // len(addresses)), "few": addresses[:25]}
        # A text may have line breaks, so each ends with a zero.
        for kind, texts in self.texts.items():
            self.file(kind).write_text("".join(f"{text}\0" for text in texts), encoding="utf-8")

    def file(self, kind: str) -> Path:
        return self.build / f"bench/{kind}.txt"

    def rust(
        self, mode: str, kind: str = "addresses", pack: str = ID, engine: str = ENGINES[0], threads: int = 1
    ) -> float:
        return float(output(self.build / "bench/rust", mode, pack, engine, threads, self.file(kind)))

    def c_figures(
        self, mode: str, kind: str = "addresses", pack: object = ID, engine: str = ENGINES[0]
    ) -> list[float]:
        return [*map(float, output(self.build / "bench/c", mode, pack, engine, self.file(kind)).split())]

    def c(self, mode: str, kind: str = "addresses", pack: object = ID, engine: str = ENGINES[0]) -> float:
        return self.c_figures(mode, kind, pack, engine)[0]

    def command(self, feature: str, kind: str, threads: int = 1) -> float:
        """With its start, its input file and its output."""
        table, texts = self.build / "bench/table.csv", self.texts[kind] * (COMMAND_ROWS // inputs.COUNT)
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["recipient", "address"], *(["Dewi", text] for text in texts)])
        command = [str(self.build / "alamat"), "parse", f"--input={table}", f"--threads={threads}"]
        start = time.perf_counter()
        subprocess.run([*command, *FLAGS[feature].split()], stdout=subprocess.DEVNULL, check=True)
        return (time.perf_counter() - start) * 1e6 / len(texts)

    def binding(self, language: str, pack: str, *kinds: str) -> dict[str, float]:
        printed = output(
            f"bindings/{language}/bench.sh", self.build, Path(pack).resolve(), *map(self.file, kinds)
        )
        lines = (line.split("\t") for line in printed.splitlines() if "\t" in line)
        return {name: float(figure) for name, figure in lines}

    def features(self, kind: str) -> Iterator[Row]:
        yield ["interface", *FEATURES, "single, against Rust"]
        kinds = {feature: "queries" if feature == "search" else kind for feature in FEATURES}
        rounds: dict[str, list[dict[str, float]]] = {}
        for _ in range(ROUNDS):
            found = {
                "rust": {feature: self.rust(feature, kinds[feature]) for feature in FEATURES},
                "c": {feature: self.c(feature, kinds[feature]) for feature in FEATURES},
                **{language: self.binding(language, ID, kind, "queries") for language in LANGUAGES},
                "the command": {feature: self.command(feature, kind) for feature in FLAGS},
            }
            for name, times in found.items():
                rounds.setdefault(name, []).append(times)
        rust = min(times["single"] for times in rounds["rust"])
        for name, own in rounds.items():
            best = {feature: min(times[feature] for times in own) for feature in own[0]}
            ratio = best["single"] / rust if "single" in best else ""
            yield [name, *(best.get(feature, "") for feature in FEATURES), ratio]

    def interfaces(self) -> Iterator[Row]:
        """Each feature through each interface, in µs a short address or a keystroke, with the `id` pack."""
        return self.features("addresses")

    def pastes(self) -> Iterator[Row]:
        """The same, in µs a paste of 20 orders."""
        return self.features("pastes")

    def work(self) -> Iterator[Row]:
        """Each kind of work, through Rust, in µs a text."""
        yield [
            "pack",
            "texts",
            "words each",
            *(f"{engine} {mode}" for engine in ENGINES for mode in ("single", "batch")),
        ]
        for pack, kind in [(ID, "addresses"), (ID, "messages"), (ID, "documents"), (WORLD, "american")]:
            words = statistics.mean(len(text.split()) for text in self.texts[kind])
            times = [
                self.rust(mode, kind, pack, engine) for engine in ENGINES for mode in ("single", "batch")
            ]
            yield [Path(pack).stem, kind, round(words), *times]

    def threads(self) -> Iterator[Row]:
        """Two threads against one, in µs an address."""
        yield ["batch through", "1 thread", "2 threads", "times faster"]
        ways: dict[str, Callable[..., float]] = {
            "Rust": partial(self.rust, "batch", "many"),
            "Rust, ONNX Runtime": partial(self.rust, "batch", "many", engine="onnxruntime"),
            "the command": partial(self.command, "batch", "addresses"),
        }
        for name, measure in ways.items():
            one, two = best_in_turns(
                {str(count): partial(measure, threads=count) for count in (1, 2)}
            ).values()
            yield [name, one, two, one / two]

    def peers(self) -> Iterator[Row]:
        """One call, median. The peers parse US addresses only, and are called from Python."""
        yield ["parser", "texts", "µs", "against usaddress", "against fastaddress"]
        american = self.texts["american"]
        times = best_in_turns(
            {
                "usaddress|american": lambda: statistics.median(peer_times(usaddress.parse, american)),
                "fastaddress|american": lambda: statistics.median(peer_times(fastaddress.parse, american)),
                "alamat `world`, C|american": lambda: self.c("median", "american", WORLD),
                "alamat `id`, C|addresses": lambda: self.c("median"),
            }
        )
        slow, fast, *_ = times.values()
        for name, figure in times.items():
            yield [*name.split("|"), figure, figure / slow, figure / fast]

    def python(self) -> Iterator[Row]:
        """The `world` pack and fastaddress in one Python process, on the same US addresses."""
        yield ["work", "µs", "times as fast as fastaddress"]
        times = self.binding("python", WORLD, "american")
        for name, figure in times.items():
            yield [name, figure, times["fastaddress"] / figure]

    def start(self) -> Iterator[Row]:
        """A new C process with a warm file cache. Memory is after 10,000 parses."""
        yield ["pack", "engine", "open and first answer, ms", "private MB", "MB with mapped files"]
        for pack, kind in [(ID, "addresses"), (WORLD, "american")]:
            for engine in ENGINES:
                first = statistics.median(self.c("first", kind, pack, engine) for _ in range(9))
                yield [Path(pack).stem, engine, first / 1000, *self.c_figures("memory", kind, pack, engine)]

    def soak(self) -> Iterator[Row]:
        """A million C calls on one parser, from 8 threads."""
        yield ["private MB after 100,000", "after 500,000", "after 1,000,000"]
        rounds = self.c_figures("soak")
        yield [rounds[0], rounds[4], rounds[9]]

    def peak(self, lines: Iterable[str]) -> tuple[float, float]:
        """The command's seconds of CPU and peak megabytes, on one thread."""
        command = [
            str(self.build / "alamat"),
            "parse",
            "--format=json",
            "--input-format=lines",
            "--threads=1",
        ]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
        ) as process:
            assert process.stdin
            process.stdin.writelines(line + "\n" for line in lines)
            process.stdin.close()
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6

    def rows(self) -> Iterator[Row]:
        """The command's memory on a long pipe."""
        yield ["rows", "peak MB, mapped files included"]
        for count in (50_000, 500_000, 5_000_000):
            yield [f"{count:,}", self.peak(islice(cycle(self.texts["addresses"]), count))[1]]

    def shapes(self) -> Iterator[Row]:
        """Texts that repeat one piece: the command's nanoseconds of CPU a byte, less its start."""
        yield ["piece", *(f"{size:,} B" for size in SIZES), "peak MB"]
        start = min(self.peak([])[0] for _ in range(ROUNDS))
        for piece in inputs.HOSTILE:
            runs = [self.peak([(piece * size)[:size]] * (SHAPE_BYTES // size)) for size in SIZES]
            yield [f"`{piece}`", *((cpu - start) * 1e9 / SHAPE_BYTES for cpu, _ in runs), runs[-1][1]]

    def bert(self) -> Iterator[Row]:
        """The `id` pack against a transformer pack, through C."""
        yield [
            "transformer call, µs",
            "`id` call, µs",
            "times faster",
            "`id` open and first answer, in transformer calls",
        ]
        times = {"id": lambda: self.c("median", "few"), "first": lambda: self.c("first")}
        call, first, slow = best_in_turns(
            times | {"bert": lambda: self.c("median", "few", self.bert_pack)}
        ).values()
        yield [slow, call, slow / call, first / slow]

    def size(self) -> Iterator[Row]:
        """What an app ships."""
        yield ["file", "MB"]
        yield [
            "stripped aarch64 Linux library, with JNI and the built-in engine",
            int(output("scripts/size.sh")) / 1e6,
        ]
        for pack in sorted(Path("models").glob("*.alamat")):
            yield [pack.name, pack.stat().st_size / 1e6]


def print_table(rows: Iterable[Row]) -> None:
    for index, row in enumerate(rows):
        cells = [
            f"{cell:.{2 if cell < 10 else 1}f}" if isinstance(cell, float) else str(cell) for cell in row
        ]
        print(
            "|", " | ".join(cells), "|" + ("\n" + "| --- " * len(row) + "|" if index == 0 else ""), flush=True
        )


def main() -> None:
    names = [
        "interfaces",
        "pastes",
        "work",
        "threads",
        "peers",
        "python",
        "start",
        "soak",
        "rows",
        "shapes",
        "bert",
        "size",
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(names)}")
    parser.add_argument("--data", type=Path, help="a folder with shopee/ and world/, for real addresses")
    parser.add_argument("--bert", type=Path, help="a transformer pack to compare with")
    args = parser.parse_intermixed_args()
    available = [name for name in names if name != "bert" or args.bert]
    if unknown := set(args.sections) - set(available):
        parser.error(f"no section {', '.join(unknown)}: choose from {', '.join(names)}; bert needs a pack")
    bench = Bench(args.build.resolve(), args.data, args.bert)
    processor = re.findall(r"model name.*: (.*)", Path("/proc/cpuinfo").read_text()) or [platform.machine()]
    print(f"{processor[0]}, {os.cpu_count()} cores, {'real' if args.data else 'invented'} addresses")
    for name in args.sections or available:
        section = getattr(bench, name)
        print(f"\n## {name}\n\n{section.__doc__}\n")
        print_table(section())


if __name__ == "__main__":
    main()
