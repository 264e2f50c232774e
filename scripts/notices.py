#!/usr/bin/env python3
"""Prints the licences of the Rust crates that are linked into alamat, each text once.

Run it in a crate's folder. Its arguments are Cargo's, such as `--features jni`.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

NOTICE_FILES = ("licen", "copying", "copyright", "notice", "unlicense")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked", *sys.argv[1:]], encoding="utf-8")


def main() -> None:
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none", "--target", "all")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version", "1"))["packages"]
    lines = ["alamat contains these Rust crates. Their licence texts follow the list.", ""]
    users: dict[str, list[str]] = defaultdict(list)
    for package in packages:
        if package["source"] is None or (package["name"], f"v{package['version']}") not in linked:
            continue
        crate = f"{package['name']} {package['version']}"
        lines.append(
            f"{crate}: {package['license']}, by {', '.join(package['authors']) or 'its contributors'}"
        )
        for file in sorted(Path(package["manifest_path"]).parent.iterdir()):
            if file.is_file() and file.name.lower().startswith(NOTICE_FILES):
                users[file.read_text(encoding="utf-8", errors="replace").strip()].append(crate)
    for text, crates in users.items():
        lines += ["", "=" * 80, ", ".join(crates), "=" * 80, text]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
