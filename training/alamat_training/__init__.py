"""Tensors in, weights out. Everything that reads text is on the Rust side."""

import os

# ONNX Runtime reads this when it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
