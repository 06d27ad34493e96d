"""Answers and tables as Python values."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from ._messages import UsageError

if TYPE_CHECKING:
    from ._pandas import Layout

Atom = tuple[Any, ...]
Atoms = dict[str, list[Atom]]

# The column that a field of an Answer adds to its atoms.
NUMBER_COLUMNS = {"marginals": "probability", "margins": "margin"}
# The last two classes keep a notebook from reading $...$ as mathematics.
NOTEBOOK_HTML = """<div class="kumiko tex2jax_ignore mathjax_ignore"><style>
div.kumiko summary {{ display: list-item; font-weight: bold; }}
div.kumiko table {{ margin-left: 0; }}
div.kumiko table :is(th, td) {{ text-align: left; white-space: pre-wrap; }}
div.kumiko table .number {{ text-align: right; }}
</style>
{}</div>"""


@dataclass(slots=True)
class Facts:
    """What the formulas see of one world, which may be part of a document."""

    id: str
    document: str
    atoms: Atoms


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


class Answers(list[Answer]):
    """An Answer for each world or document, in order."""

    def __init__(self, answers: Iterable[Answer] = (),
                 signature: dict[str, list[str]] | None = None,
                 layout: "Layout | None" = None) -> None:
        super().__init__(answers)
        self._signature = signature or {}
        self._layout = layout

    def to_pandas(
            self, part: Literal["atoms", "marginals", "margins"] = "atoms"
    ) -> dict[str, Any]:
        """A DataFrame for each hidden predicate, with the input's columns."""
        from ._pandas import WORLD, Layout, frame_of

        if part != "atoms" and part not in NUMBER_COLUMNS:
            raise UsageError(f"the part is atoms, marginals or margins, not "
                             f"{part!r}")
        if any(answer.sentences for answer in self):
            raise UsageError("the answers of documents are no tables; see "
                             "their attribute `sentences`")
        parts = [getattr(answer, part) for answer in self]
        if not any(parts) and any(answer.atoms for answer in self):
            raise UsageError(f"these answers have no {part}; infer them with "
                             f"`{part}=True`")
        layout = self._layout or Layout({})
        frames = {}
        for predicate in {name: None for each in parts for name in each}:
            tables = [each.get(predicate, {}) for each in parts]
            atoms = [atom for table in tables for atom in table]
            headings = layout.headings(predicate, self._signature)
            columns = [[atom[place] for atom in atoms]
                       for place in range(len(headings))]
            if layout.world or len(self) > 1 or not headings:
                headings = [layout.world or (WORLD, None), *headings]
                columns.insert(0, [answer.id for answer, table
                                   in zip(self, tables) for _ in table])
            if part != "atoms":
                headings = [*headings, (NUMBER_COLUMNS[part], None)]
                columns.append([number for table in tables
                                for number in table.values()])
            if part == "marginals" and any(each.errors for each in self):
                headings.append(("error", None))
                columns.append([answer.errors.get(predicate, {}).get(atom, 0.0)
                                for answer, table in zip(self, tables)
                                for atom in table])
            frames[predicate] = frame_of(headings, columns)
        return frames


class _Rows(list[dict[str, Any]]):
    """Carries a table's HTML, so that the Table has only its three fields."""

    html = ""


@dataclass(frozen=True)
class Table:
    title: str
    notes: dict[str, Any]
    rows: list[dict[str, Any]]

    def to_pandas(self) -> Any:
        """The rows as a DataFrame, with the notes in its `attrs`."""
        import pandas

        frame = pandas.DataFrame(self.rows)
        frame.attrs.update(self.notes)
        return frame

    def _repr_html_(self) -> str | None:
        return notebook_html([self])


def notebook_html(tables: Iterable[Table]) -> str | None:
    """None makes a notebook show the plain text."""
    html = "".join(getattr(table.rows, "html", "") for table in tables)
    return NOTEBOOK_HTML.format(html) if html else None


class Report:
    """A command's tables. Printing it shows them as the command does."""

    def __init__(self, as_json: str, as_text: str, as_html: list[str]) -> None:
        self.tables: list[Table] = []
        for table, html in zip(json.loads(as_json)["tables"], as_html):
            rows = _Rows(table["rows"])
            rows.html = html
            self.tables.append(Table(table["title"], table["notes"], rows))
        self._text = as_text

    def __getitem__(self, key: int | str) -> Table:
        """A table by its place, its title, or the start of its title."""
        if isinstance(key, int):
            return self.tables[key]
        for table in sorted(self.tables, key=lambda each: each.title != key):
            if table.title.startswith(key):
                return table
        raise KeyError(f"{key!r} is not among {[t.title for t in self]}")

    def __iter__(self) -> Iterator[Table]:
        return iter(self.tables)

    def __repr__(self) -> str:
        return self._text.rstrip("\n")

    def _repr_html_(self) -> str | None:
        return notebook_html(self)


class Suggestions(Report):
    """The evidence for some formulas, and their file as `formulas`."""

    def __init__(self, as_json: str, as_text: str, as_html: list[str],
                 formulas: str) -> None:
        super().__init__(as_json, as_text, as_html)
        self.formulas = formulas


class Scores(Report):
    """A table of scores, with its headline measure in percent."""

    def __init__(self, as_json: str, as_text: str, as_html: list[str],
                 precision: float, recall: float, f: float) -> None:
        super().__init__(as_json, as_text, as_html)
        self.precision = precision
        self.recall = recall
        self.f = f

    def to_pandas(self) -> Any:
        """The one table as a DataFrame."""
        return self[0].to_pandas()
