import itertools
import json

import numpy as np
import onnxruntime
import pytest
import torch

from alamat_training import fit, networks
from alamat_training.batches import Corpus
from alamat_training.crf import UNLABELLED, UNSURE, Crf
from alamat_training.graph import read_layers
from alamat_training.spec import Spec

LABELS = 2
SINGLE, BEGIN, INSIDE, END = (1 + place * LABELS for place in range(4))


@pytest.fixture
def spec(tmp_path):
    """Rows of 2 to 5 words, in which feature 1 is a span of the first label."""
    random = np.random.default_rng(0)
    lengths = random.integers(2, 6, 60)
    features = random.integers(1, 5, (lengths.sum(), 2)).astype("uint16")
    part = tmp_path / "part"
    part.mkdir()
    features.tofile(part / "features")
    np.where(features[:, 0] == 1, SINGLE, UNLABELLED).astype("int16").tofile(part / "tags")
    np.zeros((len(features), 3), "int8").tofile(part / "flags")
    rows = [[start, length, 0, 0] for start, length in zip(lengths.cumsum() - lengths, lengths, strict=True)]
    np.array(rows, "int32").tofile(part / "rows")
    described = {
        "seed": 1,
        "labels": LABELS,
        "classes": 3,
        "vocabulary": 4,
        "dimension": 4,
        "slots": ["word", "hint"],
        "groups": [[0, 2]],
        "complete": [[0, 1], [0]],
        "arrays": {"features": ["uint16", 2], "tags": ["int16", 1], "flags": ["int8", 3]},
        "parts": [{"folder": "part", "name": "", "validation": False, "per_epoch": 1, "distil": False}],
        "student": {
            "network": {"architecture": "compact", "width": 8},
            "training": {"epochs": 2, "batch_words": 32},
        },
        "teachers": [],
    }
    (tmp_path / "spec.json").write_text(json.dumps(described))
    return Spec.read(tmp_path)


def is_path(tags):
    open_label = None
    for tag in tags:
        place, label = divmod(tag - 1, LABELS)
        if open_label != (label if place >= 2 else None):
            return False
        open_label = label if place in (1, 2) else None
    return open_label is None


def test_the_crf_sums_over_the_paths_that_partial_labels_allow(spec):
    torch.manual_seed(0)
    scores = torch.randn(1, 3, spec.tags)
    batch = {"tags": torch.tensor([[[SINGLE], [UNLABELLED], [UNSURE]]]), "complete": torch.tensor([1])}
    paths = [tags for tags in itertools.product(range(spec.tags), repeat=3) if is_path(tags)]
    # The row has all of the first label, so its second word may only be outside or of the other.
    allowed = [tags for tags in paths if tags[0] == SINGLE and tags[1] in (0, SINGLE + 1, BEGIN + 1)]

    def total(chosen):
        return float(torch.stack([scores[0, range(3), tags].sum() for tags in chosen]).logsumexp(0))

    found = [float(partition) for partition in Crf(spec, False).partitions(scores, batch)]
    assert found == pytest.approx([total(paths), total(allowed)], abs=1e-4)


def test_an_epoch_has_every_row_once_in_batches_of_one_length(spec):
    corpus = Corpus(spec, validation=False)
    batches = corpus.epoch(32, np.random.default_rng(0), {})
    assert all(len(set(rows[:, 1])) == 1 for rows in batches)
    assert sorted(np.concatenate(batches)[:, 0]) == list(corpus.rows[0][:, 0])


def test_a_resumed_run_ends_as_an_unbroken_one(spec):
    interrupted = fit.Run(spec, spec.student, spec.folder / "resumed.checkpoint")
    interrupted.epoch("")
    interrupted.record(None)
    resumed, unbroken = (fit.fit(spec, spec.student, name).state_dict() for name in ("resumed", "unbroken"))
    torch.testing.assert_close(resumed, unbroken)


@torch.no_grad()
def test_the_exported_graph_is_the_network_and_reads_back(spec):
    torch.manual_seed(0)
    network, copy = (networks.build(spec, spec.student).eval() for _ in range(2))
    samples = Corpus(spec, validation=False).sample(8)
    sections = network.export(samples)
    wanted = network.outputs(samples[0], None)
    for section, tolerance in [("model.float", 1e-5), ("model", 0.03)]:
        session = onnxruntime.InferenceSession(sections[section])
        found = session.run(None, {"vectors": network.vectors(samples[0]).numpy()})
        torch.testing.assert_close([*map(torch.tensor, found)], list(wanted), atol=tolerance, rtol=0)

    copy.import_table(sections["embeddings"])
    read_layers(sections["model"], copy)
    torch.testing.assert_close(copy.outputs(samples[0], None), wanted, atol=0.03, rtol=0)
