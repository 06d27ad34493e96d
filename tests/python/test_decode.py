"""Arrays in, arrays out."""

import itertools
from typing import Any

import constrained_decoding
import numpy as np
import pytest
from numpy.typing import NDArray

import kumiko

DECODER = constrained_decoding.load_decoder()
TAGS = DECODER.types["Tag"]
TREES = kumiko.Model(kumiko.Text("""
predicate arc: Int x Int x Double;
predicate token: Int;
predicate link: Int x Int;
predicate root: Int;
hidden: link, root;
domain link(h,d) if arc(h,d,_) & h != d;
factor: if arc(h,d,s) add [link(h,d)] * s;
factor: if token(d): root(d) <=> !(exists h: link(h,d));
factor: if token(d): |Int h: link(h,d)| <= 1;
factor: |Int d: root(d)| == 1;
factor: link acyclic;
"""))


def is_lawful(tags: list[str]) -> bool:
    return (all(tags.count(f"B-A{n}") <= 1 for n in range(3))
            and all(before[2:] == tag[2:]
                    for before, tag in zip(["O", *tags], tags)
                    if tag.startswith("I")))


def lawful_answers(length: int) -> NDArray[Any]:
    numbers = itertools.product(range(len(TAGS)), repeat=length)
    return np.eye(len(TAGS))[[row for row in numbers
                              if is_lawful([TAGS[n] for n in row])]]


def test_answers_and_marginals_equal_enumeration() -> None:
    scores = np.random.default_rng(1).normal(size=(50, 4, len(TAGS)))
    answers = lawful_answers(4)
    totals = np.einsum("bit,ait->ba", scores, answers)
    chosen = DECODER.decode("tag", {"score": scores})
    assert chosen.dtype == np.uint8
    assert np.array_equal(chosen, answers[totals.argmax(axis=1)])
    odds = np.exp(totals) / np.exp(totals).sum(axis=1, keepdims=True)
    assert np.allclose(
        DECODER.decode("tag", {"score": scores}, marginals=True),
        np.einsum("ba,ait->bit", odds, answers))


def test_padding_layout_and_threads_change_nothing() -> None:
    scores = np.random.default_rng(2).normal(size=(9, 6, len(TAGS)))
    scores = scores.astype(np.float32)
    expected = DECODER.decode("tag", {"score": scores[:, :4]}, threads=1)
    scores[:, 4], scores[:, 5] = np.nan, -np.inf
    padded = DECODER.decode("tag", {"score": np.asfortranarray(scores)},
                            threads=5)
    assert np.array_equal(padded[:, :4], expected)
    assert not padded[:, 4:].any()
    assert DECODER.decode("tag", {"score": scores[:0]}).shape == (0, 6, 11)


def test_several_arrays_go_in_and_come_out() -> None:
    arcs = [[[0, 5, 1], [4, 0, 2], [0, 0, 0]]]
    link, root = TREES.decode(["link", "root"],
                              {"arc": arcs, "token": [[True] * 3]})
    assert link.tolist() == [[[0, 1, 0], [0, 0, 1], [0, 0, 0]]]
    assert root.tolist() == [[1, 0, 0]]


@pytest.mark.parametrize("hidden, shapes, message", [
    ("tag", {"score": (2, 3, 4)}, r"\(2, 3, 4\), but needs \(batch, any, 11"),
    ("tag", {"score": (3, 11)}, "but needs"),
    ("tag", {"score": ()}, "but needs"),
    ("tag", {"scores": (2, 3, 11)}, "did you mean 'score'"),
    ("tag", {"tag": (2, 3, 11)}, "not observed"),
    ("score", {"score": (2, 3, 11)}, "not hidden"),
    ("tag", {}, "at least one array"),
    ("link", {"arc": (2, 3, 3)}, "no array for it"),
    ("link", {"arc": (2, 3, 3), "token": (1, 3)}, r"needs \(2, any\)"),
])
def test_arrays_that_do_not_fit_are_refused(
        hidden: str, shapes: dict[str, tuple[int, ...]], message: str) -> None:
    model = TREES if hidden == "link" else DECODER
    with pytest.raises(kumiko.UsageError, match=message):
        model.decode(hidden, {name: np.zeros(shape)
                              for name, shape in shapes.items()})


def test_a_world_without_an_answer_is_an_error() -> None:
    scores = np.zeros((3, 1, len(TAGS)))
    scores[1:, 0, np.array(TAGS) != "I-A0"] = -np.inf
    with pytest.raises(kumiko.InputError, match="world '1' is infeasible"):
        DECODER.decode("tag", {"score": scores})
    scores[0, 0, 0] = np.inf
    with pytest.raises(kumiko.InputError, match="infinity in world '0'"):
        DECODER.decode("tag", {"score": scores})


def test_an_atom_outside_the_array_is_an_error() -> None:
    model = kumiko.Model(kumiko.Text("""
        predicate on: Int; predicate lit: Int; hidden: lit;
        factor: if on(i) add [lit(i-1)] * 1;"""))
    with pytest.raises(kumiko.InputError, match=r"lit\(-1\) .* outside"):
        model.decode("lit", {"on": [[1, 0]]})


def test_the_example_gains_by_decoding(
        capsys: pytest.CaptureFixture[str]) -> None:
    constrained_decoding.main()
    before, after = (float(word[:-1]) for word in
                     capsys.readouterr().out.split() if word.endswith("%"))
    assert after > before
