"""A pretrained encoder of BERT's family, fine-tuned. A word's scores are those of its first piece."""

import io
import warnings
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from ..accelerators import variants
from ..batches import Batch
from ..dynamic import quantize_products
from ..encoder import load_encoder
from ..graph import OPSET
from ..spec import FLAGS, Schedule, Spec
from .network import Network


class Transformer(Network):
    def __init__(self, spec: Spec, encoder_rate: float = 5e-5, dropout: float = 0.1) -> None:
        """The encoder learns at `encoder_rate`, and the new heads at the schedule's rate."""
        super().__init__(spec, learn_transitions=False)
        assert spec.encoder
        self.encoder, self.encoder_rate = load_encoder(spec.encoder), encoder_rate
        # Most of a multilingual encoder is its table of pieces, of which a corpus uses few.
        self.encoder.get_input_embeddings().requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.head = nn.Linear(width, spec.tags + FLAGS)
        self.classes = nn.Linear(width, spec.classes) if spec.classes else None
        self.dropout = nn.Dropout(dropout)

    def parameter_groups(self, schedule: Schedule) -> list[dict[str, Any]]:
        pretrained = set(self.encoder.parameters())
        return [
            group | {"params": [p for p in group["params"] if (p in pretrained) == is_pretrained], "lr": rate}
            for group in super().parameter_groups(schedule)
            for is_pretrained, rate in [(True, self.encoder_rate), (False, schedule.learning_rate)]
        ]

    def forward(self, pieces: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor | None]:
        states = self.encoder(input_ids=pieces, attention_mask=mask).last_hidden_state
        states = self.dropout(states.float())
        return self.head(states), self.classes(states[:, 0]) if self.classes else None

    def outputs(self, batch: Batch, hinted: Tensor | None) -> tuple[Tensor, Tensor | None]:
        # Each word brings its pieces in a slot of one width. Closing the gaps gives the window.
        filled = batch["pieces"] >= 0
        counts = filled.sum(2)
        lengths = counts.sum(1, keepdim=True)
        mask = torch.arange(int(lengths.max()), device=lengths.device) < lengths
        pieces = torch.zeros_like(mask, dtype=torch.long).masked_scatter(mask, batch["pieces"][filled])
        scores, classes = self.forward(pieces, mask.long())
        firsts = (counts.cumsum(1) - counts)[..., None] + batch["firsts"]
        return scores.take_along_dim(firsts, 1), classes

    @torch.no_grad()
    def export(self, samples: list[Batch]) -> dict[str, bytes]:
        self.encoder.set_attn_implementation("eager")
        slots = samples[0]["pieces"][0]
        traced = io.BytesIO()
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                self,
                (slots[slots >= 0][None],),
                traced,  # type: ignore[arg-type]
                input_names=["pieces"],
                output_names=["scores", "classes"] if self.classes else ["scores"],
                dynamic_axes={"pieces": {1: "length"}, "scores": {1: "length"}},
                opset_version=OPSET,
                dynamo=False,
            )
        model = onnx.load_from_string(traced.getvalue())
        quantized = quantize_products(model)
        sections = {"model": quantized.SerializeToString(), "model.float": traced.getvalue()}
        return sections | variants(model, quantized)
