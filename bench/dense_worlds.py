"""Seeded worlds that are too dense for a general exact sum.

Each has a special form, from which its true probabilities follow.
"""

import itertools
import math
import random
from dataclasses import dataclass
from typing import Callable

import numpy as np
from numpy.typing import NDArray

Atom = tuple[object, ...]
Array = NDArray[np.float64]


@dataclass(frozen=True)
class Dense:
    formulas: str  # Over the hidden predicate `on`.
    scores: dict[Atom, float]  # Of each of its atoms.
    truth: dict[Atom, float]

    def world(self) -> str:
        rows = (" ".join(map(str, (*atom, score)))
                for atom, score in self.scores.items())
        return ">score\n" + "\n".join(rows) + "\n"


PAIRS = """
predicate on: Int x Int;  predicate score: Int x Int x Double;  hidden: on;
domain on(a,b) if score(a,b,_);
factor: if score(a,b,v) add [on(a,b)] * v;
"""
SWITCHES = """
predicate on: Int;  predicate score: Int x Double;  hidden: on;
domain on(a) if score(a,_);
factor: if score(a,v) add [on(a)] * v;
"""


def table(rng: random.Random, rows: int, columns: int, mean: float,
          spread: float) -> Array:
    return np.array([[round(rng.gauss(mean, spread), 2)
                      for _ in range(columns)] for _ in range(rows)])


def by_derivatives(formulas: str, scores: Array, atoms: list[Atom],
                   log_total: Callable[[Array], float]) -> Dense:
    """A probability is the derivative of log Z by the atom's score."""
    step = 1e-5
    base = log_total(scores)
    truth = {}
    for atom in atoms:
        moved = scores.copy()
        moved[atom] += step  # type: ignore[index]
        truth[atom] = (log_total(moved) - base) / step
    return Dense(formulas, {atom: float(scores[atom])  # type: ignore[index]
                            for atom in atoms}, truth)


def all_pairs(size: int) -> list[Atom]:
    return list(itertools.product(range(size), repeat=2))


def matching(rng: random.Random, relation: str, spread: float) -> Dense:
    """16 rows take columns, summed over the sets of columns taken."""
    size = 16

    def log_total(scores: Array) -> float:
        ways = np.zeros(2 ** size)
        ways[0] = 1
        for row in np.exp(scores):
            after = ways * (relation == "<=")
            for column, weight in enumerate(row):
                shape = (-1, 2, 2 ** column)
                after.reshape(shape)[:, 1] += (
                    weight * ways.reshape(shape)[:, 0])
            ways = after
        return math.log(ways.sum())

    rules = (f"factor: if score(a,_,_): |b: on(a,b)| {relation} 1;"
             f"factor: if score(_,b,_): |a: on(a,b)| {relation} 1;")
    return by_derivatives(PAIRS + rules, table(rng, size, size, 0, spread),
                          all_pairs(size), log_total)


def by_count(rng: random.Random, size: int, mean: float, spread: float,
             rules: str, score_of: Callable[[Array], Array]) -> Dense:
    """Switches whose further score depends only on how many are on."""
    def log_total(scores: Array) -> float:
        ways = np.ones(1)
        for weight in np.exp(scores):
            ways = np.convolve(ways, [1, weight])
        return float(np.logaddexp.reduce(
            np.log(ways) + score_of(np.arange(size + 1.0))))

    return by_derivatives(SWITCHES + rules,
                          table(rng, 1, size, mean, spread)[0],
                          [(i,) for i in range(size)], log_total)


def ising(rng: random.Random, bond: float) -> Dense:
    rules = ("factor: if score(a,_) & score(b,_) & a < b "
             f"add [on(a) <=> on(b)] * {bond};")
    return by_count(rng, 100, 0, 0.2, rules, lambda k: -bond * k * (100 - k))


def exact_count(rng: random.Random) -> Dense:
    """Just 30 of 100 switches are on, and all pairs have the same score."""
    rules = ("factor: |a: on(a)| == 30; factor: if score(a,_) & score(b,_) "
             "& a < b add [on(a) & on(b)] * 0.1;")
    return by_count(rng, 100, 0, 3, rules,
                    lambda k: np.where(k == 30, 0, -np.inf))


def triples(rng: random.Random) -> Dense:
    """Nearly all switches are on or nearly none, and no pair shows that."""
    rules = ("factor: if score(a,_) & score(b,_) & score(c,_) & a < b & b < c "
             "add [on(a) & on(b) & on(c)] * 0.042;")
    return by_count(rng, 24, -3.55, 0.1, rules,
                    lambda k: np.asarray(0.007 * k * (k - 1) * (k - 2)))


def potts(rng: random.Random, bond: float) -> Dense:
    """45 nodes with three labels, summed over the labels' counts."""
    size = 45

    def log_total(scores: Array) -> float:
        ways = np.zeros((size + 1, size + 1))
        ways[0, 0] = 1
        for first, second, third in np.exp(scores):
            ways = (first * np.roll(ways, 1, 0) + second * np.roll(ways, 1, 1)
                    + third * ways)
        i, j = np.nonzero(ways)
        pairs = sum(k * (k - 1) / 2 for k in (i, j, size - i - j))
        return float(np.logaddexp.reduce(np.log(ways[i, j]) + bond * pairs))

    rules = ("factor: if score(a,_,_): |l: on(a,l)| == 1;"
             "factor: if score(a,l,_) & score(b,l,_) & a < b "
             f"add [on(a,l) & on(b,l)] * {bond};")
    return by_derivatives(PAIRS + rules, table(rng, size, 3, 0, 0.15),
                          list(itertools.product(range(size), range(3))),
                          log_total)


TRANSITIVE = """
factor: if score(a,b,_) & score(b,c,_) & a != c: on(a,b) & on(b,c) => on(a,c);
"""


def members(size: int) -> Array:
    """For each set of so many things, a row of 0 and 1."""
    bits = np.arange(2 ** size)[:, None] >> np.arange(size) & 1
    return np.array(bits, dtype=np.float64)


def partition(rng: random.Random, spread: float) -> Dense:
    """12 nodes, summed over the cluster of each set's last member."""
    size = 12
    sets = members(size)
    all_sets = np.arange(2 ** size)
    clusters = [all_sets[(all_sets & ~whole == 0) & (2 * all_sets > whole)]
                for whole in range(2 ** size)]

    def log_total(scores: Array) -> float:
        weights = np.exp(((sets @ np.triu(scores, 1)) * sets).sum(1))
        ways = np.ones(2 ** size)
        for whole in range(1, 2 ** size):
            last = clusters[whole]
            ways[whole] = weights[last] @ ways[whole - last]
        return math.log(ways[-1])

    rules = TRANSITIVE + """
    factor: if score(a,b,_) & score(a,c,_) & b < c:
      on(a,b) & on(a,c) => on(b,c);
    factor: if score(a,c,_) & score(b,c,_) & a < b:
      on(a,c) & on(b,c) => on(a,b);"""
    return by_derivatives(PAIRS + rules, table(rng, size, size, 0, spread),
                          list(itertools.combinations(range(size), 2)),
                          log_total)


def order(rng: random.Random, spread: float) -> Dense:
    """A ranking of 13 things, summed over the sets that come first."""
    size = 13
    sets = members(size)
    by_size = [np.nonzero(sets.sum(1) == k)[0] for k in range(size)]

    def log_total(scores: Array) -> float:
        weights = np.exp(sets @ scores)
        ways = np.zeros(2 ** size)
        ways[0] = 1
        for firsts, new in itertools.product(by_size, range(size)):
            old = firsts[sets[firsts, new] == 0]
            ways[old + 2 ** new] += ways[old] * weights[old, new]
        return math.log(ways[-1])

    rules = TRANSITIVE + "factor: if score(a,b,_): on(a,b) <=> !on(b,a);"
    return by_derivatives(PAIRS + rules, table(rng, size, size, 0, spread),
                          list(itertools.permutations(range(size), 2)),
                          log_total)


def tree(rng: random.Random) -> Dense:
    """30 words, three of which hang from the root."""
    size = 31
    turns = np.exp(2j * np.pi * np.arange(size) / size)

    def log_total(scores: Array) -> float:
        weights = np.exp(scores[1:, 1:]) * (1 - np.eye(size - 1))
        laplacian = np.diag(weights.sum(0)) - weights
        tops = np.diag(np.exp(scores[0, 1:]))
        totals = [np.linalg.det(laplacian + turn * tops) for turn in turns]
        return math.log((totals * turns ** -3).mean().real)

    rules = ("factor: if score(_,m,_): |h: on(h,m)| == 1; factor: on acyclic;"
             "factor: |m: on(0,m)| == 3;")
    arcs: list[Atom] = [(h, m) for h in range(size) for m in range(1, size)
                        if h != m]
    return by_derivatives(PAIRS + rules, table(rng, size, size, 0, 2), arcs,
                          log_total)


def acyclic(_: random.Random) -> Dense:
    """Any graph of 15 nodes without a cycle, by Robinson's recurrence."""
    size, score = 15, -1.0

    def log_total(weight: float) -> float:
        ways = [1.0]
        for n in range(1, size + 1):
            ways.append(sum((-1) ** (k + 1) * math.comb(n, k) * ways[n - k]
                            * (1 + math.exp(weight)) ** (k * (n - k))
                            for k in range(1, n + 1)))
        return math.log(ways[-1])

    edges: list[Atom] = list(itertools.permutations(range(size), 2))
    share = (log_total(score + 1e-5) - log_total(score)) / 1e-5 / len(edges)
    return Dense(PAIRS + "factor: on acyclic;", dict.fromkeys(edges, score),
                 dict.fromkeys(edges, share))


WORLDS: dict[str, Callable[[random.Random], Dense]] = {
    "matching": lambda rng: matching(rng, "<=", 1.5),
    "sharp-matching": lambda rng: matching(rng, "<=", 5),
    "permutation": lambda rng: matching(rng, "==", 1),
    "sharp-permutation": lambda rng: matching(rng, "==", 5),
    "cold-ising": lambda rng: ising(rng, 0.1),
    "critical-ising": lambda rng: ising(rng, 0.02),
    "repelling-ising": lambda rng: ising(rng, -1.0),
    "cold-potts": lambda rng: potts(rng, 0.2),
    "critical-potts": lambda rng: potts(rng, 0.063),
    "exact-count": exact_count,
    "triples": triples,
    "partition": lambda rng: partition(rng, 1),
    "sharp-partition": lambda rng: partition(rng, 4),
    "order": lambda rng: order(rng, 1),
    "sharp-order": lambda rng: order(rng, 3),
    "tree": tree,
    "acyclic": acyclic,
}
