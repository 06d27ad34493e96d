"""Seeded worlds that are hard to solve, unlike those of the shipped models.

Each generator returns the tables of one world for the formulas above it. The
function after it states the same problem as a user of toulbar2 would.
"""

import itertools
import random
from dataclasses import dataclass
from typing import Any, Callable

from cost_network import FORBIDDEN, CostNetwork

Tables = dict[str, list[tuple[Any, ...]]]

GLASS = """
predicate up: Int;
predicate field: Int x Double;
predicate bond: Int x Int x Double;
hidden: up;
domain up(i) if field(i,_);
factor: if field(i,v) add [up(i)] * v;
factor: if bond(i,j,v) add [up(i) <=> up(j)] * v;
"""


def glass(size: int, rng: random.Random) -> Tables:
    """A square grid whose neighbours gain or lose by agreeing."""
    cells = range(size * size)
    bonds = [(i, i + 1) for i in cells if (i + 1) % size]
    bonds += [(i, i + size) for i in cells[:-size]]
    return {"field": [(i, rng.gauss(0, 1)) for i in cells],
            "bond": [(i, j, rng.gauss(0, 1)) for i, j in bonds]}


def glass_network(size: int, tables: Tables) -> CostNetwork:
    network = CostNetwork({i: 2 for i, _ in tables["field"]})
    for i, score in tables["field"]:
        network.add([i], (1,), score)
    for i, j, score in tables["bond"]:
        for value in (0, 1):
            network.add([i, j], (value, value), score)
    return network


ALIGNMENT = """
predicate match: Int x Int;
predicate alike: Int x Int x Double;
predicate left: Int x Int;
predicate right: Int x Int;
hidden: match;
domain match(a,x) if alike(a,x,_);
factor: if alike(a,x,v) add [match(a,x)] * v;
factor: if alike(a,_,_): |x: match(a,x)| <= 1;
factor: if alike(_,x,_): |a: match(a,x)| <= 1;
factor: if left(a,b) & alike(a,x,_) & right(x,y) & alike(b,y,_)
  add [match(a,x) & match(b,y)] * 0.5;
"""


def alignment(size: int, rng: random.Random) -> Tables:
    """A matching of two noisy copies of a graph that gains by shared edges."""
    near = [(a, (a + step) % size)
            for a in range(size) for step in range(1, 9)]
    edges = [edge for edge in near if rng.random() < 0.4]
    return {"alike": [(a, (a + step) % size,
                       rng.gauss(0.3 * (step == 0), 0.5))
                      for a in range(size) for step in range(-5, 6)],
            "left": [edge for edge in edges if rng.random() < 0.8],
            "right": [edge for edge in edges if rng.random() < 0.8]}


def alignment_network(size: int, tables: Tables) -> CostNetwork:
    partners: dict[int, list[int]] = {}
    suitors: dict[int, list[tuple[int, int]]] = {}
    network = CostNetwork({a: 12 for a in range(size)})  # The last is none.
    for a, x, score in tables["alike"]:
        value = len(partners.setdefault(a, []))
        partners[a].append(x)
        suitors.setdefault(x, []).append((a, value))
        network.add([a], (value,), score)
    for rivals in suitors.values():
        for (a, i), (b, j) in itertools.combinations(rivals, 2):
            network.add([a, b], (i, j), FORBIDDEN)
    right = set(tables["right"])
    for a, b in tables["left"]:
        for (i, x), (j, y) in itertools.product(enumerate(partners[a]),
                                                enumerate(partners[b])):
            if (x, y) in right:
                network.add([a, b], (i, j), 0.5)
    return network


SQUARE = """
predicate holds: Int x Int x Int;
predicate guess: Int x Int x Int x Double;
hidden: holds;
domain holds(r,c,d) if guess(r,c,d,_);
factor: if guess(r,c,d,v) add [holds(r,c,d)] * v;
factor: if guess(r,c,_,_): |d: holds(r,c,d)| == 1;
factor: if guess(r,_,d,_): |c: holds(r,c,d)| == 1;
factor: if guess(_,c,d,_): |r: holds(r,c,d)| == 1;
"""


def square(size: int, rng: random.Random) -> Tables:
    """A Latin square whose digits were read badly."""
    rows = rng.sample(range(size), size)
    columns = rng.sample(range(size), size)
    return {"guess": [
        (r, c, d, rng.gauss(1.2 * (d == (rows[r] + columns[c]) % size), 1))
        for r, c, d in itertools.product(range(size), repeat=3)]}


def square_network(size: int, tables: Tables) -> CostNetwork:
    network = CostNetwork({(r, c): size for r, c, _, _ in tables["guess"]})
    for r, c, digit, score in tables["guess"]:
        network.add([(r, c)], (digit,), score)
    for line in range(size):
        network.forbid_equal([(line, c) for c in range(size)])
        network.forbid_equal([(r, line) for r in range(size)])
    return network


COLOURS = """
type Colour: Red, Green, Blue, Yellow;
predicate colour: Int x Colour;
predicate liking: Int x Colour x Double;
predicate edge: Int x Int;
hidden: colour;
domain colour(i,c) if liking(i,c,_);
factor: if liking(i,c,v) add [colour(i,c)] * v;
factor: if liking(i,_,_): |c: colour(i,c)| == 1;
factor: if edge(i,j): !(colour(i,c) & colour(j,c));
"""


def colours(size: int, rng: random.Random) -> Tables:
    """Four colours for a random graph of mean degree 6, with likings."""
    edges = {tuple(sorted(rng.sample(range(size), 2)))
             for _ in range(3 * size)}
    return {"liking": [(i, c, rng.gauss(0, 1)) for i in range(size)
                       for c in ("Red", "Green", "Blue", "Yellow")],
            "edge": sorted(edges)}


def colours_network(size: int, tables: Tables) -> CostNetwork:
    network = CostNetwork({i: 4 for i in range(size)})
    for row, (i, _, score) in enumerate(tables["liking"]):
        network.add([i], (row % 4,), score)
    for edge in tables["edge"]:
        network.forbid_equal(edge)
    return network


AUCTION = """
predicate wins: Int;
predicate bid: Int x Double;
predicate wants: Int x Int;
hidden: wins;
domain wins(b) if bid(b,_);
factor: if bid(b,v) add [wins(b)] * v;
factor: if wants(_,g): |b: wants(b,g) & wins(b)| <= 1;
"""


def auction(size: int, rng: random.Random) -> Tables:
    """Bids for bundles of two to six goods, each of which is sold once."""
    bundles = [rng.sample(range(size // 4), rng.randint(2, 6))
               for _ in range(size)]
    return {"bid": [(b, len(goods) * rng.uniform(0.5, 1.5))
                    for b, goods in enumerate(bundles)],
            "wants": [(b, good) for b, goods in enumerate(bundles)
                      for good in goods]}


def auction_network(size: int, tables: Tables) -> CostNetwork:
    network = CostNetwork({b: 2 for b in range(size)})
    for b, score in tables["bid"]:
        network.add([b], (1,), score)
    for (a, good), (b, other) in itertools.combinations(tables["wants"], 2):
        if good == other:
            network.add([a, b], (1, 1), FORBIDDEN)
    return network


RULES = """
predicate on: Int;
predicate prior: Int x Double;
predicate rule: Int x Int x Int x Double;
hidden: on;
domain on(i) if prior(i,_);
factor: if prior(i,v) add [on(i)] * v;
factor: if rule(a,b,c,v) add [on(a) & on(b) => on(c)] * v;
"""


def rules(size: int, rng: random.Random) -> Tables:
    """Random implications among three atoms, with weights of both signs."""
    triples = {tuple(rng.sample(range(size), 3)) for _ in range(6 * size)}
    return {"prior": [(i, rng.gauss(0, 1)) for i in range(size)],
            "rule": [(*triple, rng.gauss(0, 2)) for triple in sorted(triples)]}


def rules_network(size: int, tables: Tables) -> CostNetwork:
    network = CostNetwork({i: 2 for i in range(size)})
    for i, score in tables["prior"]:
        network.add([i], (1,), score)
    for *triple, score in tables["rule"]:
        for values in itertools.product((0, 1), repeat=3):
            if values != (1, 1, 0):
                network.add(triple, values, score)
    return network


QUEENS = """
predicate queen: Int x Int;
predicate worth: Int x Int x Double;
hidden: queen;
domain queen(r,c) if worth(r,c,_);
factor: if worth(r,c,v) add [queen(r,c)] * v;
factor: if worth(r,_,_): |c: queen(r,c)| == 1;
factor: if worth(_,c,_): |r: queen(r,c)| == 1;
factor: if worth(r,c,_) & worth(s,d,_) & r < s & abs(c - d) == s - r:
  !(queen(r,c) & queen(s,d));
"""


def queens(size: int, rng: random.Random) -> Tables:
    """Queens that do not attack each other, on squares of unequal worth."""
    return {"worth": [(r, c, rng.random() * 10)
                      for r in range(size) for c in range(size)]}


def queens_network(size: int, tables: Tables) -> CostNetwork:
    network = CostNetwork({r: size for r in range(size)})
    for r, c, score in tables["worth"]:
        network.add([r], (c,), score)
        for s in range(r + 1, size):
            for d in (c - (s - r), c, c + (s - r)):
                if 0 <= d < size:
                    network.add([r, s], (c, d), FORBIDDEN)
    return network


@dataclass(frozen=True)
class Kind:
    formulas: str
    generate: Callable[[int, random.Random], Tables]
    network: Callable[[int, Tables], CostNetwork]
    sizes: tuple[int, ...]

    def tables(self, size: int, seed: int) -> Tables:
        return {name: [tuple(round(x, 2) if isinstance(x, float) else x
                             for x in row) for row in rows]
                for name, rows
                in self.generate(size, random.Random(seed)).items()}


def as_atoms(tables: Tables) -> str:
    lines = [">> world"]
    for name, rows in tables.items():
        lines += [">" + name, *(" ".join(map(str, row)) for row in rows)]
    return "\n".join(lines) + "\n"


KINDS = {
    "glass": Kind(GLASS, glass, glass_network, (25, 100)),
    "alignment": Kind(ALIGNMENT, alignment, alignment_network, (25, 1000)),
    "square": Kind(SQUARE, square, square_network, (10, 20)),
    "colours": Kind(COLOURS, colours, colours_network, (80, 2000)),
    "auction": Kind(AUCTION, auction, auction_network, (400,)),
    "rules": Kind(RULES, rules, rules_network, (80,)),
    "queens": Kind(QUEENS, queens, queens_network, (30,)),
}
