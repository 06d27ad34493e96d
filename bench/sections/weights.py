"""The cost of loading weights from text."""

from atoms import copy_first_worlds
from bench import Bench
from process import Run
from report import Report, memory, wall_time


def run(bench: Bench) -> Report:
    report = Report()
    table = report.table("One world", "Time", "Peak memory")

    def add(label: str, run: Run) -> None:
        report.record(label, run)
        table.add(label, wall_time(run), memory(run))

    formulas = bench.reference_formulas()
    weights = bench.reference("global.weights")
    global_atoms = bench.reference("global.atoms")
    data = copy_first_worlds(bench.all_worlds, bench.folder / "one.atoms", 1)
    no_weights = bench.folder / "empty.weights"
    no_weights.write_text(">w_arg_astem\n")
    for label, path in (("kumiko, no weights", no_weights),
                        ("kumiko, text weights", weights)):
        add(label, bench.kumiko.time("infer", *formulas, "--weights", path,
                                     "--global", global_atoms, "--data", data))
    add("`oracle limit`, text weights", bench.oracle.limit(weights, data))
    if bench.thebeast:
        add("thebeast, text weights", bench.thebeast.infer(
            formulas, global_atoms, weights, data,
            bench.folder / "answers.atoms"))
    return report
