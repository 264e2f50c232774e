"""What the networks that read word features share: the embedding table, and convolution."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..batches import Batch
from ..spec import Learner, Spec
from .network import Network

# Names are rarely seen twice, so the network has to manage without a word's identity.
HIDDEN = {"word": 0.25, "bigram": 0.4, "head": 0.3, "long_prefix": 0.15, "short_prefix": 0.1, "suffix": 0.15}
HIDDEN_OTHERWISE = 0.03
SPREAD = 0.1


class WordNetwork(Network):
    reads_hints = True
    hidden: Tensor

    def __init__(self, spec: Spec, learn_transitions: bool, dimension: int, hide: float) -> None:
        """`hide` scales how often training hides a feature."""
        super().__init__(spec, learn_transitions)
        # Row 0 stands for no feature.
        self.table = nn.Embedding(spec.vocabulary + 1, dimension, padding_idx=0)
        with torch.no_grad():
            self.table.weight *= SPREAD
        self.width = len(spec.groups) * dimension
        hidden = [hide * HIDDEN.get(slot, HIDDEN_OTHERWISE) for slot in spec.slots]
        self.register_buffer("hidden", torch.tensor(hidden), persistent=False)

    def initialize(self, learner: Learner) -> None:
        if learner.schedule.word2vec:
            from ..word2vec import start_from_word2vec

            start_from_word2vec(self.table.weight.data, self.spec, learner.seed)

    def vectors(self, batch: Batch, hinted: Tensor | None = None) -> Tensor:
        """The graph's input, which the library computes from the table."""
        features = batch["features"].clone()
        if self.training:
            features *= torch.rand(features.shape, device=features.device) >= self.hidden
        features[..., self.spec.slots.index("hint")] *= 0 if hinted is None else hinted[:, None]
        groups = self.table(features).split([end - start for start, end in self.spec.groups], 2)
        return torch.cat([group.sum(2) for group in groups], -1)

    def export_table(self) -> dict[str, bytes]:
        """Rounds the table to int8, in place, so that the graph is calibrated on what it will get."""
        rows = self.table.weight.data
        scale = rows.abs().max() / 127
        rounded = (rows / scale).round()
        rows.copy_(rounded * scale)
        return {"embeddings": scale.numpy().tobytes() + rounded[1:].to(torch.int8).numpy().tobytes()}

    def import_table(self, section: bytes) -> None:
        rows = np.frombuffer(section, "int8", offset=4) * np.frombuffer(section, "float32", 1)
        self.table.weight.data[1:] = torch.from_numpy(rows).view(self.spec.vocabulary, -1)


class Convolution(nn.Linear):
    """Over each position and two neighbours. As a matrix product it needs no tuning for each batch shape."""

    def __init__(self, inputs: int, outputs: int, dilation: int = 1) -> None:
        super().__init__(3 * inputs, outputs)
        self.dilation = dilation

    def forward(self, input: Tensor) -> Tensor:
        step = self.dilation
        padded = functional.pad(input, (0, 0, step, step))
        return super().forward(torch.cat([padded[:, : -2 * step], input, padded[:, 2 * step :]], -1))
