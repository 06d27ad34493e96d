"""Turns Planetoid's pickles of the Cora graph into CSV files and id lists.

Arguments: the checked-out repository, and the folder to fill.
"""

import csv
import pickle
import struct
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

# Planetoid only numbers them. These are the original's classes of equal size.
TOPICS = ["Theory", "Reinforcement_Learning", "Genetic_Algorithms",
          "Neural_Networks", "Probabilistic_Methods", "Case_Based",
          "Rule_Learning"]
DEV_PAPERS = 500


class Inert(dict[int, list[int]]):
    """Stands in for any class or function, and keeps what it is given."""

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


class InertUnpickler(pickle.Unpickler):
    """A pickle can call only what this finds, so it runs nothing."""

    def find_class(self, module: str, name: str) -> type[Inert]:
        if name not in ("_reconstruct", "csr_matrix", "defaultdict", "dtype",
                        "list", "ndarray"):
            raise pickle.UnpicklingError(f"{module}.{name} is no plain data")
        return Inert


def integers(array: Inert) -> list[int]:
    _, _, dtype, is_by_column, elements = array.state
    if (dtype.arguments[0], dtype.state[1], is_by_column) != ("i4", "<", 0):
        raise ValueError("expected rows of little-endian 32-bit integers")
    return [n for n, in struct.iter_unpack("<i", elements.encode("latin-1"))]


def words_of(matrix: Inert) -> list[list[int]]:
    """The columns that each row of a sparse matrix has."""
    starts = integers(matrix.state["indptr"])
    words = integers(matrix.state["indices"])
    return [words[begin:end] for begin, end in zip(starts, starts[1:])]


def topics_of(array: Inert) -> list[str]:
    """Each row has a 1 in the column of its topic."""
    return [TOPICS[place % len(TOPICS)]
            for place, value in enumerate(integers(array)) if value]


def write_csv(path: Path, *rows: Iterable[object]) -> None:
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def convert(source: Path, target: Path) -> None:
    def load(part: str) -> Any:
        with open(source / "data" / f"ind.cora.{part}", "rb") as file:
            return InertUnpickler(file, encoding="latin-1").load()

    test = [*map(int, (source / "data" / "ind.cora.test.index")
                 .read_text("utf-8").split())]
    topics = topics_of(load("ally")) + topics_of(load("ty"))
    words = words_of(load("allx")) + words_of(load("tx"))
    others = range(len(topics) - len(test))
    papers = sorted(zip([*others, *test], topics, words, strict=True))
    links = {(min(paper, other), max(paper, other))
             for paper, linked in load("graph").items()
             for other in linked if other != paper}
    write_csv(target / "topic.csv", ("paper", "topic"),
              *((paper, topic) for paper, topic, _ in papers))
    write_csv(target / "word.csv", ("paper", "word"),
              *((paper, word) for paper, _, has in papers for word in has))
    write_csv(target / "link.csv", ("paper", "other"), *sorted(links))

    labelled = len(topics_of(load("y")))
    for name, ids in (("train", others[:labelled]), ("many", others),
                      ("dev", others[labelled:][:DEV_PAPERS]),
                      ("test", sorted(test))):
        (target / f"{name}.id").write_text("".join(f"{i}\n" for i in ids))


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
