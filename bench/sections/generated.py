"""The generated workloads, on each of kumiko's routes and on thebeast."""

import math
from pathlib import Path

from atoms import copy_first_worlds, read_weights, read_worlds
from bench import Bench, Generated
from process import Command, Failure, Run, measure
from report import NOT_MEASURED, Report, Speedup, time_and_memory, wall_time
from workloads.workload import INFEASIBLE

ROUTES = ("--solver glpk", "--inference ground-all")
COLUMNS = ("kumiko", *ROUTES, "thebeast")
SCORE_TOLERANCE = 1e-4
# A route that takes this many times its share of the limit on the first
# tenth of the worlds is not run on the rest.
PATIENCE = 1.5


class Contest:
    """One workload at one size, solved every way."""

    def __init__(self, bench: Bench, case: Generated, report: Report) -> None:
        self.bench = bench
        self.case = case
        self.report = report
        self.label = f"{case.workload.title}, size {case.size}"
        self.worlds = read_worlds(case.files.data)
        self.weights = read_weights(case.files.weights)
        self.answers = bench.folder / "answers.atoms"
        self.runs: dict[str, Run] = {}
        self.cells = dict.fromkeys(COLUMNS, NOT_MEASURED)
        self.scores = {"planted": self.score(case.files.data)}

    def score(self, path: Path) -> list[float]:
        workload = self.case.workload
        answers = read_worlds(path, only=workload.hidden)
        if len(answers) != len(self.worlds):
            raise Failure(f"{len(answers)} answers, {len(self.worlds)} worlds")
        return [workload.score(world, answer[workload.hidden], self.weights)
                for world, answer in zip(self.worlds, answers)]

    def arguments(self, column: str, data: Path) -> Command:
        files = self.case.files
        options = column.split() if column in ROUTES else []
        return ["infer", files.formulas, "--weights", files.weights,
                "--data", data, "-o", self.answers, *options]

    def is_hopeless(self, route: str) -> bool:
        count = math.ceil(len(self.worlds) / 10)
        sample = copy_first_worlds(self.case.files.data,
                                   self.bench.folder / "sample.atoms", count)
        limit = PATIENCE * self.bench.limit * count / len(self.worlds)
        command = [self.bench.kumiko.program, *self.arguments(route, sample)]
        return not measure(command, limit).finished

    def time(self, column: str) -> Run:
        bench, files = self.bench, self.case.files
        if column == "thebeast" and bench.thebeast:
            return bench.thebeast.infer([files.formulas], None, files.weights,
                                        files.data, self.answers, bench.limit)
        return bench.kumiko.time(*self.arguments(column, files.data),
                                 limit=bench.limit)

    def enter(self, column: str) -> None:
        if column in ROUTES and self.is_hopeless(column):
            self.cells[column] = f"> {self.bench.limit} s †"
            return
        run = self.report.record(f"{self.label}, {column}", self.time(column))
        self.runs[column] = run
        self.cells[column] = wall_time(run)
        if run.finished:
            self.cells[column] = time_and_memory(run)
            self.scores[column] = self.score(self.answers)

    def fault(self, column: str, detail: str) -> None:
        self.report.faults.append(f"{self.label}, {column}: {detail}")

    def compare_scores(self) -> None:
        best = [max(scores) for scores in zip(*self.scores.values())]
        del self.scores["planted"]
        for column, scores in self.scores.items():
            worse = sum(score < top - SCORE_TOLERANCE
                        for score, top in zip(scores, best))
            if worse:
                self.cells[column] += f", **{worse} worse**"
            # thebeast misses an optimum now and then; the table says so.
            if worse and column != "thebeast":
                broken = scores.count(INFEASIBLE)
                self.fault(column, f"{worse} answers are worse than another's"
                                   f", and {broken} of them are infeasible")

    def speedup(self) -> str:
        ours, theirs = self.runs.get("kumiko"), self.runs.get("thebeast")
        if not (ours and theirs and ours.finished):
            return NOT_MEASURED
        speedup = Speedup(self.label, theirs.seconds / ours.seconds,
                          is_lower_bound=not theirs.finished)
        self.report.speedups.append(speedup)
        return str(speedup)

    def row(self) -> list[str]:
        for column in COLUMNS if self.bench.thebeast else COLUMNS[:-1]:
            try:
                self.enter(column)
            except Failure as failure:
                self.cells[column] = "**failed**"
                self.fault(column, str(failure))
        self.compare_scores()
        return [self.label, f"{len(self.worlds):,}", *self.cells.values(),
                self.speedup()]


def run(bench: Bench) -> Report:
    report = Report()
    table = report.table("Workload", "Worlds", "kumiko",
                         *(f"`{route}`" for route in ROUTES), "thebeast",
                         "Speed-up")
    for case in bench.generated:
        table.add(*Contest(bench, case, report).row())
    return report
