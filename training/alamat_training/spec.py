"""What the Rust side asks for: `spec.json`, beside the tensors."""

import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

FLAGS = 3
"""After its tags, a word has a score each for being cut off and for its two sides' punctuation."""


def check_keys(table: str, settings: Mapping[str, Any], taker: Callable[..., Any]) -> None:
    """Names a key of a recipe's table that is no optional argument of `taker`, or has the wrong type."""
    parameters = inspect.signature(taker).parameters.values()
    defaults = {p.name: p.default for p in parameters if p.default is not p.empty}
    for key, value in settings.items():
        if key not in defaults:
            raise SystemExit(f"[{table}] has no key `{key}`, only {', '.join(defaults)}")
        kinds = {int: (int,), float: (int, float), bool: (bool,)}.get(type(defaults[key]))
        if kinds and (type(value) not in kinds or value < 0):
            raise SystemExit(f"[{table}] `{key}` cannot be {value!r}: give a value like {defaults[key]}")


@dataclass(frozen=True)
class Schedule:
    """A recipe's `[training]`."""

    epochs: int = 20
    batch_words: int = 256
    learning_rate: float = 3e-3
    weight_decay: float = 0.05
    patience: int = 0
    """Stop after this many epochs without a better validation score, and keep the best; 0 never stops."""
    minutes: float = 0.0
    """Shorten the schedule to end within this time, at the cost of a repeatable result."""
    distillation: float = 0.8
    """The teachers' share of the loss, on the sources that they label."""
    per_epoch: dict[str, float] = field(default_factory=dict)
    """Overrides the `per_epoch` of the sources with these names."""
    word2vec: bool = False


@dataclass(frozen=True)
class Learner:
    """A network and how to train it."""

    architecture: str
    options: dict[str, Any]
    schedule: Schedule
    seed: int

    @classmethod
    def read(cls, recipe: dict[str, Any], seed: int) -> Self:
        check_keys("training", recipe["training"], Schedule)
        options = dict(recipe["network"])
        return cls(options.pop("architecture"), options, Schedule(**recipe["training"]), seed)


@dataclass(frozen=True)
class Part:
    """One folder of tensors."""

    folder: str
    name: str
    validation: bool
    per_epoch: float
    """How many times an epoch sees each row, on average."""
    distil: bool


@dataclass(frozen=True)
class Spec:
    folder: Path
    labels: int
    classes: int
    vocabulary: int
    dimension: int
    slots: list[str]
    groups: list[tuple[int, int]]
    complete: list[list[int]]
    """For each kind of row, the labels that it has all of."""
    arrays: dict[str, tuple[str, int]]
    """The type and width of each array that has a row per word."""
    parts: list[Part]
    student: Learner
    teachers: list[Learner]
    draft: Learner | None = None
    """A small network that answers first, from the student's embeddings."""
    encoder: str | None = None
    """The pretrained encoder whose pieces the arrays hold."""

    @property
    def tags(self) -> int:
        """Outside, then all the labels for each of single, begin, inside and end."""
        return 1 + 4 * self.labels

    @classmethod
    def read(cls, folder: Path) -> Self:
        spec = json.loads((folder / "spec.json").read_text(encoding="utf-8"))
        seed = spec.pop("seed")
        spec["parts"] = [Part(**part) for part in spec["parts"]]
        spec["student"] = Learner.read(spec["student"], seed)
        spec["teachers"] = [Learner.read(teacher, seed + 1 + n) for n, teacher in enumerate(spec["teachers"])]
        if spec.get("draft"):
            spec["draft"] = Learner.read(spec["draft"], seed)
        return cls(folder, **spec)
