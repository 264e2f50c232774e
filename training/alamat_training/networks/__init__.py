"""The architectures. Each module is imported only when a recipe asks for it."""

from importlib import import_module

from ..spec import Learner, Spec, check_keys
from .network import Network

__all__ = ["Network", "build"]

_CLASSES = {
    "compact": ("compact", "Compact"),
    "bilstm-cnn-crf": ("bilstm", "BiLstm"),
    "transformer": ("transformer", "Transformer"),
}


def build(spec: Spec, learner: Learner) -> Network:
    """The recipe's `[network]` settings are the class's keyword arguments."""
    module, name = _CLASSES[learner.architecture]
    kind = getattr(import_module(f".{module}", __name__), name)
    check_keys("network", learner.options, kind)
    network: Network = kind(spec, **learner.options)
    network.initialize(learner)
    return network
