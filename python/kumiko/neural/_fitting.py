"""Fine-tunes the network, in steps that a later run can take up."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.clip_grad import clip_grad_norm_

from .._messages import UsageError, log
from ._network import Network, loss_of
from ._windows import Window

BATCH_SUBWORDS = 640
SCORER_RATE = 8e-4
# Each layer of the encoder learns this much slower than the one above it.
LAYER_DECAY = 0.93
WARM_UP = 0.06
REPORT_STEPS = 50
CHECKPOINT_SECONDS = 300.0


def batches_of(windows: Sequence[Window],
               order: Sequence[int]) -> list[list[int]]:
    """Groups windows of like length, so that little is padding."""
    batches: list[list[int]] = []
    for index in sorted(order, key=lambda i: len(windows[i].subwords)):
        length = len(windows[index].subwords)
        if not batches or length * (len(batches[-1]) + 1) > BATCH_SUBWORDS:
            batches.append([])
        batches[-1].append(index)
    return batches


def schedule_of(windows: Sequence[Window], main: int, epochs: int,
                seed: int) -> list[list[int]]:
    """The batch of every step.

    Windows after the first `main` join only the first third of the epochs,
    so that training ends on the kind of text that the model is for.
    """
    chance = random.Random(seed)
    steps = []
    for epoch in range(epochs):
        count = len(windows) if epoch < max(1, epochs // 3) else main
        order = chance.sample(range(count), count)
        batches = batches_of(windows, order)
        steps += chance.sample(batches, len(batches))
    return steps


def learning_groups(network: Network, rate: float) -> list[dict[str, Any]]:
    """Freezes the embeddings and the lowest quarter of the encoder's layers.

    They change least in fine-tuning, and would take most of a step's time.
    """
    depth = network.encoder.config.num_hidden_layers
    layers = next((part for part in network.encoder.modules()
                   if isinstance(part, nn.ModuleList) and len(part) == depth),
                  [network.encoder])
    network.encoder.requires_grad_(False)
    groups = [{"params": list(network.scorer.parameters()),
               "peak": SCORER_RATE}]
    for below, layer in enumerate(list(layers)[len(layers) // 4:][::-1]):
        layer.requires_grad_(True)
        groups.append({"params": list(layer.parameters()),
                       "peak": rate * LAYER_DECAY ** below})
    return groups


class Fitting:
    """A run of training. Its `state` after any step determines the rest."""

    def __init__(self, network: Network, windows: Sequence[Window],
                 extra: Sequence[Window], epochs: int, rate: float, seed: int,
                 bfloat16: bool) -> None:
        self.network, self.windows = network, [*windows, *extra]
        self.seed, self.bfloat16 = seed, bfloat16
        self.schedule = schedule_of(self.windows, len(windows), epochs, seed)
        self.step = 0
        # Older releases have no fused optimiser for the CPU.
        self.optimiser = torch.optim.AdamW(
            learning_groups(network, rate), betas=(0.9, 0.98), eps=1e-6,
            **({"fused": True} if torch.__version__ >= "2.4" else {}))
        self.learned = {name: weights for name, weights
                        in network.named_parameters() if weights.requires_grad}

    def run(self, save: Callable[[], None]) -> None:
        self.network.train()
        saved_at = started_at = time.monotonic()
        first_step, losses = self.step, []
        while self.step < len(self.schedule):
            losses.append(self.take_step())
            if self.step % REPORT_STEPS == 0:
                pace = (time.monotonic() - started_at) / (self.step
                                                          - first_step)
                minutes = (len(self.schedule) - self.step) * pace / 60
                log(f"step {self.step} of {len(self.schedule)}: loss "
                    f"{sum(losses) / len(losses):.3f}, about {minutes:.0f} "
                    "min to go", False)
                losses = []
            if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                save()
                saved_at = time.monotonic()
        self.network.eval()

    def take_step(self) -> float:
        torch.manual_seed(self.seed * 1_000_003 + self.step)
        done = (self.step + 0.5) / len(self.schedule)
        for group in self.optimiser.param_groups:
            group["lr"] = group["peak"] * min(done / WARM_UP,
                                              (1 - done) / (1 - WARM_UP))
        batch = self.network.batch(
            [self.windows[index] for index in self.schedule[self.step]])
        loss = loss_of(self.network(batch, self.bfloat16), batch)
        loss = loss / len(batch.is_predicate)
        self.optimiser.zero_grad(set_to_none=True)
        torch.autograd.backward(loss)
        length = clip_grad_norm_(self.learned.values(), 1.0)
        if not length.isfinite():
            raise UsageError(f"training diverged at step {self.step}; try a "
                             "lower learning rate, in another folder")
        self.optimiser.step()
        self.step += 1
        return loss.item()

    def state(self) -> dict[str, Tensor]:
        tensors = {"step": torch.tensor(self.step)}
        for name, weights in self.learned.items():
            tensors[f"weights/{name}"] = weights.detach()
            for key, value in self.optimiser.state[weights].items():
                tensors[f"{key}/{name}"] = value
        return tensors

    def restore(self, tensors: dict[str, Tensor]) -> None:
        self.step = int(tensors.pop("step"))
        for label, value in tensors.items():
            key, name = label.split("/")
            weights = self.learned[name]
            if key == "weights":
                weights.detach().copy_(value)
            else:
                self.optimiser.state[weights][key] = value.to(
                    weights.device, copy=True)
