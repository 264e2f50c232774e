"""The training loop: epochs, early stopping, and a checkpoint to resume from."""

import copy
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from . import networks
from .batches import Corpus
from .loss import loss
from .networks import Network
from .spec import Learner, Spec
from .validate import validate

WARM_UP = 0.03


def best_device() -> torch.device:
    torch.set_float32_matmul_precision("high")
    torch.set_flush_denormal(True)
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Run:
    """One network's training, from its checkpoint if there is one."""

    def __init__(self, spec: Spec, learner: Learner, checkpoint: Path) -> None:
        self.learner, self.checkpoint, self.device = learner, checkpoint, best_device()
        taught = bool(spec.teachers) and learner in (spec.student, spec.draft)
        self.corpus = Corpus(spec, validation=False, taught=taught)
        torch.manual_seed(learner.seed)
        self.network = networks.build(spec, learner).to(self.device)
        groups = self.network.parameter_groups(learner.schedule)
        self.rates = [group["lr"] for group in groups]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self.state: dict[str, Any] = {
            "epoch": 0,
            "seconds": 0.0,
            "best": None,
            "best_epoch": 0,
            "score": -1.0,
        }
        if checkpoint.exists():
            self.state = torch.load(checkpoint, map_location=self.device)
            self.network.load_state_dict(self.state.pop("network"))
            self.optimizer.load_state_dict(self.state.pop("optimizer"))

    def progress(self, epochs: float, seconds: float) -> float:
        """How much of the schedule is spent."""
        schedule = self.learner.schedule
        return max(epochs / schedule.epochs, seconds / 60 / schedule.minutes if schedule.minutes else 0.0)

    def finished(self) -> bool:
        stalled = 0 < self.learner.schedule.patience <= self.state["epoch"] - self.state["best_epoch"]
        return stalled or self.progress(self.state["epoch"], self.state["seconds"]) >= 1

    def epoch(self, title: str) -> float:
        """Trains for one epoch, and returns the loss of a row."""
        schedule, done = self.learner.schedule, self.state["epoch"]
        # Each epoch has its own seed, so that a resumed run ends as an unbroken one does.
        random = np.random.default_rng([self.learner.seed, done])
        torch.manual_seed(int(random.integers(2**62)))
        batches = self.corpus.epoch(schedule.batch_words, random, schedule.per_epoch)
        start = time.monotonic() - self.state["seconds"]
        total, seen = torch.zeros((), device=self.device), 0
        self.network.train()
        for step, rows in enumerate(tqdm(batches, title, leave=False, disable=None)):
            progress = self.progress(done + (step + 0.5) / len(batches), time.monotonic() - start)
            if progress >= 1:
                break
            for group, rate in zip(self.optimizer.param_groups, self.rates, strict=True):
                group["lr"] = rate * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            cost = loss(self.network, self.corpus.load(rows, self.device), schedule.distillation)
            self.optimizer.zero_grad()
            (cost / schedule.batch_words).backward()
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            self.optimizer.step()
            total, seen = total + cost.detach(), seen + len(rows)
        self.state |= {"epoch": done + 1, "seconds": time.monotonic() - start}
        return float(total) / max(seen, 1)

    def record(self, score: float | None) -> None:
        """Keeps the weights if they are the best yet, and saves the checkpoint."""
        if score is None or not self.learner.schedule.patience:
            self.state["best_epoch"] = self.state["epoch"]
        elif score >= self.state["score"]:
            best = copy.deepcopy(self.network.state_dict())
            self.state |= {"best": best, "best_epoch": self.state["epoch"], "score": score}
        weights = {"network": self.network.state_dict(), "optimizer": self.optimizer.state_dict()}
        torch.save(self.state | weights, partial := self.checkpoint.with_suffix(".partial"))
        partial.replace(self.checkpoint)


def fit(spec: Spec, learner: Learner, name: str) -> Network:
    run = Run(spec, learner, spec.folder / f"{name}.checkpoint")
    validation = Corpus(spec, validation=True)
    while not run.finished():
        title = f"{name} epoch {run.state['epoch'] + 1}/{learner.schedule.epochs}"
        cost = run.epoch(title)
        figures = validate(run.network, validation, run.device) if validation.parts else None
        run.record(figures.score if figures else None)
        print(f"{title}  {run.state['seconds']:.0f} s  loss {cost:.4f}  {figures or ''}", file=sys.stderr)
    if run.state["best"] is not None:
        run.network.load_state_dict(run.state["best"])
    return run.network.eval()
