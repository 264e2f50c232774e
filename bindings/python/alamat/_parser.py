"""The public face of the native parser."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self, Unpack

from ._native import Address, Core, Region
from ._types import CodeSystem, Fields, Hints, Info, Options
from .errors import AlamatError

Pack = str | os.PathLike[str] | bytes | bytearray | memoryview

SHIPPED_PACKS = ("id", "world")
LABEL_WIDTH = 32
SEARCH_LIMIT = 10


class Parser:
    """Parses addresses with one pack. It is immutable: open one, and share it between threads.

    A parser pickles as its pack and options, so another process opens its own.
    Each parsing call takes the `Hints` as keywords, such as `country="de"`.
    """

    __slots__ = ("_core", "_options", "_pack")

    def __init__(self, pack: Pack = "id", **options: Unpack[Options]) -> None:
        """Opens `"id"`, `"world"`, the path of a pack file, or a pack's bytes.

        The keywords are the `Options`, such as `threads=0` for a thread per core in batches.
        """
        self._core = Core(pack, options)
        self._pack = _lasting(pack)
        self._options = options

    @property
    def info(self) -> Info:
        """The pack, and the engine and provider that really run."""
        return self._core.info()

    def parse(self, text: str, **hints: Unpack[Hints]) -> Address:
        """Parses one address, or a message that holds one."""
        return self._core.parse(text, hints)

    def parse_all(self, text: str, **hints: Unpack[Hints]) -> list[Address]:
        """Gives a result for each order in a text, and none if it has no address.

        A result's `text` is its order's stretch of the input, and its offsets count from there.
        """
        return self._core.parse_all(text, hints)

    def parse_fields(self, fields: Fields, **hints: Unpack[Hints]) -> Address:
        """Parses an address that is already split over a form: a dict with any of the `Fields`."""
        return self._core.parse_fields(fields, hints)

    def parse_batch(self, texts: Iterable[str], **hints: Unpack[Hints]) -> list[Address | AlamatError]:
        """Parses many texts, without the GIL, on as many threads as the options allow.

        A text that fails has its error in its place in the list, and nothing is raised.
        """
        return self._core.parse_batch(texts, hints)

    def parse_column(self, column: Any, **hints: Unpack[Hints]) -> Any:
        """Parses a column as a batch, and gives a table with a row for each of its rows.

        A pandas Series gives a DataFrame with the same index, and needs pyarrow. A Polars Series,
        any other Arrow column, or a list gives a `Table`. A null gives a row of nulls, and a text
        that fails gives a row with an `error`.
        """
        pandas = sys.modules.get("pandas")
        if pandas is None or not isinstance(column, pandas.Series):
            return self._core.parse_column(column, hints)

        import pyarrow

        if column.dtype.kind == "O" and not isinstance(column.array, pandas.arrays.ArrowExtensionArray):
            # pyarrow would refuse a whole column of Python's objects for one that is no valid string.
            texts = column.to_numpy(object, na_value=None)
        else:
            texts = pyarrow.array(column)
        frame = pyarrow.table(self._core.parse_column(texts, hints)).to_pandas()
        frame.index = column.index
        return frame

    def label(self, address: Address, width: int = LABEL_WIDTH) -> list[str]:
        """The lines to print on a parcel, each at most `width` characters wide. The least width is 16."""
        return self._core.label(address, width)

    def local_phone(self, value: str) -> str:
        """A `phone` element's value as it is dialled at home, such as `0812-0000-1111`."""
        return self._core.local_phone(value)

    def search_regions(
        self, query: str, parent: str | None = None, limit: int = SEARCH_LIMIT
    ) -> list[Region]:
        """The regions whose names best continue what was typed, inside `parent` (a code) if given."""
        return self._core.search_regions(query, parent, limit)

    def region_children(self, parent: str | None = None) -> list[Region]:
        """The regions directly inside the one with this code; without a code, the provinces."""
        return self._core.region_children(parent)

    def region(self, code: str, system: CodeSystem | str = CodeSystem.OFFICIAL) -> Region | None:
        """The region that has this code in this system, if there is one."""
        return self._core.region(code, system)

    def __reduce__(self) -> tuple[Callable[[Pack], Self], tuple[Pack]]:
        return partial(type(self), **self._options), (self._pack,)

    def __repr__(self) -> str:
        info = self.info
        return f"<Parser pack={info.pack!r} engine={info.engine} threads={info.threads}>"


def _lasting(pack: Pack) -> str | bytes:
    """What opens the same pack later, from any working directory."""
    if isinstance(pack, str) and pack in SHIPPED_PACKS:
        return pack
    if isinstance(pack, str | os.PathLike):
        return os.path.abspath(pack)
    return bytes(pack)
