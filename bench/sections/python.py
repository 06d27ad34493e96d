"""The Python module, beside hand-built 0/1 programs and the command."""

import statistics
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from atoms import copy_first_worlds, split_worlds
from bench import Bench, MissingInput
from report import Report, rounded, times

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "python"
SENTENCES = 256
BATCH = 32


def seconds_of(job: Callable[[], object], runs: int = 5) -> float:
    def once() -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def time_decoding(bench: Bench, report: Report) -> None:
    import by_hand
    import constrained_decoding as example
    import numpy as np

    decoder = example.load_decoder()
    tags = decoder.types["Tag"]
    scores, _ = example.simulate_tagger(tags, BATCH if bench.quick
                                        else SENTENCES)
    best = np.nansum(scores * decoder.decode("tag", {"score": scores}), (1, 2))
    ours = seconds_of(lambda: [
        decoder.decode("tag", {"score": scores[i:i + BATCH]}, threads=1)
        for i in range(0, len(scores), BATCH)])
    table = report.table("Decoder", "µs a sentence", "kumiko is faster by")
    table.add(f"kumiko, batches of {BATCH}", rounded(1e6 * ours / len(scores)),
              "")
    sentences = [each[~np.isnan(each[:, 0])] for each in scores]
    for label, solve in (("PuLP with CBC", by_hand.with_pulp),
                         ("SciPy with HiGHS", by_hand.with_scipy)):
        found: list[float] = []
        theirs = seconds_of(
            lambda: found.extend(solve(each, tags) for each in sentences), 1)
        table.add(label, rounded(1e6 * theirs / len(scores)),
                  times(theirs / ours))
        if not np.allclose(found, best, rtol=0, atol=1e-5):
            report.faults.append(f"{label} and kumiko differ in score")


def as_tuples(world: str) -> dict[str, list[tuple[Any, ...]]]:
    tables: dict[str, list[tuple[Any, ...]]] = {}
    for table in world.split("\n>")[1:]:
        name, *rows = table.splitlines()
        tables[name] = [
            tuple(int(field) if field.lstrip("-").isdigit()
                  else field.strip('"') for field in row.split())
            for row in rows if row]
    return tables


def time_worlds(bench: Bench, report: Report) -> None:
    import kumiko

    formulas, data = bench.reference_formulas(), bench.all_worlds
    worlds = [as_tuples(world) for world in split_worlds(data)]
    model = kumiko.Model(*formulas, global_=bench.reference("global.atoms"),
                         weights=bench.reference("global.weights"))
    whole, start_up = (
        bench.kumiko.time("infer", *formulas, *bench.text_weights(),
                          "--threads", "1", "--data", path).seconds
        for path in (data, copy_first_worlds(data, bench.folder / "1.atoms",
                                             1)))
    command = whole - start_up
    table = report.table("Inference", "µs a world", "Of the command's time")
    for label, seconds in (
            ("`kumiko infer`", command),
            ("`Model.infer`, from a file",
             seconds_of(lambda: model.infer(data, threads=1))),
            ("`Model.infer`, from tuples",
             seconds_of(lambda: model.infer(worlds, threads=1)))):
        table.add(label, rounded(1e6 * seconds / len(worlds)),
                  times(seconds / command))
    if model.infer(worlds) != model.infer(data):
        report.faults.append("tuples and their file get different answers")


def run(bench: Bench) -> Report:
    sys.path[:0] = [str(bench.kumiko.program.parent / "python"), str(EXAMPLES)]
    if not find_spec("kumiko"):
        raise MissingInput("this build has no Python module")
    report = Report()
    time_decoding(bench, report)
    try:
        time_worlds(bench, report)
    except MissingInput as missing:
        print(f"Skipped part of python: {missing}", file=sys.stderr)
    return report
