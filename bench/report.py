"""A section's results, and their text."""

import sys
from dataclasses import dataclass, field

from process import Run

NOT_MEASURED = "–"


@dataclass
class Table:
    header: list[str]
    rows: list[list[str]] = field(default_factory=list)

    def add(self, *cells: str) -> None:
        self.rows.append(list(cells))

    def markdown(self) -> str:
        lines = [self.header, ["---"] * len(self.header), *self.rows]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


@dataclass(frozen=True)
class Speedup:
    """Times faster than thebeast: a lower bound if thebeast was stopped."""

    label: str
    factor: float
    is_lower_bound: bool = False

    def __str__(self) -> str:
        return ("> " if self.is_lower_bound else "") + times(self.factor)


@dataclass
class Report:
    tables: list[Table] = field(default_factory=list)
    runs: dict[str, Run] = field(default_factory=dict)
    speedups: list[Speedup] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def table(self, *header: str) -> Table:
        self.tables.append(Table(list(header)))
        return self.tables[-1]

    def record(self, label: str, run: Run) -> Run:
        self.runs[label] = run
        print(f"  {label}: {time_and_memory(run)}", file=sys.stderr)
        return run

    def markdown(self) -> str:
        return "\n\n".join(table.markdown() for table in self.tables)


def rounded(value: float) -> str:
    """Two digits at least, and no more decimals than that takes."""
    return f"{value:,.{0 if value >= 10 else 1 if value >= 1 else 2}f}"


def times(factor: float) -> str:
    return f"{factor:.2f}×" if factor < 10 else f"{factor:,.0f}×"


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{rounded(seconds * 1000)} ms"
    return f"{rounded(seconds)} s"


def wall_time(run: Run) -> str:
    return duration(run.seconds) if run.finished else f"> {int(run.seconds)} s"


def memory(run: Run) -> str:
    return f"{run.megabytes:,.0f} MB"


def time_and_memory(run: Run) -> str:
    return f"{wall_time(run)}, {memory(run)}"
