#!/usr/bin/env python3
"""Puts Microsoft's ONNX Runtime library and its notices in a folder. They come from its wheel."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path

VERSION = "1.32.0"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "alamat")
# The wheel's platform, the library inside it, and the name that alamat looks for.
SYSTEMS = {
    "Linux-x86_64": ("manylinux_2_28_x86_64", f"libonnxruntime.so.{VERSION}", "libonnxruntime.so"),
    "Linux-aarch64": ("manylinux_2_28_aarch64", f"libonnxruntime.so.{VERSION}", "libonnxruntime.so"),
    "Darwin-arm64": ("macosx_14_0_arm64", f"libonnxruntime.{VERSION}.dylib", "libonnxruntime.dylib"),
    "Windows-AMD64": ("win_amd64", "onnxruntime.dll", "onnxruntime.dll"),
}


def wheel(tag: str) -> Path:
    cached = CACHE / f"onnxruntime-{VERSION}-{tag}.whl"
    if not cached.exists():
        print(f"Downloading ONNX Runtime {VERSION}", file=sys.stderr)
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            options = f"--quiet --no-deps --only-binary :all: --python-version 3.12 --platform {tag}".split()
            pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "download"]
            if subprocess.call([*pip, *options, "--dest", folder, f"onnxruntime=={VERSION}"]):
                sys.exit("ONNX Runtime could not be downloaded: that needs pip and a network")
            next(Path(folder).iterdir()).replace(cached)
    return cached


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--system", default=f"{platform.system()}-{platform.machine()}")
    args = parser.parse_args()
    if args.system not in SYSTEMS:
        print(f"ONNX Runtime has no wheel for {args.system}: the built-in engine will run", file=sys.stderr)
        return
    tag, member, name = SYSTEMS[args.system]
    files = {
        f"*/capi/{member}": name,
        "onnxruntime/LICENSE": "onnxruntime-LICENSE.txt",
        "onnxruntime/ThirdPartyNotices.txt": "onnxruntime-ThirdPartyNotices.txt",
    }
    args.folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(wheel(tag)) as archive:
        for pattern, name in files.items():
            entry = next(entry for entry in archive.infolist() if fnmatch(entry.filename, pattern))
            target = args.folder / name
            if not target.exists() or target.stat().st_size != entry.file_size:
                # A running program may have the old file mapped, so it is replaced, not rewritten.
                target.unlink(missing_ok=True)
                with archive.open(entry) as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)


if __name__ == "__main__":
    main()
