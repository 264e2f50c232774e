from types import SimpleNamespace

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
import transformers
from onnxruntime.tools.mobile_helpers import usability_checker

from alamat_training import accelerators
from alamat_training.networks.compact import Compact
from alamat_training.networks.transformer import Transformer
from alamat_training.quantize import quantize_activations

TEXTS, WORDS, PADDED = 3, 11, 16


def session(graph, weights, optimized=None):
    options = onnxruntime.SessionOptions()
    options.add_external_initializers_from_files_in_memory(["model"], [weights], [len(weights)])
    options.add_free_dimension_override_by_name("texts", TEXTS)
    options.add_free_dimension_override_by_name("words", PADDED)
    if optimized:
        # What a provider is offered: the graph after the basic optimizations.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(optimized)
    return onnxruntime.InferenceSession(graph, options)


@pytest.fixture(params=[0, 5], ids=["plain", "classes"], scope="module")
def exported(request):
    torch.manual_seed(0)
    spec = SimpleNamespace(
        vocabulary=9,
        dimension=32,
        groups=[(0, 1)] * 4,
        slots=[],
        labels=3,
        tags=13,
        complete=[[0]],
        classes=request.param,
    )
    network = Compact(spec).eval()
    graph = network.graph()
    vectors = torch.randn(TEXTS, WORDS, network.width).numpy()
    quantized = quantize_activations(graph.model(), [{"vectors": vectors}], graph.heads)
    variant = accelerators.variants(graph.model(), quantized)[accelerators.SECTION]
    return graph.model().SerializeToString(), quantized.SerializeToString(), variant, vectors


def test_padding_and_shared_weights_keep_the_scores(exported):
    plain, quantized, variant, vectors = exported
    padding = PADDED - WORDS
    mask = np.pad(np.ones((TEXTS, 1, 1, WORDS), "float32"), [(0, 0)] * 3 + [(0, padding)])
    inputs = {"vectors": np.pad(vectors, [(0, 0), (0, padding), (0, 0)]), "mask": mask}
    scores, *classes = session(variant, quantized).run(None, inputs)
    wanted = onnxruntime.InferenceSession(plain).run(None, {"vectors": vectors})
    for found, expected in zip([scores[:, :WORDS], *classes], wanted, strict=True):
        np.testing.assert_allclose(found, expected, atol=0.02)
    assert len(variant) < len(quantized) / 10


def test_every_node_suits_nnapi_and_core_ml(exported, tmp_path):
    _, quantized, variant, _ = exported
    session(variant, quantized, tmp_path / "offered.onnx")
    offered = onnx.shape_inference.infer_shapes(
        onnx.load(tmp_path / "offered.onnx", load_external_data=False)
    )
    for report in (
        usability_checker.check_nnapi_partitions(offered, True),
        usability_checker.check_coreml_partitions(offered, True, "coreml_supported_mlprogram_ops.md"),
    ):
        assert (report.num_supported_nodes, report.num_partitions) == (report.num_nodes, 1)
        print(report.num_nodes, len(variant), len(quantized))


def test_a_transformer_shares_its_weights_too(tmp_path):
    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "intermediate_size": 256, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.BertModel(transformers.BertConfig(vocab_size=999, **sizes)).save_pretrained(tmp_path)
    spec = SimpleNamespace(encoder=tmp_path, labels=3, tags=13, complete=[[0]], classes=4)
    sections = Transformer(spec).eval().export([{"pieces": torch.arange(9)[None]}])
    variant, inputs = sections[accelerators.SECTION], {"pieces": np.arange(40, 47)[None]}
    wanted = onnxruntime.InferenceSession(sections["model.float"]).run(None, inputs)
    for found, expected in zip(session(variant, sections["model"]).run(None, inputs), wanted, strict=True):
        np.testing.assert_allclose(found, expected, atol=0.05)
    assert len(variant) < len(sections["model"]) / 10
