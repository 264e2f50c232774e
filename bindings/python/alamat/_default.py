"""The calls of a parser with the `id` pack, which the first of them opens."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Unpack

from ._native import Address, Region
from ._parser import LABEL_WIDTH, SEARCH_LIMIT, Parser
from ._types import CodeSystem, Fields, Hints
from .errors import AlamatError

_parser = cache(lambda: Parser("id"))


def parse(text: str, **hints: Unpack[Hints]) -> Address:
    """Parses one Indonesian address, or a message that holds one. See `Parser.parse`."""
    return _parser().parse(text, **hints)


def parse_all(text: str, **hints: Unpack[Hints]) -> list[Address]:
    """Gives a result for each order in a text. See `Parser.parse_all`."""
    return _parser().parse_all(text, **hints)


def parse_fields(fields: Fields, **hints: Unpack[Hints]) -> Address:
    """Parses a dict of a form's fields. See `Parser.parse_fields`."""
    return _parser().parse_fields(fields, **hints)


def parse_batch(texts: Iterable[str], **hints: Unpack[Hints]) -> list[Address | AlamatError]:
    """Parses many texts on one thread. See `Parser.parse_batch`."""
    return _parser().parse_batch(texts, **hints)


def parse_column(column: Any, **hints: Unpack[Hints]) -> Any:
    """Parses a pandas, Polars or Arrow column into a table, on one thread. See `Parser.parse_column`."""
    return _parser().parse_column(column, **hints)


def label(address: Address, width: int = LABEL_WIDTH) -> list[str]:
    """The lines to print on a parcel. See `Parser.label`."""
    return _parser().label(address, width)


def local_phone(value: str) -> str:
    """A phone number as it is dialled in Indonesia. See `Parser.local_phone`."""
    return _parser().local_phone(value)


def search_regions(query: str, parent: str | None = None, limit: int = SEARCH_LIMIT) -> list[Region]:
    """The regions whose names best continue what was typed. See `Parser.search_regions`."""
    return _parser().search_regions(query, parent, limit)


def region_children(parent: str | None = None) -> list[Region]:
    """The regions directly inside one, or the provinces. See `Parser.region_children`."""
    return _parser().region_children(parent)


def region(code: str, system: CodeSystem | str = CodeSystem.OFFICIAL) -> Region | None:
    """The region with this code, if there is one. See `Parser.region`."""
    return _parser().region(code, system)
