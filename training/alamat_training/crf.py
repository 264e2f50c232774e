"""The CRF's losses. Rows may be labelled in part: a loss then sums over every path that they allow."""

import torch
from torch import Tensor, nn

from .batches import Batch
from .spec import Spec

UNLABELLED = -1
"""The tag of a word outside the row's spans."""
UNSURE = -2
"""The tag of a word that may be anything."""

FLOOR = -24.0
"""As in the decoder, a tag this far below a word's best counts as no worse."""


class Crf(nn.Module):
    label: Tensor
    starts: Tensor
    closes: Tensor
    possible: Tensor
    complete: Tensor

    def __init__(self, spec: Spec, learn_transitions: bool) -> None:
        super().__init__()
        tags = torch.arange(spec.tags)
        place = torch.div(tags - 1, spec.labels, rounding_mode="floor")
        label = torch.where(tags == 0, 0, (tags - 1) % spec.labels + 1)
        starts, closes = place <= 1, (place <= 0) | (place == 3)
        goes_on = ~closes[:, None] & ~starts & (label[:, None] == label)
        complete = [torch.isin(label - 1, torch.tensor(labels)) for labels in spec.complete]
        self.register_buffer("label", label, persistent=False)
        self.register_buffer("starts", starts, persistent=False)
        self.register_buffer("closes", closes, persistent=False)
        self.register_buffer("possible", closes[:, None] & starts | goes_on, persistent=False)
        self.register_buffer("complete", torch.stack(complete), persistent=False)
        size = spec.labels + 1
        self.transitions = nn.Parameter(torch.zeros(size, size)) if learn_transitions else None

    def log_partition(self, scores: Tensor) -> Tensor:
        """For each row, the log of the summed weight of all its paths."""
        steps = self.possible.float()
        if self.transitions is not None:
            steps = steps * (self.transitions[self.label][:, self.label] * self.starts).exp()
        top = scores.detach().amax(-1, keepdim=True)
        first, *later = (scores - top).clamp(min=FLOOR).exp().unbind(1)
        paths, scales = steps[0] * first, [top.new_ones(len(top), 1)]
        for weights in later:
            scales.append(paths.detach().sum(-1, keepdim=True))
            paths = (paths / scales[-1]) @ steps * weights
        return (paths * self.closes).sum(-1).log() + torch.cat(scales, 1).log().sum(1) + top.sum((1, 2))

    def allowed(self, batch: Batch) -> Tensor:
        """For each word, the tags that its row's labels leave possible."""
        tags = batch["tags"]
        outside = (tags == UNLABELLED) & ~self.complete[batch["complete"], None]
        return (tags == torch.arange(len(self.label), device=tags.device)) | outside | (tags == UNSURE)

    def partitions(self, scores: Tensor, batch: Batch) -> tuple[Tensor, ...]:
        """The log weights of all paths, and of those that fit the labels."""
        fitting = scores.masked_fill(~self.allowed(batch), -1e4)
        return self.log_partition(torch.cat([scores, fitting])).chunk(2)

    def marginals(self, scores: Tensor) -> Tensor:
        """The probability of each tag at each word."""
        with torch.enable_grad():
            scores = scores.detach().requires_grad_()
            return torch.autograd.grad(self.log_partition(scores).sum(), scores)[0]

    def export(self) -> dict[str, bytes]:
        return (
            {} if self.transitions is None else {"transitions": self.transitions.detach().numpy().tobytes()}
        )
