"""Answers and tables as Python values."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Atom = tuple[Any, ...]
Atoms = dict[str, list[Atom]]


@dataclass(slots=True)
class RunnerUp:
    score: float
    atoms: Atoms


@dataclass(slots=True)
class Answer:
    """The answer for one plain world, or for one document."""

    id: str
    status: str
    score: float | None = None
    bound: float | None = None
    # Of a plain world, by predicate.
    atoms: Atoms = field(default_factory=dict)
    marginals: dict[str, dict[Atom, float]] = field(default_factory=dict)
    margins: dict[str, dict[Atom, float]] = field(default_factory=dict)
    runners_up: list[RunnerUp] = field(default_factory=list)
    # Of a document.
    sentences: list[dict[str, Any]] = field(default_factory=list)
    worlds: list["Answer"] = field(default_factory=list)
    # Of a plain world, with marginals or samples.
    samples: list[RunnerUp] = field(default_factory=list)
    precision: str | None = None
    errors: dict[str, dict[Atom, float]] = field(default_factory=dict)
    largest_error: float | None = None
    log_z: float | None = None


@dataclass(frozen=True)
class Table:
    title: str
    notes: dict[str, Any]
    rows: list[dict[str, Any]]


class Report:
    """A command's tables. Printing it shows them as the command does."""

    def __init__(self, as_json: str, as_text: str) -> None:
        self.tables = [Table(**each) for each in json.loads(as_json)["tables"]]
        self._text = as_text

    def __getitem__(self, key: int | str) -> Table:
        """A table by its place, or by the start of its title."""
        if isinstance(key, int):
            return self.tables[key]
        for table in self.tables:
            if table.title.startswith(key):
                return table
        raise KeyError(f"{key!r} is not among {[t.title for t in self]}")

    def __iter__(self) -> Iterator[Table]:
        return iter(self.tables)

    def __repr__(self) -> str:
        return self._text.rstrip("\n")


class Scores(Report):
    """A table of scores, with its headline measure in percent."""

    def __init__(self, as_json: str, as_text: str, precision: float,
                 recall: float, f: float) -> None:
        super().__init__(as_json, as_text)
        self.precision = precision
        self.recall = recall
        self.f = f
