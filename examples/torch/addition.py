"""Learns to read digits from the sums of pairs of 15-digit numbers alone.

A digit is a noisy picture of seven segments. The network never sees its label.
"""

from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import one_hot

import kumiko
from kumiko.torch import Layer

COLUMNS = 15
LIT = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg".split()
PICTURES = torch.tensor([[float(segment in lit) for segment in "abcdefg"]
                         for lit in LIT])


def batch(size: int) -> tuple[Tensor, Tensor, Tensor]:
    """Pictures and digits by number, world and column; the sums' digits."""
    digits = torch.randint(10, (2, size, COLUMNS))
    places = 10 ** torch.arange(COLUMNS + 1)
    sums = (digits * places[:-1]).sum((0, 2))
    pictures = PICTURES[digits] + 0.15 * torch.randn(*digits.shape, 7)
    return pictures, digits, sums[:, None] // places % 10


def main(steps: int = 200) -> float:
    torch.manual_seed(1)
    network = torch.nn.Sequential(
        torch.nn.Linear(7, 64), torch.nn.ReLU(), torch.nn.Linear(64, 10),
        torch.nn.LogSoftmax(-1))
    layer = Layer(kumiko.Model(Path(__file__).with_suffix(".pml")), "top")
    optimiser = torch.optim.Adam(network.parameters(), 0.01)
    for _ in range(steps):
        pictures, _, sums = batch(8)
        upper, lower = network(pictures)
        # With log-probabilities for scores, Z is the probability of the sum.
        loss = -layer.log_partition({"upper": upper, "lower": lower,
                                     "result": one_hot(sums, 10)}).mean()
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()

    pictures, digits, _ = batch(100)
    right = float((network(pictures).argmax(-1) == digits).float().mean())
    print(f"Digits that are read right: {right:.0%}")
    return right


if __name__ == "__main__":
    main()
