"""The 0/1 program of examples/python/roles.pml, built by hand."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pulp
from numpy.typing import NDArray
from scipy import optimize, sparse

# Coefficients by variable, and the least and the most that they add up to.
Row = tuple[dict[int, int], float, float]


def constraints(length: int, tags: list[str]) -> Iterator[Row]:
    """Variable `i * len(tags) + t` says that token i has tag t."""
    width = len(tags)
    starts = range(0, length * width, width)
    for start in starts:
        yield {start + t: 1 for t in range(width)}, 1, 1
    for t, tag in enumerate(tags):
        if tag.startswith("B-A"):
            yield {start + t: 1 for start in starts}, -np.inf, 1
        if tag.startswith("I-"):
            b = tags.index("B" + tag[1:])
            yield {t: 1}, -np.inf, 0
            for before, start in zip(starts, starts[1:]):
                yield ({start + t: 1, before + b: -1, before + t: -1},
                       -np.inf, 0)


def with_pulp(scores: NDArray[Any], tags: list[str]) -> float:
    problem = pulp.LpProblem(sense=pulp.LpMaximize)
    x = [pulp.LpVariable(f"x{i}", cat="Binary") for i in range(scores.size)]
    problem += pulp.LpAffineExpression(zip(x, scores.ravel().tolist()))
    for row, least, most in constraints(len(scores), tags):
        total = pulp.LpAffineExpression((x[i], c) for i, c in row.items())
        problem += total == most if least == most else total <= most
    problem.solve(pulp.COIN_CMD(msg=False))
    return float(pulp.value(problem.objective))


def with_scipy(scores: NDArray[Any], tags: list[str]) -> float:
    rows, least, most = zip(*constraints(len(scores), tags))
    matrix = sparse.csr_matrix(([c for row in rows for c in row.values()],
                                [i for row in rows for i in row],
                                np.cumsum([0, *map(len, rows)])))
    result = optimize.milp(
        -scores.ravel(), integrality=1, bounds=optimize.Bounds(0, 1),
        constraints=optimize.LinearConstraint(matrix, least, most))
    return -float(result.fun)
