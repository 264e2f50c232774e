"""The figures that each epoch reports. They steer training; `alamat eval` gives a pack's real ones."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch

from .batches import Batch, Corpus, by_length
from .networks import Network


@dataclass(frozen=True)
class Figures:
    held_out_loss: float
    precision: float
    recall: float
    f1: float
    exact: float
    classes: float | None

    @property
    def score(self) -> float:
        return self.f1 + (self.classes or 0.0)

    def __str__(self) -> str:
        return "  ".join(f"{name} {value:.4f}" for name, value in vars(self).items() if value is not None)


@torch.no_grad()
def validate(network: Network, corpus: Corpus, device: torch.device) -> Figures:
    network.eval()
    counts: defaultdict[str, float] = defaultdict(float)
    for rows in by_length(np.concatenate(corpus.rows), 4096):
        for name, count in _count(network, corpus.load(rows, device)).items():
            counts[name] += count
    return Figures(
        held_out_loss=counts["loss"] / counts["rows"],
        precision=counts["right"] / max(counts["found"], 1),
        recall=counts["right"] / max(counts["wanted"], 1),
        f1=2 * counts["right"] / max(counts["found"] + counts["wanted"], 1),
        exact=counts["exact"] / counts["rows"],
        classes=counts["right_class"] / counts["classed"] if counts["classed"] else None,
    )


def _count(network: Network, batch: Batch) -> dict[str, float]:
    crf = network.crf
    scores, _, classes = network.predict(batch)
    found, wanted = crf.marginals(scores).argmax(-1), batch["tags"][..., 0].clamp(min=0)
    # Only the labels that a row has all of can be judged.
    judged = crf.complete[batch["complete"]]
    found = found * judged.gather(1, found) * (batch["tags"][..., 0] >= -1)
    wanted = wanted * judged.gather(1, wanted)
    starts = crf.starts[wanted] & (wanted > 0)
    span = starts.flatten().cumsum(0).view_as(wanted)
    every, fitting = crf.partitions(scores, batch)
    counts = {
        "loss": (every - fitting).sum(),
        "found": (crf.starts[found] & (found > 0)).sum(),
        "wanted": starts.sum(),
        "right": starts.sum() - len(span[(found != wanted) & (wanted > 0)].unique()),
        "exact": (found == wanted).all(1).sum(),
    }
    if classes is not None:
        counts["classed"] = (batch["class"] >= 0).sum()
        counts["right_class"] = (classes.argmax(-1) == batch["class"]).sum()
    return {name: float(count) for name, count in counts.items()} | {"rows": len(wanted)}
