"""Trains the teachers, and writes their mean probabilities for the student to learn from."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import torch

from .batches import TARGETS, Batch, Corpus, by_length, positions
from .fit import best_device, fit
from .networks import Network
from .spec import FLAGS, Spec


def teach(spec: Spec) -> None:
    device = best_device()
    on_gpu = device.type == "cuda"
    if on_gpu:
        # One small network cannot keep a GPU busy.
        with ProcessPoolExecutor(os.cpu_count(), multiprocessing.get_context("spawn")) as pool:
            for job in [pool.submit(_train, spec, index) for index in range(len(spec.teachers))]:
                job.result()
    teachers = [fit(spec, teacher, f"teacher-{n + 1}") for n, teacher in enumerate(spec.teachers)]
    corpus = Corpus(spec, validation=False)
    for part, rows in zip(corpus.parts, corpus.rows, strict=True):
        path = spec.folder / part.folder / TARGETS
        if not part.distil or path.exists():
            continue
        shape = (int(rows[:, 1].sum()), spec.tags + FLAGS)
        targets = np.memmap(partial := path.with_suffix(".partial"), "float16", "w+", shape=shape)
        for group in by_length(rows, 65536 if on_gpu else 2048):
            batch = corpus.load(group, device)
            mean = torch.stack([_probabilities(teacher, batch) for teacher in teachers]).mean(0)
            targets[positions(group)] = mean.half().cpu().numpy()
        del targets
        partial.replace(path)


def _train(spec: Spec, index: int) -> None:
    torch.set_num_threads(1)
    fit(spec, spec.teachers[index], f"teacher-{index + 1}")


@torch.no_grad()
def _probabilities(teacher: Network, batch: Batch) -> torch.Tensor:
    scores, flags, _ = teacher.predict(batch)
    return torch.cat([teacher.crf.marginals(scores), flags.sigmoid()], -1)
