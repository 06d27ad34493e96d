"""Whether the order of literals, or of formulas, changes the time."""

import random
import re
from functools import partial
from pathlib import Path
from typing import Callable, Sequence

from bench import Bench, MissingInput
from process import Command, measure, median_runs
from report import NOT_MEASURED, Report, wall_time

Reorder = Callable[[list[str]], list[str]]

SHARE_OF_LIMIT = 1 / 6
# Enough for the benchmark's own formulas, whose conditions are conjunctions.
CONDITION = re.compile(r"(?<=\bif ).*?(?=\s+add\b|:)", re.DOTALL)


def backwards(items: list[str]) -> list[str]:
    return items[::-1]


def shuffled(items: list[str]) -> list[str]:
    return random.Random(" ".join(items)).sample(items, len(items))


def reorder_literals(text: str, reorder: Reorder) -> str:
    return CONDITION.sub(
        lambda match: " & ".join(reorder(re.split(r"\s*&\s*", match[0]))),
        text)


def reorder_formulas(text: str, reorder: Reorder) -> str:
    statements = [part.strip() + ";" for part in text.split(";")[:-1]]
    factors = [part for part in statements if part.startswith("factor")]
    others = [part for part in statements if part not in factors]
    return "\n".join(others + reorder(factors))


VARIANTS: dict[str, Callable[[str], str]] = {
    "As written": lambda text: text,
    "Literals reversed": lambda text: reorder_literals(text, backwards),
    "Literals shuffled": lambda text: reorder_literals(text, shuffled),
    "Formulas reversed": lambda text: reorder_formulas(text, backwards),
}


def time_variants(bench: Bench, report: Report, label: str,
                  formulas: Sequence[Path], options: Command) -> list[str]:
    text = "\n".join(path.read_text("utf-8") for path in formulas)
    text = re.sub(r"//.*", "", text)
    jobs = []
    for index, rewrite in enumerate(VARIANTS.values()):
        path = bench.folder / f"reordered-{index}.pml"
        path.write_text(rewrite(text), "utf-8")
        command: Command = [bench.kumiko.program, "infer", path, *options]
        jobs.append(partial(measure, command, bench.limit * SHARE_OF_LIMIT))
    runs = median_runs(jobs)
    for name, run in zip(VARIANTS, runs):
        report.record(f"{label}, {name.lower()}", run)
    seconds = [run.seconds for run in runs]
    spread = f"{max(seconds) / min(seconds) - 1:.0%}"
    finished = all(run.finished for run in runs)
    return [label, *map(wall_time, runs), spread if finished else NOT_MEASURED]


def run(bench: Bench) -> Report:
    report = Report()
    table = report.table("Workload", *VARIANTS, "Slowest over fastest")
    try:
        table.add(*time_variants(
            bench, report, "Reference workload", bench.reference_formulas(),
            [*bench.text_weights(), "--data", bench.all_worlds]))
    except MissingInput:
        table.add("Reference workload", *[NOT_MEASURED] * len(VARIANTS),
                  "skipped: no data")
    for case in bench.generated:
        if case.size == 1:
            files = case.files
            table.add(*time_variants(
                bench, report, case.workload.title, [files.formulas],
                ["--weights", files.weights, "--data", files.data]))
    return report
