"""What every generated workload provides, and how its files are written."""

import math
import random
import shutil
from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Sequence

from atoms import Row, Weights, World, write_weights, write_worlds

SIZES = (1, 10)
INFEASIBLE = -math.inf


@dataclass(frozen=True)
class Files:
    formulas: Path
    weights: Path
    data: Path


class Workload(ABC):
    """A generator, and a scorer that reads no formulas."""

    name: str
    title: str
    hidden: str
    worlds_at_size_one: int

    def __init__(self) -> None:
        self.random = random.Random(self.name)

    @abstractmethod
    def weights(self) -> Weights:
        """Roughly the log odds of the process that `world` samples."""

    @abstractmethod
    def world(self, size: int) -> World:
        """Evidence and gold, with `size` times the usual hidden atoms."""

    @abstractmethod
    def score(self, world: World, answer: list[Row],
              weights: Weights) -> float:
        """The answer's score, or INFEASIBLE if it breaks a hard formula."""

    def world_count(self, size: int, share: float) -> int:
        # Both sizes hold as many atoms in all, so their times compare.
        return math.ceil(self.worlds_at_size_one * share / size)

    def write(self, folder: Path, size: int, share: float = 1) -> Files:
        files = Files(folder / f"{self.name}.pml",
                      folder / f"{self.name}.weights",
                      folder / f"{self.name}-{size}.atoms")
        shutil.copy(Path(__file__).with_name(files.formulas.name), folder)
        write_weights(files.weights, self.weights())
        self.random.seed(f"{self.name} {size}")
        count = self.world_count(size, share)
        write_worlds(files.data, (self.world(size) for _ in range(count)))
        return files


class Channel:
    """Emits a symbol for a label. A sharper channel tells more about it."""

    def __init__(self, source: random.Random, labels: Sequence[str],
                 symbols: Sequence[str], sharpness: float) -> None:
        self.source = source
        self.symbols = symbols
        self.chances: dict[str, list[float]] = {}
        for label in labels:
            mass = [source.lognormvariate(0, sharpness) for _ in symbols]
            total = sum(mass)
            self.chances[label] = [part / total for part in mass]
        self.cumulative = {label: list(accumulate(chances))
                           for label, chances in self.chances.items()}

    def emit(self, label: str) -> str:
        return self.source.choices(
            self.symbols, cum_weights=self.cumulative[label])[0]

    def weights(self) -> dict[Row, float]:
        """Pointwise mutual information, by label and symbol."""
        means = [sum(column) / len(column)
                 for column in zip(*self.chances.values())]
        return {(label, symbol): math.log(chance / mean)
                for label, chances in self.chances.items()
                for symbol, chance, mean in zip(self.symbols, chances, means)}


def vocabulary(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{number}" for number in range(count)]
