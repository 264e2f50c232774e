#!/usr/bin/env python3
"""Compares a language's results for cases.txt, on standard input, with Rust's.

A driver runs in the repository's root and prints one line of JSON for each case: the result as
Rust serializes it, with offsets in UTF-8 bytes, or {"status": N, "message": "..."}. An enum may be
its number in the C header.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ENUMS = {"kind": "PROBLEM_KIND", "severity": "SEVERITY", "source": "POSITION_SOURCE", "verdict": "VERDICT"}
CONSTANTS = dict(re.findall(r"(\w+) = (\d+)", (HERE / "../../include/alamat_constants.h").read_text()))


def differences(ours: Any, theirs: Any, tolerance: float, path: str = "") -> Iterator[str]:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in sorted(ours.keys() | theirs.keys()):
            yield from differences(ours.get(key), theirs.get(key), tolerance, f"{path}.{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for index, (our, their) in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(our, their, tolerance, f"{path}[{index}]")
    elif isinstance(ours, float) and isinstance(theirs, int | float):
        if not abs(ours - theirs) <= (tolerance if path.endswith("confidence") else 1e-6):
            yield f"{path}: {theirs}, and Rust has {ours}"
    elif isinstance(ours, str) and isinstance(theirs, int):
        constant = f"ALAMAT_{ENUMS[path.rpartition('.')[2]]}_{ours.upper()}"
        if int(CONSTANTS[constant]) != theirs:
            yield f"{path}: {theirs}, and Rust has {constant}"
    # Rust's JSON leaves out some lists when they are empty.
    elif ours != theirs and (ours, theirs) != (None, []):
        yield f"{path}: {theirs!r}, and Rust has {ours!r}"


def unmet(expectations: list[str], answer: Any) -> Iterator[str]:
    result = answer if isinstance(answer, dict) else {}
    facts = {f"{element['label']}={element['value']}" for element in result.get("elements", [])}
    facts.add(f"status={result.get('status', 0)}")
    if not any(expectation.startswith("status=") for expectation in expectations):
        expectations = [*expectations, "status=0"]
    return (
        f"no {expectation} in {sorted(facts)}" for expectation in expectations if expectation not in facts
    )


def lines(text: bytes) -> list[str]:
    return [line.decode() for line in text.splitlines() if not line.startswith(b"#")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="Cargo's output folder, with examples/conformance built")
    parser.add_argument("--tolerance", type=float, default=1e-6, help="for confidences from another engine")
    args = parser.parse_args()
    program = args.build.resolve() / "examples/conformance"
    reference = lines(subprocess.check_output([program], cwd=HERE.parent.parent))
    cases, results = lines((HERE / "cases.txt").read_bytes()), lines(sys.stdin.buffer.read())
    if len(results) != len(cases):
        sys.exit(f"conformance: {len(results)} results for {len(cases)} cases")
    failed = 0
    for case, ours, theirs in zip(cases, map(json.loads, reference), map(json.loads, results), strict=True):
        expectations = [fact for column in case.split("\t")[3:] for fact in column.split("|")]
        if faults := [*differences(ours, theirs, args.tolerance), *unmet(expectations, theirs)]:
            failed += 1
            print(case, *faults, sep="\n    ")
    print(f"conformance: {len(cases) - failed} passed, {failed} failed")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
