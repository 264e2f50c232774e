"""Prints the licences of the Rust crates that are linked into the wheel. Run it in this folder."""

import subprocess
import sys

sys.path.insert(0, "../../scripts")

import notices


def cargo(*arguments: str) -> str:
    """This crate has none of the features that the library's notices ask for."""
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


notices.cargo = cargo
notices.main()
