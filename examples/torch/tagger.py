"""Trains a tagger through BIO rules, on made-up sentences.

The network sees one word at a time, and a name may be a person's or a
place's. Only the formulas can tell which from the word before.
"""

import random
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import one_hot
from torch.nn.utils.rnn import pad_sequence

import kumiko
from kumiko.torch import Layer

MODEL = kumiko.Model(Path(__file__).with_suffix(".pml"))
TAGS = MODEL.types["Tag"]
WORDS = "met near and then Dr Ms Lake Fort Grey Hope Wood York".split()


def sentence() -> Tensor:
    """A row for each word, with its number and that of its tag."""
    rows = []
    for _ in range(random.randint(1, 4)):
        kind, titles = random.choice([("PER", WORDS[4:6]),
                                      ("LOC", WORDS[6:8])])
        rows += [(random.choice(WORDS[:4]), "O"),
                 (random.choice(titles), f"B-{kind}")]
        rows += [(name, f"I-{kind}")
                 for name in random.sample(WORDS[8:], random.randint(1, 2))]
    return torch.tensor([(WORDS.index(w), TAGS.index(t)) for w, t in rows])


def batch(size: int) -> tuple[Tensor, Tensor, Tensor]:
    sentences = [sentence() for _ in range(size)]
    words, tags = pad_sequence(sentences, batch_first=True).unbind(2)
    lengths = torch.tensor([len(one) for one in sentences])
    return words, tags, torch.arange(words.shape[1]) < lengths[:, None]


def main(steps: int = 100) -> tuple[float, float]:
    random.seed(1)
    torch.manual_seed(1)
    network = torch.nn.Embedding(len(WORDS), len(TAGS))
    layer = Layer(MODEL, "tag")
    optimiser = torch.optim.Adam(
        [*network.parameters(), *layer.parameters()], 0.1)
    for _ in range(steps):
        words, tags, mask = batch(32)
        gold = one_hot(tags, len(TAGS))
        loss = -layer.log_likelihood({"score": network(words)}, gold,
                                     mask=mask).mean()
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()

    words, tags, mask = batch(200)
    scores = network(words)
    alone, decoded = (
        float((found.argmax(2) == tags)[mask].float().mean())
        for found in (scores, layer.decode({"score": scores}, mask=mask)))
    print(f"Right tags: {alone:.0%} word by word, {decoded:.0%} decoded")
    return alone, decoded


if __name__ == "__main__":
    main()
