"""The examples of docs/torch.md learn, in fewer steps than they take there."""

import runpy
from typing import Any

from support import ROOT


def run(name: str, steps: int) -> Any:
    path = ROOT / "examples" / "torch" / f"{name}.py"
    return runpy.run_path(str(path))["main"](steps)


def test_the_tagger_learns_what_one_word_cannot_tell() -> None:
    alone, decoded = run("tagger", 50)
    assert alone < 0.9 and decoded > 0.99


def test_the_parser_learns() -> None:
    assert run("parser", 0) < 0.5 < 0.9 < run("parser", 60)


def test_digits_are_learned_from_sums() -> None:
    assert run("addition", 0) < 0.3 < 0.9 < run("addition", 150)
