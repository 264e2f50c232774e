"""BiLSTM-CNN-CRF: a character CNN beside the word's vector, a BiLSTM, and learned transitions."""

import io
import warnings

import onnx
import torch
from torch import Tensor, nn

from ..batches import Batch
from ..graph import OPSET
from ..quantize import quantize_weights
from ..spec import FLAGS, Spec
from .words import Convolution, WordNetwork

LETTER_WIDTH = 24


class BiLstm(WordNetwork):
    def __init__(
        self,
        spec: Spec,
        width: int = 192,
        layers: int = 2,
        characters: int = 48,
        dropout: float = 0.3,
        hide: float = 1.0,
        dimension: int | None = None,
    ) -> None:
        """Only a teacher, which is not exported, may have its own embedding `dimension`."""
        super().__init__(spec, learn_transitions=True, dimension=dimension or spec.dimension, hide=hide)
        self.letters = nn.Embedding(256, LETTER_WIDTH)
        self.spelling = Convolution(LETTER_WIDTH, characters)
        self.mix = nn.Linear(self.width + characters, width)
        between = dropout if layers > 1 else 0.0
        self.lstm = nn.LSTM(width, width // 2, layers, batch_first=True, dropout=between, bidirectional=True)
        self.head = nn.Linear(width, spec.tags + FLAGS)
        self.classes = nn.Linear(2 * width, spec.classes) if spec.classes else None
        self.dropout = nn.Dropout(dropout)

    def forward(self, vectors: Tensor, characters: Tensor) -> tuple[Tensor, Tensor | None]:
        spelling = self.spelling(self.letters(characters.flatten(0, 1))).amax(1).tanh()
        words = torch.cat([vectors, spelling.view(vectors.shape[0], vectors.shape[1], -1)], -1)
        words = self.mix(self.dropout(words)).relu()
        words = self.dropout(words + self.lstm(words)[0])
        classes = self.classes(torch.cat([words.amax(1), words.mean(1)], -1)) if self.classes else None
        return self.head(words), classes

    def outputs(self, batch: Batch, hinted: Tensor | None) -> tuple[Tensor, Tensor | None]:
        return self.forward(self.vectors(batch, hinted), batch["characters"])

    @torch.no_grad()
    def export(self, samples: list[Batch]) -> dict[str, bytes]:
        sections = self.export_table() | self.crf.export()
        inputs = {"vectors": self.vectors(samples[0])[:1], "characters": samples[0]["characters"][:1]}
        axes = {name: {0: "texts", 1: "words"} for name in [*inputs, "scores"]}
        axes |= {"classes": {0: "texts"}} if self.classes else {}
        traced = io.BytesIO()
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                self,
                tuple(inputs.values()),
                traced,  # type: ignore[arg-type]
                input_names=list(inputs),
                output_names=list(axes)[len(inputs) :],
                dynamic_axes=axes,
                opset_version=OPSET,
                dynamo=False,
            )
        quantized = quantize_weights(onnx.load_from_string(traced.getvalue()))
        return sections | {"model": quantized.SerializeToString(), "model.float": traced.getvalue()}
