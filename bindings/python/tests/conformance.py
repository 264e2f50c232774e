"""Prints the result of each conformance case as a line of JSON: see tests/conformance/check.py."""

import json
import re
import sys
from functools import cache
from pathlib import Path

import alamat

ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "0": "\0", "\\": "\\"}
STATUSES = {"InvalidArgumentError": 1, "IoError": 4, "UnavailableError": 8}


@cache
def parser_of(pack):
    return alamat.Parser(pack if pack in ("id", "world") else f"models/{pack}.alamat")


def in_bytes(address):
    result = address.to_dict()
    for span in result["elements"] + result["unparsed"]:
        for offset in ("start", "end"):
            span[offset] = len(address.text[: span[offset]].encode())
    return result


def answer(parser, call, country, text):
    hints = {"country": country or None, "ship_threshold": 1 if call == "strict" else None}
    match call:
        case "all":
            return [in_bytes(order) for order in parser.parse_all(text, **hints)]
        case "fields":
            fields = dict(zip(alamat.Fields.__annotations__, text.split("|"), strict=True))
            return in_bytes(parser.parse_fields(fields, **hints))
        case "label":
            return parser.label(parser.parse(text, **hints), 32)
        case "official" | "former" | "bps":
            region = parser.region(text, call)
            return region and region.to_dict()
    return in_bytes(parser.parse(text, **hints))


for case in Path(sys.argv[1]).read_bytes().splitlines():
    if case.startswith(b"#"):
        continue
    pack_and_call, country, escaped, *_ = case.decode().split("\t")
    pack, _, call = pack_and_call.partition(":")
    text = re.sub(r"\\([nrt0\\])", lambda escape: ESCAPES[escape[1]], escaped)
    try:
        print(json.dumps(answer(parser_of(pack), call, country, text)))
    except alamat.AlamatError as error:
        print(json.dumps({"status": STATUSES[type(error).__name__], "message": str(error)}))
