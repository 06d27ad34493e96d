"""Trains a dependency parser through the tree formulas, on made-up sentences.

A sentence is a subject, a verb and an object. Each noun may have a determiner
and adjectives before it, and the object a prepositional phrase after it.
"""

import random
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import one_hot
from torch.nn.utils.rnn import pad_sequence

import kumiko
from kumiko.torch import Layer

ROOT, NOUN, VERB, DETERMINER, ADJECTIVE, PREPOSITION = range(6)


def sentence() -> Tensor:
    """A row for the root and each word, with its class and its head."""
    def phrase(start: int, head: int, before: list[int]) -> list[list[int]]:
        before = before + [DETERMINER] * random.randint(0, 1)
        before += [ADJECTIVE] * random.randint(0, 2)
        noun = start + len(before)
        return [[word, noun] for word in before] + [[NOUN, head]]

    rows = [[ROOT, 0], *phrase(1, 0, [])]
    verb = rows[-1][1] = len(rows)
    rows += [[VERB, 0], *phrase(verb + 1, verb, [])]
    for _ in range(random.randint(0, 2)):
        rows += phrase(len(rows), len(rows) - 1, [PREPOSITION])
    return torch.tensor(rows)


def batch(size: int) -> tuple[Tensor, Tensor, list[int]]:
    sentences = [sentence() for _ in range(size)]
    words, heads = pad_sequence(sentences, batch_first=True).unbind(2)
    arcs = one_hot(heads, words.shape[1]).transpose(1, 2)
    arcs[:, :, 0] = 0
    return words, arcs, [len(one) for one in sentences]


class Scorer(torch.nn.Module):
    """Scores each pair of a head and a dependent."""

    def __init__(self, width: int = 32) -> None:
        super().__init__()
        self.embed = torch.nn.Embedding(6, width)
        self.read = torch.nn.LSTM(  # type: ignore[no-untyped-call]
            width, width, batch_first=True, bidirectional=True)
        self.turn = torch.nn.Linear(2 * width, 2 * width)

    def forward(self, words: Tensor) -> Tensor:
        states: Tensor = self.read(self.embed(words))[0]
        return torch.matmul(self.turn(states), states.transpose(1, 2))


def main(steps: int = 200) -> float:
    random.seed(1)
    torch.manual_seed(1)
    network = Scorer()
    layer = Layer(kumiko.Model(Path(__file__).with_suffix(".pml")), "arc")
    optimiser = torch.optim.Adam(network.parameters(), 0.01)
    for _ in range(steps):
        words, arcs, lengths = batch(16)
        loss = -layer.log_likelihood({"score": network(words)}, arcs,
                                     lengths=lengths).mean()
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()

    words, arcs, lengths = batch(200)
    found = layer.decode({"score": network(words)}, lengths=lengths)
    right = float((found * arcs).sum() / found.sum())
    print(f"Heads that are right: {right:.0%}")
    return right


if __name__ == "__main__":
    main()
