"""Times a training step of kumiko.torch beside pytorch-crf and torch-struct.

A step is the log-likelihood of a batch and its backward pass, on one thread.
All must give the same loss and gradients. A second table adds one hard rule to
a chain. It needs PyTorch, and
`pip install pytorch-crf torch-struct`.
"""

import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
import torch_struct
import torchcrf
from torch import Tensor
from torch.nn.functional import one_hot

import kumiko
from kumiko.torch import Layer

BATCH = 32
RUNS = 30
CHAIN = """
predicate score: Int x Int x Double; predicate move: Int x Int x Double;
predicate tag: Int x Int; hidden: tag;
domain tag(i,t) if score(i,t,_);
factor: if score(i,t,s) add [tag(i,t)] * s;
factor: if score(i,_,_): |t: tag(i,t)| == 1;
factor: if score(i,_,_) & move(a,b,s) add [tag(i,a) & tag(i+1,b)] * s;
"""
RULES = {
    "None": "",
    "BIO": "factor: if k in 1..18 & score(i,2*k,_):"
           "  tag(i,2*k) => tag(i-1,2*k-1) || tag(i-1,2*k);",
    "Some word has tag 1": "factor: |i: tag(i,1)| >= 1;",
    "At most 3 words have tag 1": "factor: |i: tag(i,1)| <= 3;",
    "Tag 3 never follows tag 1, however far":
        "factor: if score(i,_,_) & score(j,_,_) & i < j:"
        "  tag(i,1) => !tag(j,3);",
}
TREE = Path(__file__).resolve().parents[1] / "examples/torch/parser.pml"

Loss = Callable[[], Tensor]
# A name, the tensors that get gradients, and a loss for each program.
Case = tuple[str, list[Tensor], dict[str, Loss]]


def chain(tags: int, words: int, is_ragged: bool) -> Case:
    scores = torch.randn(BATCH, words, tags, requires_grad=True)
    labels = torch.randint(tags, (BATCH, words))
    lengths = torch.randint(5 if is_ragged else words, words + 1, (BATCH,))
    lengths[0] = words
    mask = torch.arange(words) < lengths[:, None]
    crf = torchcrf.CRF(tags, batch_first=True)
    crf.start_transitions.data.zero_()
    crf.end_transitions.data.zero_()
    moves: Tensor = crf.transitions
    layer = Layer(kumiko.Model(kumiko.Text(CHAIN)), "tag", threads=1)
    gold = one_hot(labels, tags)
    parts = torch_struct.LinearChain.to_parts(labels, tags, lengths)

    def ours() -> Tensor:
        return layer.log_likelihood(
            {"score": scores, "move": moves}, gold,
            lengths=lengths if is_ragged else None).sum()

    def by_struct() -> Tensor:
        edges = moves.T.contiguous() + scores[:, 1:, :, None]
        edges[:, 0] += scores[:, 0, None, :]
        found = torch_struct.LinearChainCRF(edges, lengths).log_prob(parts)
        return torch.sum(found)

    def by_crf() -> Tensor:
        found: Tensor = crf(scores, labels, mask)
        return found

    return (f"Chain, {tags} tags, {'5 to ' * is_ragged}{words} words",
            [scores, moves],
            {"kumiko": ours, "torch-struct": by_struct,
             "pytorch-crf": by_crf})


def tree(words: int) -> Case:
    """torch-struct has the root's arcs on the diagonal."""
    scores = torch.randn(BATCH, words + 1, words + 1, requires_grad=True)
    layer = Layer(kumiko.Model(TREE), "arc", threads=1)
    gold = layer.decode({"score": torch.randn_like(scores)})

    def packed(arcs: Tensor) -> Tensor:
        return torch.diagonal_scatter(arcs[:, 1:, 1:], arcs[:, 0, 1:], 0, 1, 2)

    parts = packed(gold)

    def by_struct() -> Tensor:
        arcs = packed(scores)
        log_z: Tensor = torch_struct.NonProjectiveDependencyCRF(arcs).partition
        return (arcs * parts).sum() - log_z.sum()

    return (f"Tree, {words} words", [scores], {
        "kumiko": lambda: layer.log_likelihood({"score": scores}, gold).sum(),
        "torch-struct": by_struct})


def cases() -> Iterator[Case]:
    for tags in (9, 37):
        yield chain(tags, 30, False)
        yield chain(tags, 60, True)
    yield from map(tree, (30, 60))


def step(loss: Loss, tensors: list[Tensor]) -> tuple[float, list[Tensor]]:
    """The least of several times, with the loss and its gradients."""
    times: list[float] = []
    while len(times) < RUNS and sum(times[1:]) < 1:
        start = time.process_time()
        value = loss()
        gradients = torch.autograd.grad(value, tensors)
        times.append(time.process_time() - start)
    return min(times), [value, *gradients]


def step_under(rule: str, tags: int) -> float:
    arrays = {"score": torch.randn(BATCH, 30, tags, requires_grad=True),
              "move": torch.randn(tags, tags, requires_grad=True)}
    layer = Layer(kumiko.Model(kumiko.Text(CHAIN + rule)), "tag", threads=1)
    gold = layer.sample(arrays)
    return step(lambda: layer.log_likelihood(arrays, gold).sum(),
                [*arrays.values()])[0]


def print_rules() -> None:
    print("| One more hard rule, on 30 words | 9 tags | 37 tags |")
    print("|---|---|---|")
    for title, rule in RULES.items():
        cells = [f"{1000 * step_under(rule, tags):.2f} ms" for tags in (9, 37)]
        print(f"| {title} | {' | '.join(cells)} |")


def print_peers() -> None:
    names = ["kumiko", "pytorch-crf", "torch-struct"]
    print(f"| Batch of {BATCH} | {' | '.join(names)} | Gain on the best |")
    print("|---|---|---|---|---|")
    for title, tensors, losses in cases():
        seconds, ours = step(losses.pop("kumiko"), tensors)
        times = {"kumiko": seconds}
        for name, loss in losses.items():
            times[name], theirs = step(loss, tensors)
            for a, b in zip(ours, theirs):
                assert torch.allclose(a, b, rtol=1e-3, atol=1e-2), name
        cells = [f"{1000 * times[name]:.2f} ms" if name in times else ""
                 for name in names]
        gain = min(times[name] for name in losses) / seconds
        print(f"| {title} | {' | '.join(cells)} | {gain:.1f} |")


def main() -> None:
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    torch.manual_seed(1)
    print_peers()
    print()
    print_rules()


if __name__ == "__main__":
    main()
