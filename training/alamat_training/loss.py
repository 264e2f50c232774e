"""What a batch costs: its tags, its words' flags and its class, by the labels and by the teachers."""

import torch
from torch import Tensor
from torch.nn import functional

from .batches import TARGETS, Batch
from .networks import Network

HINTED = 0.3
"""The share of rows that are told their class, so that a caller's hint is of use."""


def loss(network: Network, batch: Batch, distillation: float) -> Tensor:
    """The sum over the batch's rows."""
    hinted = torch.rand(len(batch["class"]), device=batch["class"].device) < HINTED
    scores, flags, classes = network.predict(batch, hinted)
    every, fitting = network.crf.partitions(scores, batch)
    known = batch["flags"] >= 0
    total = every - fitting + _flag_loss(flags, batch["flags"].float(), known)
    if TARGETS in batch:
        tags, teachers_flags = batch[TARGETS].split([scores.shape[-1], flags.shape[-1]], -1)
        # Without transitions, the teachers' marginals give the cross-entropy over whole paths.
        if network.crf.transitions is None:
            taught = every - (functional.normalize(tags, p=1, dim=-1) * scores).sum((1, 2))
        else:
            taught = -(tags * scores.log_softmax(-1)).sum((1, 2))
        taught = taught + _flag_loss(flags, teachers_flags, 1 - tags[..., :1])
        total = torch.lerp(total, taught, distillation * batch["taught"])
    if classes is not None:
        wanted = batch["class"].masked_fill(hinted & network.reads_hints, -1)
        total = total + functional.cross_entropy(classes, wanted, ignore_index=-1, reduction="none")
    return total.sum()


def _flag_loss(flags: Tensor, wanted: Tensor, weight: Tensor) -> Tensor:
    return (functional.binary_cross_entropy_with_logits(flags, wanted, reduction="none") * weight).sum((1, 2))
