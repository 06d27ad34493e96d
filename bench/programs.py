"""The programs that are timed: kumiko, its peers and the oracle."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from process import Command, Failure, Run, measure, median_run, output_of


class Kumiko:
    def __init__(self, program: Path) -> None:
        self.program = program

    def time(self, *arguments: str | Path, limit: float | None = None) -> Run:
        return median_run(lambda: measure([self.program, *arguments], limit))

    def output(self, *arguments: str | Path) -> str:
        return output_of([self.program, *arguments])

    def f_score(self, gold: Path, system: Path, predicate: str) -> float:
        scores = json.loads(
            self.output("eval", "--gold", gold, "--system", system, "--json"))
        rows = scores["tables"][0]["rows"]
        return next(float(row["F"]) for row in rows
                    if predicate in row.values())


@dataclass(frozen=True)
class Samplers:
    pracmln: Path | None  # A Python that has it.
    alchemy: Path | None  # Its program `infer`.


class Thebeast:
    """Runs scripts through a launcher that takes the script's path."""

    # Without these it solves only the linear relaxation, and gives up on a
    # world after 100 rounds even if its answer still has a cycle.
    EXACT = ("set solver.model.initIntegers = true;",
             "set learner.solver.model.initIntegers = true;",
             "set solver.maxIterations = 100000;")

    def __init__(self, launcher: Path, folder: Path) -> None:
        self.launcher = launcher
        self.folder = folder

    def infer(self, formulas: Sequence[Path], global_atoms: Path | None,
              weights: Path, data: Path, answers: Path,
              limit: float | None = None) -> Run:
        steps = [f'load weights from "{weights}";',
                 f'load corpus from "{data}";', f'test to "{answers}";']
        return self.run(formulas, global_atoms, steps, "Processed:", limit)

    def train(self, formulas: Sequence[Path], global_atoms: Path, data: Path,
              epochs: int) -> Run:
        steps = [f'load corpus from "{data}";', "collect;",
                 'save corpus to instances "thebeast.instances";',
                 f"learn for {epochs} epochs;",
                 'save weights to dump "thebeast.dump";']
        return self.run(formulas, global_atoms, steps, "weights saved.", None)

    def run(self, formulas: Sequence[Path], global_atoms: Path | None,
            steps: list[str], last_words: str, limit: float | None) -> Run:
        lines = [f'include "{path}";' for path in formulas]
        if global_atoms:
            lines.append(f'load global from "{global_atoms}";')
        script = self.folder / "thebeast-script.pml"
        script.write_text("\n".join([*lines, *self.EXACT, *steps]), "utf-8")
        log = self.folder / "thebeast.log"
        with log.open("wb") as file:
            run = measure([self.launcher, script], limit, stdout=file)
        # Its exit status is 0 whatever happens.
        text = log.read_text("utf-8", errors="replace")
        if run.finished and (last_words not in text or "Exception" in text):
            raise Failure(f"thebeast did not finish:\n{text[-600:]}")
        return run


class Oracle:
    """The reference workload written out by hand, with no formulas."""

    def __init__(self, source: Path, program: Path) -> None:
        self.program = program
        build: Command = ["g++", "-std=c++20", "-O2", source, "-o", program,
                          "-lglpk"]
        output_of(build)

    def limit(self, weights: Path, data: Path) -> Run:
        return median_run(
            lambda: measure([self.program, "limit", weights, data]))

    def count_wrong(self, weights: Path, data: Path, answers: Path) -> int:
        """Answers that break a hard formula or fall short of the optimum."""
        verdict = output_of([self.program, "judge", weights, data, answers],
                            accepted=(0, 1))
        counts = re.search(r"(\d+) break .* (\d+) short", verdict)
        if not counts:
            raise Failure(f"oracle judge: {verdict}")
        return sum(map(int, counts.groups()))
