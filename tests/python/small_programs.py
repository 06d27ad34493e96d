"""Seeded random programs over arrays, each with its meaning in plain Python.

A program is a base and some rules. Every rule is written twice: as formulas,
and as a function from the arrays and one answer to its score, which is minus
infinity if it is a hard rule that the answer breaks.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, Any]  # Of NumPy or PyTorch, for one world.
Labels = tuple[int, ...]
Rule = tuple[str, Callable[[Arrays, Labels], Any]]

TAGS = 3


def hard(formulas: str, holds: Callable[[Labels], bool]) -> Rule:
    return formulas, lambda _, labels: 0.0 if holds(labels) else -np.inf


def steps(labels: Labels) -> list[tuple[int, int]]:
    return list(zip(labels, labels[1:]))


def is_tree(heads: Labels) -> bool:
    def reaches_root(word: int) -> bool:
        for _ in heads:
            word = heads[word - 1] if word else 0
        return word == 0
    return all(map(reaches_root, range(1, len(heads) + 1)))


CHAIN = """
    predicate own: Int x Int x Double; predicate pair: Int x Int x Double;
    predicate on: Int x Int; hidden: on;
    domain on(i,t) if own(i,t,_);
    factor: if own(i,t,s) add [on(i,t)] * s;
"""
ONE_TAG = [
    "factor one: if own(i,_,_): |t: on(i,t)| == 1;",
    """factor one: if own(i,a,_) & own(i,b,_) & a < b: !(on(i,a) & on(i,b));
       factor one: if own(i,_,_): exists t: on(i,t);""",
]
STEP = "factor: if own(i,_,_) & own(i+1,_,_)"
CHAIN_RULES: list[Rule] = [
    (STEP + " & pair(a,b,s) add [on(i,a) & on(i+1,b)] * s;",
     lambda x, y: sum(x["pair"][step] for step in steps(y))),
    (STEP + " & pair(a,b,s) add [on(i+1,a) => on(i,b)] * (s / 4);",
     lambda x, y: sum(x["pair"][a, b] / 4 for p, q in steps(y)
                      for a in range(TAGS) for b in range(TAGS)
                      if q != a or p == b)),
    (STEP + " & pair(0,1,s) add [(on(i,0) || on(i,2)) <=> on(i+1,1)] * s;",
     lambda x, y: sum(x["pair"][0, 1] for p, q in steps(y)
                      if (p != 1) == (q == 1))),
    ("factor: if own(i,a,u) & own(i+1,a,v) "
     "add [on(i,a) & on(i+1,a)] * (min(u, v) * abs(v) / 100);",
     lambda x, y: sum(min(x["own"][i, p], x["own"][i + 1, p])
                      * abs(x["own"][i + 1, p]) / 100
                      for i, (p, q) in enumerate(steps(y)) if p == q)),
    ("define mean(i, sum(t, s: own(i,t,s), s) / 3) if own(i,_,_);"
     "factor: if mean(i,m) add [!on(i,0)] * m;",
     lambda x, y: sum(x["own"][i].sum() / 3 for i, t in enumerate(y) if t)),
    ("factor: if own(i,t,s) & s > 0.25 add [on(i,t)] * s;",
     lambda x, y: sum(x["own"][i, t] for i, t in enumerate(y)
                      if x["own"][i, t] > 0.25)),
    ("factor: if own(i,_,_) & own(i+2,_,_) & pair(a,a,s) "
     "add [on(i,a) & on(i+2,a)] * s;",
     lambda x, y: sum(x["pair"][p, p] for p, q in zip(y, y[2:]) if p == q)),
    ("factor: if pair(1,1,s) add [|i: on(i,1)| >= 2] * s;",
     lambda x, y: x["pair"][1, 1] * (y.count(1) >= 2)),
    hard("factor: if own(i,_,_): on(i,2) => on(i-1,1) || on(i-1,2);",
         lambda y: (0, 2) not in steps((0, *y))),
    hard(STEP + ": exists a, b: a != b & on(i,a) & on(i+1,b) "
         "|| on(i,a) & a == 0 & on(i+1,b) & b == 0;",
         lambda y: all(p != q or p == 0 for p, q in steps(y))),
    hard("factor: |i: on(i,1)| <= 1;", lambda y: y.count(1) <= 1),
    hard("factor: |i: on(i,0)| == 1;", lambda y: y.count(0) == 1),
    hard("factor: |i: on(i,0) || on(i,2)| >= 2;",
         lambda y: len(y) - y.count(1) >= 2),
    hard("factor: if own(i,_,_) & own(j,_,_) & i < j: !(on(i,2) & on(j,2));",
         lambda y: y.count(2) <= 1),
    hard("factor: (exists i: on(i,1)) => exists j: on(j,0);",
         lambda y: 1 not in y or 0 in y),
    hard("factor: if own(i,t,_): !(on(i,t) & on(i+1,t) & on(i+2,t));",
         lambda y: not any(p == q == r for p, q, r in zip(y, y[1:], y[2:]))),
]

TREE = """
    predicate own: Int x Int x Double; predicate pair: Int x Int x Double;
    predicate on: Int x Int; hidden: on;
    domain on(h,d) if own(h,d,_) & d > 0;
    factor: if own(h,d,s) add [on(h,d)] * s;
"""
ONE_HEAD = [
    "factor one: if own(_,d,_) & d > 0: |h: on(h,d)| == 1;",
    """factor one: if own(_,d,_) & d > 0: |h: on(h,d)| <= 1;
       factor one: if own(_,d,_) & d > 0: exists h: on(h,d);""",
]
ACYCLIC = hard("factor: on acyclic;", is_tree)
ONE_TOP = hard("factor: |d: on(0,d)| == 1;", lambda y: y.count(0) == 1)
TREE_RULES: list[Rule] = [
    ONE_TOP, ONE_TOP, ONE_TOP,
    ("factor: if own(d,h,s) add [!on(h,d)] * (s / 2);",
     lambda x, y: (x["own"].sum() - sum(x["own"][d, h]
                                        for d, h in enumerate(y, 1))) / 2),
    ("factor: if pair(0,0,s) & own(h,d,_) & h > d add [on(h,d)] * s;",
     lambda x, y: x["pair"][0, 0] * sum(h > d for d, h in enumerate(y, 1))),
    ("factor: if pair(0,1,s) & own(h,d,_) add [on(h,d) & on(h,d+1)] * s;",
     lambda x, y: x["pair"][0, 1] * sum(p == q for p, q in steps(y))),
    hard("factor: !on(0,1);", lambda y: y[0] != 0),
    hard("factor: |d: on(1,d)| <= 1;", lambda y: y.count(1) <= 1),
]


@dataclass
class SmallProgram:
    is_tree: bool
    text: str
    rules: list[Rule]

    def arrays(self, random: np.random.Generator, worlds: int,
               size: int) -> dict[str, NDArray[Any]]:
        """For so many positions. Those of a tree include its root."""
        width = size if self.is_tree else TAGS
        return {"own": random.normal(size=(worlds, size, width)),
                "pair": random.normal(size=(worlds, TAGS, TAGS))}

    def cut(self, arrays: Arrays, world: int, size: int) -> Arrays:
        width = size if self.is_tree else TAGS
        return {"own": arrays["own"][world, :size, :width],
                "pair": arrays["pair"][world]}

    def answers(self, world: Arrays,
                with_hard: bool = True) -> list[tuple[NDArray[Any], Any]]:
        """Each answer's atoms and score, unless that is minus infinity."""
        size, width = world["own"].shape
        found = []
        for labels in itertools.product(range(width),
                                        repeat=size - self.is_tree):
            cells = ([(h, d) for d, h in enumerate(labels, 1)] if self.is_tree
                     else list(enumerate(labels)))
            score = sum(world["own"][cell] for cell in cells) + sum(
                meaning(world, labels) for text, meaning in self.rules
                if with_hard or " add " in text)
            atoms = np.zeros((size, width))
            atoms[tuple(zip(*cells))] = 1
            if score > -np.inf:
                found.append((atoms, score))
        return found


def small_program(seed: int) -> SmallProgram:
    random = np.random.default_rng(seed)
    has_tree = seed % 3 == 0
    offered = TREE_RULES if has_tree else CHAIN_RULES
    rules = [offered[i] for i in random.choice(
        len(offered), random.integers(3 if has_tree else 4), replace=False)]
    if has_tree or random.random() < 0.6:
        rules.append(ACYCLIC if has_tree else CHAIN_RULES[0])
    parts = [text for text, _ in rules]
    parts.append((ONE_HEAD if has_tree else ONE_TAG)[random.integers(2)])
    random.shuffle(parts)
    return SmallProgram(has_tree, "\n".join(
        [TREE if has_tree else CHAIN, *parts]), rules)
