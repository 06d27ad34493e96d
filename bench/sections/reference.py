"""The reference workload, beside thebeast and a program written for it."""

import subprocess
from pathlib import Path

from atoms import copy_first_worlds, split_worlds
from bench import Bench
from process import Command, Run, measure
from report import Report, Speedup, memory, wall_time

EPOCHS = 3
PIPED_WORLDS = (100_000, 1_000_000)


class Measurements:
    """Runs each job once, and keeps a line of the table for it."""

    def __init__(self, bench: Bench, report: Report) -> None:
        self.bench = bench
        self.report = report
        self.table = report.table("Run", "Time", "Peak memory", "Check")
        self.training_data = bench.reference_worlds("train")
        self.answers = bench.folder / "answers.atoms"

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
        score = bench.kumiko.f_score(test, self.answers, "role")
        self.add(f"train {name}", label, run, f"test F {score:.1f}")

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
        self.add("one world", "One world", run)

    def pipe(self, wanted: int) -> None:
        """Streams whole copies of the worlds."""
        data = self.bench.all_worlds
        in_one_copy = len(split_worlds(data))
        copies = -(-round(wanted * self.bench.share) // in_one_copy)
        infer: Command = [
            self.bench.kumiko.program, "infer", self.model("global"),
            "--data", "-", "--format", "atoms"]
        with subprocess.Popen(["cat", *[str(data)] * copies],
                              stdout=subprocess.PIPE) as source:
            run = measure(infer, stdin=source.stdout)
        self.add(f"pipe {wanted}",
                 f"{copies * in_one_copy:,} worlds through a pipe", run)

    def oracle(self) -> None:
        run = self.bench.oracle.limit(self.bench.reference("global.weights"),
                                      self.bench.all_worlds)
        self.add("oracle", "The oracle, one thread", run)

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
        runs = self.report.runs
        for job, theirs, ours in (
                ("inference", "thebeast infer", "infer global 2"),
                ("training", "thebeast train", "train global")):
            self.report.speedups.append(Speedup(
                f"Reference workload, {job}",
                runs[theirs].seconds / runs[ours].seconds))


def run(bench: Bench) -> Report:
    report = Report()
    jobs = Measurements(bench, report)
    jobs.train("global", "Training")
    jobs.train("sharing", "Training with `sharing.pml`", "sharing.pml")
    jobs.infer("global", "Inference", threads=2)
    jobs.infer("global", "Inference, one thread", threads=1)
    jobs.infer("sharing", "Inference with `sharing.pml`", threads=2)
    jobs.one_world()
    for count in PIPED_WORLDS:
        jobs.pipe(count)
    jobs.oracle()
    jobs.thebeast()
    return report
