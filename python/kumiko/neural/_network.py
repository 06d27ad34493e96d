"""The encoder, and above it a scorer of predicates and their candidates."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.amp.autocast_mode import autocast
from torch.nn import functional

from ._windows import (CASES, OUTSIDERS, PAIR_KINDS, RELATIONS, TRAIT_BUCKETS,
                       Window)

TREE_LAYERS = 2
DROPOUT = 0.1
# The score of what is no candidate. Unlike -inf, it has finite gradients.
NEVER = -1e4
# How much a slot counts in the loss, unless it is a case of a predicate.
RELATED_TASKS = 0.4


class Batch:
    """Windows side by side, with their nodes and queries numbered as one."""

    def __init__(self, windows: Sequence[Window], padding: int,
                 device: torch.device) -> None:
        def joined(parts: Sequence[Any]) -> Tensor:
            return torch.from_numpy(np.concatenate(parts)).to(device)

        length = max(len(w.subwords) for w in windows)
        nodes = np.cumsum([0, *(len(w.heads) for w in windows)])
        queries = np.cumsum([0, *(len(w.queries) for w in windows)])
        placed = list(zip(windows, nodes, queries))
        self.subwords = joined([
            np.pad(w.subwords, (0, length - len(w.subwords)),
                   constant_values=padding)[None] for w in windows])
        self.is_subword = joined([
            np.arange(length)[None] < len(w.subwords) for w in windows])
        self.spans = joined([w.spans + i * length
                             for i, w in enumerate(windows)])
        self.outsiders = joined([np.arange(len(w.heads)).clip(0, OUTSIDERS)
                                 for w in windows])
        self.heads = joined([w.heads + n for w, n, _ in placed])
        self.has_head = joined([w.heads[:, None] > 0 for w in windows])
        self.traits = joined([w.traits + (n, 0) for w, n, _ in placed])
        self.is_predicate = joined([w.is_predicate for w in windows])
        self.pair_kinds = joined([w.pair_kinds for w in windows])
        # By pair: its two nodes, and its cell in the table of scores.
        self.askers = joined([w.queries[w.pairs[:, 0]] + n
                              for w, n, _ in placed])
        self.candidates = joined([w.pairs[:, 1] + n for w, n, _ in placed])
        self.cells = joined([w.pairs + (q, 0) for w, _, q in placed]).unbind(1)
        self.shape = (int(queries[-1]), int(np.diff(nodes).max()),
                      len(RELATIONS))
        labels = [w.right for w in windows if w.right is not None]
        self.right = joined(labels) if labels else None


class PairScorer(nn.Module):
    """Makes a vector for each phrase, passes it along the dependencies, and
    scores each pair from its two vectors and from how they stand."""

    def __init__(self, encoder_width: int) -> None:
        super().__init__()
        width = encoder_width // 2
        self.words = nn.Linear(3 * encoder_width, width)
        self.traits = nn.Embedding(TRAIT_BUCKETS, width)
        self.outsiders = nn.Embedding(OUTSIDERS + 1, width)
        self.tree = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(3 * width), nn.Linear(3 * width, width),
                          nn.GELU(), nn.Dropout(DROPOUT),
                          nn.Linear(width, width))
            for _ in range(TREE_LAYERS))
        self.norm = nn.LayerNorm(width)
        self.as_asker = nn.Linear(width, 2 * width)
        self.as_candidate = nn.Linear(width, 2 * width)
        self.kinds = nn.EmbeddingBag(PAIR_KINDS, width, mode="sum")
        self.relations = nn.Linear(width, len(RELATIONS))
        self.dropout = nn.Dropout(DROPOUT)
        nn.init.normal_(self.traits.weight, std=0.05)
        nn.init.normal_(self.outsiders.weight, std=0.5)
        nn.init.normal_(self.kinds.weight, std=0.3)
        nn.init.zeros_(self.outsiders.weight[OUTSIDERS])

    def forward(self, states: Tensor, batch: Batch) -> Tensor:
        nodes = self.nodes(states.flatten(0, 1).float(), batch)
        asker, asker_factor = self.as_asker(nodes).float().index_select(
            0, batch.askers).chunk(2, dim=1)
        candidate, factor = self.as_candidate(nodes).float().index_select(
            0, batch.candidates).chunk(2, dim=1)
        hidden = functional.gelu(asker + candidate + asker_factor * factor
                                 + self.kinds(batch.pair_kinds))
        with autocast(hidden.device.type, enabled=False):
            scores: Tensor = self.relations(hidden)
        return scores

    def nodes(self, states: Tensor, batch: Batch) -> Tensor:
        first, content, last, end = batch.spans.unbind(1)
        sums = functional.pad(states.cumsum(0), (0, 0, 1, 0))
        mean = (sums[end + 1] - sums[first]) / (end + 1 - first)[:, None]
        words = torch.cat([states[content], states[last], mean], dim=1)
        nodes: Tensor = (self.words(self.dropout(words))
                         + self.outsiders(batch.outsiders))
        nodes = nodes.index_add(0, batch.traits[:, 0],
                                self.traits(batch.traits[:, 1]))
        for layer in self.tree:
            above = nodes[batch.heads] * batch.has_head
            below = torch.zeros_like(nodes).index_add(
                0, batch.heads, nodes * batch.has_head)
            nodes = nodes + layer(torch.cat([nodes, above, below / 2], dim=1))
        nodes = self.dropout(self.norm(nodes))
        return nodes


class Network(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.scorer = PairScorer(encoder.config.hidden_size)

    def batch(self, windows: Sequence[Window]) -> Batch:
        return Batch(windows, self.encoder.config.pad_token_id or 0,
                     self.encoder.device)

    def forward(self, batch: Batch, bfloat16: bool) -> Tensor:
        """Log-probabilities by query, candidate's node and relation."""
        with autocast(batch.subwords.device.type, torch.bfloat16,
                      enabled=bfloat16):
            states = self.encoder(input_ids=batch.subwords,
                                  attention_mask=batch.is_subword.long())[0]
            scores: Tensor = self.scorer(states, batch)
        table = scores.new_full(batch.shape, NEVER)
        return table.index_put(batch.cells, scores).log_softmax(dim=1)


def loss_of(log_probabilities: Tensor, batch: Batch) -> Tensor:
    """The summed loss of the slots. All right answers of one count as one."""
    assert batch.right is not None
    right = torch.zeros_like(log_probabilities, dtype=torch.bool).index_put(
        batch.cells, batch.right)
    losses = -log_probabilities.masked_fill(~right, NEVER).logsumexp(dim=1)
    weights = torch.full_like(losses, RELATED_TASKS)
    weights[batch.is_predicate, :len(CASES)] = 1
    return (losses * weights * right.any(dim=1)).sum()
