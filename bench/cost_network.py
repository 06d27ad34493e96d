"""A world as toulbar2 reads it: variables with many values, and tables."""

import itertools
import math
from typing import Hashable, Mapping, Sequence

# CP-SAT and toulbar2 take whole numbers, and scores have two decimals.
SCALE = 100
FORBIDDEN = -math.inf
TOP = 10 ** 9  # The cost of what is forbidden.

Values = tuple[int, ...]


class CostNetwork:
    def __init__(self, widths: Mapping[Hashable, int]) -> None:
        self.widths = widths
        self.tables: dict[tuple[Hashable, ...], dict[Values, float]] = {}

    def add(self, scope: Sequence[Hashable], values: Values,
            score: float) -> None:
        """The score is earned if the variables take these values."""
        table = self.tables.setdefault(tuple(scope), {})
        table[values] = table.get(values, 0) + score

    def forbid_equal(self, variables: Sequence[Hashable]) -> None:
        for pair in itertools.combinations(variables, 2):
            for value in range(self.widths[pair[0]]):
                self.add(pair, (value, value), FORBIDDEN)

    def as_wcsp(self) -> tuple[str, float]:
        """The file, and the score of an answer that costs nothing."""
        numbers = {name: i for i, name in enumerate(self.widths)}
        lines: list[Sequence[object]] = [
            ("world", len(numbers), max(self.widths.values()),
             len(self.tables), TOP), list(self.widths.values())]
        total = 0
        for scope, table in self.tables.items():
            best = round(SCALE * max(0, *table.values()))
            total += best
            lines.append((len(scope), *(numbers[name] for name in scope),
                          best, len(table)))
            lines += [(*values, TOP if score == FORBIDDEN
                       else best - round(SCALE * score))
                      for values, score in table.items()]
        text = "".join(" ".join(map(str, line)) + "\n" for line in lines)
        return text, total / SCALE
