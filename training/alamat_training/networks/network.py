"""What every architecture offers to the training loop."""

from abc import ABC, abstractmethod
from typing import Any

import torch
from torch import Tensor, nn

from ..batches import Batch
from ..crf import Crf
from ..spec import FLAGS, Learner, Schedule, Spec


class Network(nn.Module, ABC):
    reads_hints = False

    def __init__(self, spec: Spec, learn_transitions: bool) -> None:
        super().__init__()
        self.spec = spec
        self.crf = Crf(spec, learn_transitions)

    @abstractmethod
    def outputs(self, batch: Batch, hinted: Tensor | None) -> tuple[Tensor, Tensor | None]:
        """Each word's tag and flag scores, and each row's class scores. `hinted` rows may see their class."""

    @abstractmethod
    def export(self, samples: list[Batch]) -> dict[str, bytes]:
        """The pack's sections by name. `model.float`, the graph before quantization, is not shipped."""

    def initialize(self, learner: Learner) -> None:
        """Sets the starting weights that are not random."""

    def predict(self, batch: Batch, hinted: Tensor | None = None) -> tuple[Tensor, Tensor, Tensor | None]:
        device = batch["tags"].device
        with torch.autocast(device.type, torch.bfloat16, self.training and _has_bfloat16(device)):
            words, classes = self.outputs(batch, hinted)
        scores, flags = words.float().split([self.spec.tags, FLAGS], -1)
        return scores, flags, None if classes is None else classes.float()

    def parameter_groups(self, schedule: Schedule) -> list[dict[str, Any]]:
        matrices = [parameter for parameter in self.parameters() if parameter.ndim > 1]
        others = [parameter for parameter in self.parameters() if parameter.ndim <= 1]
        return [
            {"params": matrices, "lr": schedule.learning_rate, "weight_decay": schedule.weight_decay},
            {"params": others, "lr": schedule.learning_rate, "weight_decay": 0.0},
        ]


def _has_bfloat16(device: torch.device) -> bool:
    """Where the hardware has it, it trains about twice as fast."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu._is_avx512_bf16_supported())
