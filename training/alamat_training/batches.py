"""Streams batches from the memory-mapped tensors. A batch's rows have one length: nothing is padded."""

from collections.abc import Iterator, Mapping

import numpy as np
import torch
from numpy.typing import NDArray

from .spec import FLAGS, Part, Spec

Batch = dict[str, torch.Tensor]
"""Each per-word array as [rows, words, width], and `class`, `complete` and `taught` for each row."""

Rows = NDArray[np.int64]
"""One line a row: its first word, length, class (or -1), kind of completeness, and part."""

TARGETS = "targets"
"""The array of the teachers' probabilities."""


class Corpus:
    def __init__(self, spec: Spec, validation: bool, taught: bool = False) -> None:
        self.spec = spec
        self.parts = [part for part in spec.parts if part.validation == validation]
        self.taught = np.array([taught and part.distil for part in self.parts])
        self.shapes = spec.arrays | ({TARGETS: ("float16", spec.tags + FLAGS)} if taught else {})
        self.arrays = [self._open(part, has) for part, has in zip(self.parts, self.taught, strict=True)]
        self.rows = [self._rows(index, part) for index, part in enumerate(self.parts)]

    def _open(self, part: Part, taught: bool) -> dict[str, NDArray[np.generic]]:
        folder = self.spec.folder / part.folder
        return {
            name: np.asarray(np.memmap(folder / name, kind, "r")).reshape(-1, width)
            for name, (kind, width) in self.shapes.items()
            if taught or name != TARGETS
        }

    def _rows(self, index: int, part: Part) -> Rows:
        rows = np.fromfile(self.spec.folder / part.folder / "rows", "int32").reshape(-1, 4)
        return np.column_stack([rows, np.full(len(rows), index)])

    def epoch(self, words: int, random: np.random.Generator, per_epoch: Mapping[str, float]) -> list[Rows]:
        """The rows of each batch of one shuffled epoch."""
        drawn = [
            np.resize(
                random.permutation(rows), (round(len(rows) * per_epoch.get(part.name, part.per_epoch)), 5)
            )
            for part, rows in zip(self.parts, self.rows, strict=True)
        ]
        groups = list(by_length(random.permutation(np.concatenate(drawn)), words))
        return [groups[index] for index in random.permutation(len(groups))]

    def sample(self, count: int) -> list[Batch]:
        return [self.load(rows) for rows in self.epoch(512, np.random.default_rng(0), {})[:count]]

    def load(self, rows: Rows, device: torch.device | None = None) -> Batch:
        words = positions(rows)
        arrays = {name: np.zeros((*words.shape, width), kind) for name, (kind, width) in self.shapes.items()}
        for part in np.unique(rows[:, 4]):
            own = rows[:, 4] == part
            for name, array in self.arrays[part].items():
                arrays[name][own] = array.take(words[own], axis=0)
        arrays |= {"class": rows[:, 2], "complete": rows[:, 3], "taught": self.taught[rows[:, 4]]}
        batch = {
            name: torch.from_numpy(array).to(device, non_blocking=True) for name, array in arrays.items()
        }
        return {name: tensor.float() if name == TARGETS else tensor.long() for name, tensor in batch.items()}


def positions(rows: Rows) -> Rows:
    """Where each word of each row stands in its part's arrays."""
    return rows[:, :1] + np.arange(rows[0, 1])


def by_length(rows: Rows, words: int) -> Iterator[Rows]:
    """Groups of rows of one length, with about this many words each."""
    rows = rows[np.argsort(rows[:, 1], kind="stable")]
    for equals in np.split(rows, np.flatnonzero(np.diff(rows[:, 1])) + 1):
        yield from np.array_split(equals, min(len(equals), -(-int(equals[:, 1].sum()) // words)))
