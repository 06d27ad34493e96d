"""decode() grounds a pattern once, and is right for every world of it."""

import os
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray
from small_programs import (CHAIN, CHAIN_RULES, ONE_TAG, SmallProgram,
                            small_program)

import kumiko

SEEDS = range(60 * int(os.environ.get("KUMIKO_TEST_SCALE", 1)))
SIZE = 5


def check(program: SmallProgram, model: kumiko.Model,
          arrays: dict[str, NDArray[Any]], sizes: list[int]) -> None:
    """Against enumeration, with NaN past each world's size."""
    found = [program.answers(program.cut(arrays, world, size))
             for world, size in enumerate(sizes)]
    padded = {name: array.copy() for name, array in arrays.items()}
    for own, size in zip(padded["own"], sizes):
        own[size:] = np.nan
        if program.is_tree:
            own[:, size:] = np.nan
    lawful = [world for world, answers in enumerate(found) if answers]
    batch = {name: array[lawful] for name, array in padded.items()}
    for world, best, marginals in zip(
            lawful, model.decode("on", batch),
            model.decode("on", batch, marginals=True)):
        atoms = np.array([answer for answer, _ in found[world]])
        scores = np.array([score for _, score in found[world]])
        odds = np.exp(scores - scores.max())
        cut = slice(atoms.shape[1]), slice(atoms.shape[2])
        assert np.array_equal(best[cut], atoms[scores.argmax()])
        assert np.allclose(marginals[cut],
                           np.tensordot(odds / odds.sum(), atoms, 1))
        assert best.sum() == best[cut].sum()
    for world in set(range(len(sizes))) - set(lawful):
        for sums in (False, True):
            with pytest.raises(kumiko.InputError, match="infeasible"):
                model.decode("on", {name: array[[world]] for name, array
                                    in padded.items()}, marginals=sums)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_programs_equal_enumeration(seed: int) -> None:
    program, random = small_program(seed), np.random.default_rng(seed)
    model = kumiko.Model(kumiko.Text(program.text))
    sizes = [SIZE, 2, 4, 3, 4, 1 + program.is_tree]
    for spread in (1, 60, 1000):
        arrays = program.arrays(random, len(sizes), SIZE)
        check(program, model, {name: spread * array
                               for name, array in arrays.items()}, sizes)


@pytest.mark.parametrize("low", [-np.inf, -1e4, -1e9])
@pytest.mark.parametrize("rule", range(8, len(CHAIN_RULES)))
def test_hard_rules_meet_masked_scores(rule: int, low: float) -> None:
    rules = [CHAIN_RULES[0], CHAIN_RULES[rule]]
    program = SmallProgram(
        False, CHAIN + ONE_TAG[0] + "".join(text for text, _ in rules), rules)
    random = np.random.default_rng(rule)
    arrays = program.arrays(random, 8, 4)
    arrays["pair"][random.random((8, 3, 3)) < 0.3] = low
    arrays["own"][:, :, 1:][random.random((8, 4, 2)) < 0.2] = low
    check(program, kumiko.Model(kumiko.Text(program.text)), arrays, [4] * 8)


def test_an_unlikely_way_that_wins_later_is_not_lost() -> None:
    model = kumiko.Model(kumiko.Text(CHAIN + ONE_TAG[0] + CHAIN_RULES[0][0]))
    own = np.zeros((1, 41, 2))
    own[0, :20, 0] = own[0, 20:, 1] = 100
    stays = np.where(np.eye(2), 0, -np.inf)
    found = model.decode("on", {"own": own, "pair": stays}, marginals=True)
    assert np.allclose(found, [0, 1])


@pytest.mark.parametrize("tags", [2, 5, 37, 70])
def test_long_chains_equal_the_solver(tags: int) -> None:
    text = "".join(CHAIN_RULES[rule][0] for rule in (0, 10))
    model = kumiko.Model(kumiko.Text(CHAIN + ONE_TAG[0] + text))
    random = np.random.default_rng(tags)
    own = random.normal(size=(600 // tags, tags)) + np.eye(tags)[1]
    pair = random.normal(size=(tags, tags))
    answer, = model.infer({
        name: [(*place, score) for place, score in np.ndenumerate(array)]
        for name, array in (("own", own), ("pair", pair))}, marginals=True)
    arrays = {"own": own[None], "pair": pair}
    best, = model.decode("on", arrays)
    assert list(zip(*best.nonzero())) == answer.atoms["on"]
    marginals, = model.decode("on", arrays, marginals=True)
    assert np.allclose(marginals.ravel(), [*answer.marginals["on"].values()])


@pytest.mark.parametrize("formula, expected", [
    ("if gain(i,_,g) add [pick(i)] * g", [[0], [1]]),
    ("if gain(i,j,g) add [pick(i)] * g", [[1], [1]]),
    ("if gain(i,0,g) & gain(i,1,g) add [pick(i)] * 2", [[1], [0]]),
    ("if gain(i,1,g) & g == 1 add [pick(i)] * 2", [[1], [0]]),
    ("if gain(i,1,g) & g > 1 add [pick(i)] * 2", [[0], [1]]),
    ("if gain(i,1,g) add [pick(i)] * double(bins(0, 1, g))", [[0], [1]]),
])
def test_doubles_that_decide_the_formulas_are_read_in_each_world(
        formula: str, expected: list[list[int]]) -> None:
    model = kumiko.Model(kumiko.Text(f"""
        predicate gain: Int x Int x Double; predicate pick: Int; hidden: pick;
        factor: if gain(i,0,_) add [pick(i)] * -1.5; factor: {formula};"""))
    found = model.decode("pick", {"gain": np.array([[[1, 1]], [[1, 1.25]]])})
    assert found[:, :1].tolist() == expected


@pytest.mark.parametrize("shapes, expected", [
    ({"own": (2, 7, 3), "pair": (2, 3, 3)}, (2, 7, 3)),
    ({"pair": (2, 3, 3), "own": (2, 2, 3)}, (2, 3, 3)),
    ({"pair": (2, 3, 3), "own": (2, 7, 3)}, (2, 7, 3)),
    ({"pair": (3, 3), "own": (2, 2, 3)}, (2, 2, 3)),
])
def test_a_result_has_the_shape_of_the_first_array_that_suits(
        shapes: dict[str, tuple[int, ...]], expected: tuple[int, ...]) -> None:
    model = kumiko.Model(kumiko.Text(CHAIN + ONE_TAG[0] + CHAIN_RULES[0][0]))
    arrays = {name: np.ones(shape) for name, shape in shapes.items()}
    assert model.decode("on", arrays).shape == expected


def test_without_such_an_array_a_result_is_as_long_as_the_longest() -> None:
    model = kumiko.Model(kumiko.Text("""
        predicate gain: Int x Int x Double; predicate pick: Int; hidden: pick;
        factor: if gain(i,_,g) add [pick(i)] * g;"""))
    assert model.decode("pick", {"gain": [[[1, 2]]]}).tolist() == [[1, 0]]


def test_a_new_pattern_may_follow_known_ones_in_a_small_batch() -> None:
    text = kumiko.Text(CHAIN + ONE_TAG[0] + CHAIN_RULES[0][0])
    model, random = kumiko.Model(text), np.random.default_rng(1)
    arrays = {"own": random.normal(size=(3, 4, 3)),
              "pair": random.normal(size=(3, 3))}
    first = model.decode("on", arrays, marginals=True)
    assert np.array_equal(model.decode("on", arrays, marginals=True), first)
    arrays["own"][2, 2:] = np.nan
    assert np.array_equal(
        model.decode("on", arrays, marginals=True),
        kumiko.Model(text).decode("on", arrays, marginals=True))
    with pytest.raises(kumiko.Error, match="threads"):
        model.decode("on", arrays, threads=-1)
