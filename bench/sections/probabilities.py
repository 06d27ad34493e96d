"""How close sampled probabilities come, and what they cost."""

import random
from pathlib import Path

import dense
import kwdlc
import peer_marginals
from bench import Bench, MissingInput
from dense_worlds import WORLDS
from report import NOT_MEASURED, Report, duration, times

from .alchemy import tuffy_sample

SEED = 21  # The sampler was tuned on others.
PEOPLE = (3, 30, 50)
PEER_SECONDS = 20


def run(bench: Bench) -> Report:
    report = Report()
    outcomes = [
        dense.run(bench.kumiko.program, make(random.Random(SEED)), SEED)
        for make in list(WORLDS.values())[:1 if bench.quick else None]]
    report.table("Dense worlds", "Largest miss", "Longest time").add(
        str(len(outcomes)),
        f"{max(each.largest_miss for each in outcomes):.3f}",
        duration(max(each.cpu_seconds for each in outcomes)))

    table = report.table("CPU time", "Best answer", "With `--marginals`",
                         "Ratio")

    def add(label: str, output: str, *arguments: str | Path) -> None:
        def seconds(*more: str) -> float:
            return report.record(" ".join([label, *more]), bench.kumiko.time(
                "infer", *arguments, *more, "--threads", "1",
                "-o", bench.folder / output)).cpu_seconds

        best, summed = seconds(), seconds("--marginals")
        table.add(label, duration(best), duration(summed),
                  times(summed / max(best, 0.01)))

    train, test = (bench.folder / f"{name}.knp" for name in ("train", "test"))
    for path in train, test:
        path.write_text("".join(kwdlc.documents(bench, path.stem)), "utf-8")
    for name in "joint", "pas-global":
        model = bench.folder / f"{name}.kumiko"
        bench.kumiko.output("train", name, "--data", train, "-o", model)
        add(f"`{name}` on KWDLC's test split", "out.knp", model,
            "--data", test)
    if not bench.quick:
        add("LP", "out.db", *tuffy_sample(bench, "lp"))
    return report


def run_peers(bench: Bench) -> Report:
    if not bench.samplers.alchemy and not bench.samplers.pracmln:
        raise MissingInput("neither --alchemy nor --pracmln was given")
    cases = {f"Friends and Smokers, {size} people":
             peer_marginals.smokers(size) for size in PEOPLE}
    cases["LP"] = peer_marginals.link_prediction(bench.external("alchemy/lp"))
    report = Report()
    table = report.table("CPU time", "kumiko", "pracmln", "Alchemy")
    for name, case in cases.items():
        cells = peer_marginals.compare(
            case, bench.folder, bench.kumiko.program, bench.samplers,
            5 if bench.quick else PEER_SECONDS)
        table.add(name, *(cell or NOT_MEASURED for cell in cells))
    return report
