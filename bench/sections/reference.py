"""The reference workload, against the project's speed targets."""

import subprocess
from pathlib import Path

from atoms import copy_first_worlds, split_worlds
from bench import Bench
from process import Command, Run, measure
from report import (NOT_MEASURED, Report, Speedup, duration, memory, times,
                    wall_time)

EPOCHS = 3
PIPED_WORLDS = (100_000, 1_000_000)
# "Flat" and "linear" allow this much between the two lengths of the pipe.
PIPE_SLACK = 1.2


class Measurements:
    """Runs each job once, and keeps a line of the table for it."""

    def __init__(self, bench: Bench, report: Report) -> None:
        self.bench = bench
        self.report = report
        self.table = report.table("Run", "Time", "Peak memory", "Check")
        self.training_data = bench.reference_worlds("train")
        self.answers = bench.folder / "answers.atoms"
        self.role_f: dict[str, float] = {}

    def add(self, key: str, label: str, run: Run, check: str = "") -> None:
        self.report.record(key, run)
        self.table.add(label, wall_time(run), memory(run), check)

    def model(self, name: str) -> Path:
        return self.bench.folder / f"{name}.kumiko"

    def train(self, name: str, label: str, *more_formulas: str) -> None:
        bench, model = self.bench, self.model(name)
        run = bench.kumiko.time(
            "train", *bench.reference_formulas(*more_formulas),
            "--global", bench.reference("global.atoms"),
            "--data", self.training_data, "--epochs", str(EPOCHS), "-o", model)
        model.with_suffix(".weights").write_text(
            bench.kumiko.output("weights", model), "utf-8")
        test = bench.reference_worlds("test")
        bench.kumiko.output("infer", model, "--data", test, "-o", self.answers)
        self.role_f[name] = bench.kumiko.f_score(test, self.answers, "role")
        self.add(f"train {name}", label, run,
                 f"`role` F {self.role_f[name]:.1f} on test")

    def infer(self, name: str, label: str, threads: int) -> None:
        model = self.model(name)
        run = self.bench.kumiko.time(
            "infer", model, "--data", self.bench.all_worlds,
            "--threads", str(threads), "-o", self.answers)
        self.add(f"infer {name} {threads}", label, run,
                 self.judge(label, model.with_suffix(".weights")))

    def judge(self, label: str, weights: Path) -> str:
        wrong = self.bench.oracle.count_wrong(
            weights, self.bench.all_worlds, self.answers)
        if wrong:
            self.report.faults.append(f"{label}: {wrong} answers not optimal")
        return f"{wrong} not optimal" if wrong else "all optimal"

    def one_world(self) -> None:
        data = copy_first_worlds(self.bench.all_worlds,
                                 self.bench.folder / "one.atoms", 1)
        run = self.bench.kumiko.time(
            "infer", self.model("global"), "--data", data)
        self.add("one world", "kumiko, one world", run)

    def pipe(self, key: str, wanted: int) -> int:
        """Streams whole copies of the worlds, and says how many went by."""
        data = self.bench.all_worlds
        in_one_copy = len(split_worlds(data))
        copies = -(-round(wanted * self.bench.share) // in_one_copy)
        infer: Command = [
            self.bench.kumiko.program, "infer", self.model("global"),
            "--data", "-", "--format", "atoms"]
        with subprocess.Popen(["cat", *[str(data)] * copies],
                              stdout=subprocess.PIPE) as source:
            run = measure(infer, stdin=source.stdout)
        count = copies * in_one_copy
        self.add(key, f"kumiko, {count:,} worlds through a pipe", run)
        return count

    def oracle(self) -> None:
        run = self.bench.oracle.limit(self.bench.reference("global.weights"),
                                      self.bench.all_worlds)
        self.add("oracle", "`oracle limit`, inference, one thread", run)

    def thebeast(self) -> None:
        bench = self.bench
        if not bench.thebeast:
            return
        model = bench.reference_formulas(), bench.reference("global.atoms")
        weights = bench.reference("global.weights")
        run = bench.thebeast.infer(*model, weights, bench.all_worlds,
                                   self.answers)
        label = "thebeast, inference"
        self.add("thebeast infer", label, run, self.judge(label, weights))
        run = bench.thebeast.train(*model, self.training_data, EPOCHS)
        self.add("thebeast train", "thebeast, training", run)


class Targets:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.table = report.table("Measure", "Target", "Measured", "Met")

    def add(self, label: str, target: str, measured: str, met: bool) -> None:
        self.table.add(label, target, measured, "yes" if met else "**no**")

    def ratio(self, over: str, under: str, of: str = "seconds") -> float:
        runs = self.report.runs
        return float(getattr(runs[over], of) / getattr(runs[under], of))

    def at_least(self, label: str, target: float, factor: float) -> None:
        self.add(label, f"≥ {target}×", times(factor), factor >= target)

    def at_most(self, label: str, target: float, factor: float) -> None:
        self.add(label, f"≤ {target}×", times(factor), factor <= target)

    def against_thebeast(self) -> None:
        if "thebeast infer" not in self.report.runs:
            self.table.add("Against thebeast", *[NOT_MEASURED] * 3)
            return
        for job, target, factor in (
                ("inference", 200,
                 self.ratio("thebeast infer", "infer global 2")),
                ("training", 100,
                 self.ratio("thebeast train", "train global"))):
            self.at_least(f"Speed of {job} over thebeast's", target, factor)
            self.report.speedups.append(
                Speedup(f"Reference workload, {job}", factor, target))
        self.at_least(
            "thebeast's training memory over kumiko's", 10,
            self.ratio("thebeast train", "train global", "megabytes"))

    def on_its_own(self, role_f: float, pipe_growth: float) -> None:
        self.add("`role` F on test", "≥ 82.3", f"{role_f:.2f}", role_f >= 82.3)
        self.at_most("Time on one thread over `oracle limit`'s", 2,
                     self.ratio("infer global 1", "oracle"))
        self.at_least("Speed of two threads over one", 1.7,
                      self.ratio("infer global 1", "infer global 2"))
        self.at_most("Inference time with `sharing.pml` over without", 3,
                     self.ratio("infer sharing 2", "infer global 2"))
        self.at_most("Training time with `sharing.pml` over without", 3,
                     self.ratio("train sharing", "train global"))
        seconds = self.report.runs["one world"].seconds
        self.add("One world, start to exit", "≤ 20 ms", duration(seconds),
                 seconds <= 0.020)
        self.at_most("Time a world, long pipe over short", PIPE_SLACK,
                     self.ratio("long pipe", "short pipe") / pipe_growth)
        self.at_most("Memory, long pipe over short", PIPE_SLACK,
                     self.ratio("long pipe", "short pipe", "megabytes"))


def run(bench: Bench) -> Report:
    report = Report()
    targets = Targets(report)
    jobs = Measurements(bench, report)
    jobs.train("global", "kumiko, training")
    jobs.train("sharing", "kumiko, training with `sharing.pml`", "sharing.pml")
    jobs.infer("global", "kumiko, inference", threads=2)
    jobs.infer("global", "kumiko, inference, one thread", threads=1)
    jobs.infer("sharing", "kumiko, inference with `sharing.pml`", threads=2)
    jobs.one_world()
    short = jobs.pipe("short pipe", PIPED_WORLDS[0])
    long = jobs.pipe("long pipe", PIPED_WORLDS[1])
    jobs.oracle()
    jobs.thebeast()
    targets.against_thebeast()
    targets.on_its_own(jobs.role_f["global"], long / short)
    return report
