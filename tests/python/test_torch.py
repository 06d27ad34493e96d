"""The PyTorch layer, against enumeration and PyTorch's own gradients."""

import copy
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
import torch
from small_programs import (CHAIN, CHAIN_RULES, ONE_TAG, SmallProgram,
                            small_program)
from torch import Tensor
from torch.autograd.gradcheck import gradcheck

import kumiko
from kumiko.torch import Layer

SEEDS = range(36 * int(os.environ.get("KUMIKO_TEST_SCALE", 1)))
SIZES = [4, 3, 4, 2]
TAGGER = CHAIN + ONE_TAG[0] + CHAIN_RULES[0][0] + CHAIN_RULES[8][0]
WEIGHTED = """
    type Tag: A, B, C; predicate own: Int x Tag x Double;
    predicate on: Int x Tag; hidden: on; latent: mood;
    weight far: Int -> Double; weight stay: Double+;
    factor: if own(i,t,s) add [on(i,t)] * s * trust(t);
    factor: if own(i,_,_) add [on(i,t)] * bias(t);
    factor: if own(i,_,_): |t: on(i,t)| == 1;
    factor: if own(i,_,_) & own(i+1,_,_) add [on(i,a) & on(i+1,b)] * next(a,b);
    factor: if own(i,_,_) & own(j,_,_)
        add [mood(0) & on(i,A) => on(j,A)] * far(j-i);
    factor: if own(i,t,s) & own(i+1,t,_) add [on(i,t) <=> on(i+1,t)]
        * (log(1 + exp(s)) + pow(s*s + 1, s)) * stay();
"""


def layer_of(text: str, hidden: Any = "on", **options: Any) -> Layer:
    return Layer(kumiko.Model(kumiko.Text(text)), hidden, **options).double()


def scores(*shape: int) -> Tensor:
    random = np.random.default_rng(shape)
    return torch.tensor(random.normal(size=shape), requires_grad=True)


def one_hot(labels: Any) -> Tensor:
    return torch.eye(3)[torch.tensor(labels)]


def enumerated(program: SmallProgram, world: dict[str, Tensor],
               gold: Tensor) -> dict[str, Tensor]:
    def stacked(with_hard: bool) -> tuple[Tensor, Tensor]:
        atoms, totals = zip(*program.answers(world, with_hard))
        return torch.tensor(np.array(atoms)), torch.stack(totals)

    atoms, totals = stacked(True)
    wrong = ((atoms != gold) & (gold >= 0)).sum((1, 2))
    log_z = totals.logsumexp(0)
    return {
        "log_partition": log_z,
        "log_likelihood": totals[wrong == 0].logsumexp(0) - log_z,
        "hinge": (totals + 0.5 * wrong).max() - totals[wrong == 0].max(),
        "log_satisfied": log_z - stacked(False)[1].logsumexp(0),
        "best": totals.max(),
        "marginals": (torch.tensordot(totals.softmax(0), atoms, 1) ** 3).sum(),
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_values_and_gradients_equal_enumeration(seed: int) -> None:
    program, random = small_program(seed), np.random.default_rng(seed)
    plain = program.arrays(random, len(SIZES), max(SIZES))
    arrays = {name: torch.tensor(array, requires_grad=True)
              for name, array in plain.items()}
    gold = torch.zeros(plain["own"].shape)
    expected = {}
    for world, size in enumerate(SIZES):
        if answers := program.answers(program.cut(plain, world, size)):
            labels = answers[random.integers(len(answers))][0]
            labels[random.random(labels.shape) < 0.6 * (world % 2)] = -1
            gold[world, :size, :labels.shape[1]] = torch.tensor(labels)
            own = program.cut(arrays, world, size)
            expected[world] = enumerated(program, own, torch.tensor(labels))
    layer = layer_of(program.text)
    found = {
        "log_partition": layer.log_partition(arrays, lengths=SIZES),
        "log_likelihood": layer.log_likelihood(arrays, gold, lengths=SIZES),
        "hinge": layer.hinge(arrays, gold, cost=0.5, lengths=SIZES),
        "log_satisfied": layer.log_satisfied(arrays, given="one",
                                             lengths=SIZES),
        "best": layer.solve(arrays, lengths=SIZES).score,
        "marginals": (layer.marginals(arrays, lengths=SIZES) ** 3).sum((1, 2)),
    }
    assert layer.status == ["exact" if world in expected else "infeasible"
                            for world in range(len(SIZES))]
    for name, values in found.items() if expected else ():
        ours = values[list(expected)]
        theirs = torch.stack([own[name] for own in expected.values()])
        assert torch.allclose(ours, theirs), name
        shares = torch.tensor(random.normal(size=len(ours)))
        for a, b in zip(*(torch.autograd.grad(
                shares @ each + 0 * arrays["pair"].sum(), [*arrays.values()],
                retain_graph=True) for each in (ours, theirs))):
            assert torch.allclose(a, b, atol=1e-7), name


@pytest.mark.parametrize("seed", range(9))
def test_samples_are_as_frequent_as_they_should_be(seed: int) -> None:
    program = small_program(seed)
    arrays = program.arrays(np.random.default_rng(seed), 1, 4)
    atoms, totals = map(np.array, zip(*program.answers(
        program.cut(arrays, 0, 4))))
    layer = layer_of(program.text)
    torch.manual_seed(seed)
    drawn = layer.sample(arrays, 4000).numpy()
    shares = (drawn == atoms).all((2, 3)).mean(0)
    assert np.isclose(shares.sum(), 1)
    odds = np.exp(totals)
    assert np.allclose(shares, odds / odds.sum(), atol=0.03)
    torch.manual_seed(seed)
    assert np.array_equal(layer.sample(arrays), drawn[0])


@pytest.mark.parametrize("method", ["log_likelihood", "hinge", "marginals"])
def test_gradcheck_passes_for_inputs_and_weights(method: str) -> None:
    layer = layer_of(WEIGHTED, ranges={"far": range(-1, 3)})
    assert {name: tuple(one.shape) for name, one in layer.weights.items()} == {
        "far": (4,), "stay": (), "trust": (3,), "bias": (3,), "next": (3, 3)}
    torch.manual_seed(1)
    for weight in layer.parameters():
        torch.nn.init.uniform_(weight, 0.1, 1)
    gold = [] if method == "marginals" else [one_hot([[0, 1, 1], [2, 0, 0]])]
    call: Callable[..., Tensor] = getattr(layer, method)
    assert gradcheck(
        lambda own, *_: call({"own": own}, *gold, lengths=[3, 2]),
        (scores(2, 3, 3), *layer.parameters()))


def test_learned_weights_go_back_into_a_model() -> None:
    layer = layer_of(WEIGHTED, ranges={"far": range(-1, 3)})
    arrays, gold = {"own": scores(2, 3, 3)}, one_hot([[0, 1, 2], [2, 0, 1]])
    optimiser = torch.optim.SGD(layer.parameters(), 0.1)
    for _ in range(20):
        optimiser.zero_grad()
        (-layer(arrays, gold).sum()).backward()
        optimiser.step()
    assert torch.equal(layer.decode(arrays).float(), gold)
    layer.weights["stay"].data.fill_(-1)
    model = layer.to_model()
    assert layer.weights["stay"] == 0
    expected = layer.marginals(arrays).detach()
    assert np.allclose(model.decode("on", {"own": arrays["own"].detach()},
                                    marginals=True), expected)
    for other in (Layer(model, "on"), copy.deepcopy(layer),
                  pickle.loads(pickle.dumps(layer))):
        assert torch.allclose(other.marginals(arrays), expected, atol=1e-6)


def test_shared_arrays_masks_and_dtypes_change_nothing() -> None:
    layer, gold = layer_of(TAGGER), one_hot([[1, 2, 0, 2], [0, 1, 2, 2]])
    own, pair = scores(2, 4, 3), torch.zeros(3, 3, requires_grad=True)
    expected = layer({"own": own, "pair": pair.expand(2, 3, 3)}, gold,
                     lengths=torch.tensor([3, 4]))
    gradient, = torch.autograd.grad(expected.sum(), pair)
    assert gradient.count_nonzero() == 8  # All but the pair that is forbidden.
    mask = torch.tensor([[True, True, True, False], [True] * 4])
    holed = own.masked_fill(~mask[..., None], np.nan)
    for masks in (mask, mask.numpy(), {"own": mask, "on": mask}):
        found = layer({"pair": pair, "own": holed}, gold.bool(), mask=masks)
        assert torch.equal(found, expected)
        assert torch.allclose(torch.autograd.grad(found.sum(), pair)[0],
                              gradient)
    halved = layer({"own": own.bfloat16(), "pair": pair}, gold, mask=mask)
    assert halved.dtype == torch.float32
    assert torch.allclose(halved.double(), expected, atol=0.05)
    assert layer.decode({"own": own[:0], "pair": pair}).shape == (0, 4, 3)


@pytest.mark.parametrize("zero_infinity", [False, True])
def test_a_world_without_an_answer_spoils_no_other(
        zero_infinity: bool, caplog: pytest.LogCaptureFixture) -> None:
    layer = layer_of(TAGGER, zero_infinity=zero_infinity)
    own, pair = scores(3, 2, 3), scores(3, 3)
    forbidden = torch.zeros(3, 2, 3)
    forbidden[0, 0, :2] = -np.inf
    gold = one_hot([[1, 2], [0, 2], [1, 2]])
    found = layer({"own": own + forbidden, "pair": pair}, gold)
    assert layer.status == ["infeasible", "infeasible", "exact"]
    assert found[:2].tolist() == [0 if zero_infinity else -np.inf] * 2
    assert "'0' is infeasible" in caplog.text and "the gold" in caplog.text
    alone = layer({"own": own[2:], "pair": pair}, gold[2:])
    for a, b in zip(torch.autograd.grad(found.sum(), [own, pair]),
                    torch.autograd.grad(alone.sum(), [own, pair])):
        assert torch.equal(a, b)


def test_a_probability_of_zero_forbids_its_atom() -> None:
    layer = layer_of("""
        predicate p: Int x Double; predicate on: Int; hidden: on;
        factor: if p(i,v) add [on(i)] * log(v); factor: |i: on(i)| == 1;""")
    odds = torch.tensor([[1., 3.], [0., 2.], [2., 2.]], requires_grad=True)
    found = layer.log_partition({"p": odds})
    assert torch.allclose(found.exp(), odds.sum(1))
    found.exp().sum().backward()  # type: ignore[no-untyped-call]
    assert odds.grad is not None and odds.grad.round().tolist() == [
        [1, 1], [0, 1], [1, 1]]


def test_by_default_only_the_choices_are_given() -> None:
    layer = layer_of(CHAIN + ONE_TAG[0] + CHAIN_RULES[11][0])
    arrays = {"own": torch.zeros(1, 2, 3)}
    assert np.isclose(layer.log_satisfied(arrays).exp().item(), 4 / 9)
    assert np.isclose(layer.log_satisfied(arrays, given=[]).exp().item(),
                      4 / 64)


def test_a_dense_world_has_a_hinge_and_samples_but_no_likelihood() -> None:
    layer = layer_of("""
        predicate own: Int x Double; predicate on: Int; hidden: on;
        factor: if own(i,s) add [on(i)] * s;
        factor: if own(i,_) & own(j,_) & i < j add [on(i) & on(j)] * -0.01;
    """, standard_error=0.05)
    arrays, gold = {"own": torch.ones(1, 40)}, torch.ones(1, 40)
    assert layer.hinge(arrays, gold, cost=0).item() == pytest.approx(0)
    assert (layer.marginals(arrays) - 0.68).abs().max() < 0.1
    assert layer.status == ["sampled"]
    assert 0.5 < layer.sample(arrays, 8).mean() < 0.85
    with pytest.raises(kumiko.InputError, match="too dense for an exact sum"):
        layer.log_likelihood(arrays, gold)


@pytest.mark.parametrize("changes, message", [
    ({"own": torch.full((2, 4, 3), np.nan)}, r"NaN at \(0, 0, 0\)"),
    ({"own": torch.full((2, 4, 3), np.inf)}, "holds infinity"),
    ({"own": torch.zeros(2, 4)}, "but needs"),
    ({"gold": torch.zeros(2, 4)}, r"\(2, 4\), but needs \(2, 4, 3\)"),
    ({"gold": torch.full((2, 4, 3), 2)}, "must hold 1, 0, or -1"),
    ({"lengths": [1, 5]}, "past the 4 positions"),
    ({"lengths": [1, 2, 3]}, "does not fit"),
    ({"lengths": [1, -1]}, "a whole number"),
    ({"mask": torch.ones(2, 3)}, "has 3 positions"),
    ({"mask": {"owm": torch.ones(2, 4)}}, "no array"),
])
def test_what_does_not_fit_is_refused(changes: dict[str, Any],
                                      message: str) -> None:
    given = {"own": scores(2, 4, 3), "gold": one_hot([[0] * 4] * 2)} | changes
    with pytest.raises(kumiko.Error, match=message):
        layer_of(TAGGER)({"own": given.pop("own"), "pair": scores(3, 3)},
                         given.pop("gold"), **given)


@pytest.mark.parametrize("formula, message", [
    ("factor: if own(i,0,s) & own(i,1,s): on(i,0);", "has no gradient"),
    ("stage on(i,t) at i;", "stages"),
    ("factor: if own(i,t,_) add [on(i,t)] * w(t);", "needs a range"),
])
def test_what_has_no_gradient_is_refused(formula: str, message: str) -> None:
    with pytest.raises(kumiko.Error, match=message):
        layer_of(CHAIN + formula).log_partition({"own": scores(1, 2, 3)})


def test_importing_kumiko_leaves_pytorch_alone() -> None:
    subprocess.run([sys.executable, "-c", "import kumiko, sys; "
                    "assert 'torch' not in sys.modules"], check=True)
