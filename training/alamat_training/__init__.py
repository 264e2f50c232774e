"""Tensors in, weights out. Everything that reads text is on the Rust side."""

import os

# ONNX Runtime reads this when it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
# Batches have many shapes, and PyTorch compiles CPU kernels for each.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")
os.environ.setdefault("LRU_CACHE_CAPACITY", "16384")
