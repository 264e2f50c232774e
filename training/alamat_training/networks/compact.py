"""The compact tagger: a few dilated convolutions over the words' vectors."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..accelerators import variants
from ..batches import Batch
from ..graph import Graph, read_layers
from ..quantize import quantize_activations
from ..spec import FLAGS, Learner, Spec
from .words import Convolution, WordNetwork


class Compact(WordNetwork):
    def __init__(
        self,
        spec: Spec,
        width: int = 96,
        dilations: Sequence[int] = (1, 2, 4, 1),
        dropout: float = 0.15,
        hide: float = 1.0,
        context: bool | None = None,
    ) -> None:
        """With `context`, the default where there are classes, each word sees a summary of the text."""
        super().__init__(spec, learn_transitions=False, dimension=spec.dimension, hide=hide)
        self.first = Convolution(self.width, width)
        self.layers = nn.ModuleList(Convolution(width, width, dilation) for dilation in dilations)
        self.context_at = len(dilations) // 2
        self.context = nn.Linear(width, width) if (spec.classes > 0 if context is None else context) else None
        self.head = nn.Linear(width, spec.tags + FLAGS)
        self.classes = nn.Linear(2 * width, spec.classes) if spec.classes else None
        self.dropout = nn.Dropout(dropout)

    def initialize(self, learner: Learner) -> None:
        base = self.spec.folder / "base"
        if learner is self.spec.draft:
            self.import_table((self.spec.folder / "sections" / "embeddings").read_bytes())
            self.table.requires_grad_(False)
        elif base.exists():
            self.import_table((base / "embeddings").read_bytes())
            read_layers((base / "model").read_bytes(), self)
        else:
            super().initialize(learner)

    def outputs(self, batch: Batch, hinted: Tensor | None) -> tuple[Tensor, Tensor | None]:
        words = self.first(self.dropout(self.vectors(batch, hinted))).relu()
        for index, layer in enumerate(self.layers):
            if self.context and index == self.context_at:
                words = words + self.context(words.amax(1, keepdim=True)).relu()
            words = words + layer(self.dropout(words)).relu()
        words = self.dropout(words)
        classes = self.classes(torch.cat([words.amax(1), words.mean(1)], -1)) if self.classes else None
        return self.head(words), classes

    def graph(self) -> Graph:
        """`outputs` again, as 2-D convolutions over one image with a line for each text."""
        graph = Graph(self)
        image = graph.node("Unsqueeze", graph.input("vectors", ["texts", "words", self.width]), [0])
        words = graph.convolve(graph.node("Transpose", image, perm=[0, 3, 1, 2]), self.first)
        for index, layer in enumerate(self.layers):
            if self.context and index == self.context_at:
                summary = graph.convolve(graph.node("ReduceMax", words, axes=[3]), self.context)
                words = graph.node("Add", words, summary)
            words = graph.node("Add", words, graph.convolve(words, layer))
        words = graph.node("Squeeze", graph.node("Transpose", words, perm=[0, 2, 3, 1]), [0])
        graph.output("scores", words, self.head, ["texts", "words"])
        if self.classes:
            pools = [graph.node(pool, words, axes=[1], keepdims=0) for pool in ("ReduceMax", "ReduceMean")]
            graph.output("classes", graph.node("Concat", *pools, axis=1), self.classes, ["texts"])
        return graph

    @torch.no_grad()
    def export(self, samples: list[Batch]) -> dict[str, bytes]:
        sections = self.export_table()
        graph = self.graph()
        inputs = [{"vectors": self.vectors(batch).numpy()} for batch in samples]
        model = graph.model()
        quantized = quantize_activations(model, inputs, keep_float=graph.heads)
        sections |= variants(model, quantized)
        return sections | {"model": quantized.SerializeToString(), "model.float": model.SerializeToString()}
