"""The likelihood on public tasks: its results on test splits, and its time."""

import importlib.util
import json
import statistics
from pathlib import Path
from typing import Any

import chain
import kwdlc
import tasks
from atoms import World
from bench import Bench, MissingInput
from process import measure
from report import Report, duration

BINS = 10


def cpu_seconds(bench: Bench, *arguments: str | Path) -> float:
    return measure([bench.kumiko.program, *arguments,
                    "--threads", "1"]).cpu_seconds


def written(bench: Bench, name: str, worlds: list[World]) -> Path:
    return tasks.write(bench.folder / f"{name}.atoms", worlds)


def calibration(answer: Any, gold: dict[int, str]) -> str:
    """How sure the likeliest topics are, against how often they are right."""
    best: dict[int, tuple[float, bool]] = {}
    for paper, topic, probability in answer["marginals"]["topic"]:
        if paper in gold and probability > best.get(paper, (0, False))[0]:
            best[paper] = probability, topic == gold[paper]
    excess = [0.0] * BINS
    for probability, is_right in best.values():
        excess[min(int(probability * BINS), BINS - 1)] += (
            probability - is_right)
    mean = statistics.mean(probability for probability, _ in best.values())
    error = sum(abs(each) for each in excess) / len(best)
    return (f"the likeliest topic's mean probability {mean:.2f}, "
            f"calibration error {error:.2f}")


def cora(bench: Bench, labelled: set[str]) -> list[str]:
    folder = bench.external("tasks/cora")
    model, out = bench.folder / "cora.kumiko", bench.folder / "cora.jsonl"
    train = tasks.cora(folder, set(), labelled)
    dev: list[str | Path] = []
    if "dev" not in labelled:
        dev = ["--dev",
               written(bench, "dev", [tasks.cora(folder, labelled, {"dev"})])]
    training = cpu_seconds(bench, "train", folder / "model.pml", "--data",
                           written(bench, "train", [train]), *dev, "-o", model)
    test = tasks.cora(folder, labelled, {"test"})
    infer: list[str | Path] = ["infer", model, "-o", out,
                               "--data", written(bench, "test", [test])]
    best = cpu_seconds(bench, *infer)
    summed = cpu_seconds(bench, *infer, "--marginals")
    answer = json.loads(out.read_text("utf-8"))
    right = set(map(tuple, answer["atoms"]["topic"])) & set(test["known"])
    gold = {paper: topic for paper, topic in test["known"]}
    return [f"Cora, {len(train['known']):,} labels",
            "`--dev`" if dev else "Defaults", duration(training),
            f"{duration(best)}; {duration(summed)} with `--marginals`",
            f"Accuracy {100 * len(right) / len(gold):.1f}; "
            + calibration(answer, gold)]


def train_and_test(bench: Bench, arguments: list[str | Path],
                   test: list[World], predicate: str) -> list[str]:
    """The two times, and the predicate's F."""
    model, out = bench.folder / "task.kumiko", bench.folder / "out.atoms"
    gold = written(bench, "test", test)
    seconds = [cpu_seconds(bench, "train", *arguments, "--learner", "lbfgs",
                           "-o", model),
               cpu_seconds(bench, "infer", model, "--data", gold, "-o", out)]
    return [*map(duration, seconds),
            f"{bench.kumiko.f_score(gold, out, predicate):.1f}"]


def conll04(bench: Bench) -> list[str]:
    folder = bench.external("tasks/conll04")
    train, dev = (written(bench, split, tasks.conll04(folder, split))
                  for split in ("train", "dev"))
    *seconds, score = train_and_test(
        bench, [folder / "given.pml", folder / "types.pml", "--data", train,
                "--dev", dev], tasks.conll04(folder, "test"), "rel")
    return ["CoNLL04, spans given, with constraints on types",
            "`--learner lbfgs --dev`", *seconds, f"Relation F {score}"]


def citations(bench: Bench) -> list[str]:
    folder = bench.external("tasks/citations")
    worlds = list(map(tasks.citation_world, tasks.citations(folder)))
    *seconds, score = train_and_test(
        bench, [folder / "chain.pml", folder / "penalties.pml", "--l2", "0.1",
                "--data", written(bench, "train", worlds[:20]),
                "--unlabelled", written(bench, "unlabelled", worlds[20:200])],
        worlds[400:], "field")
    return ["Citations, 20 labelled and 180 unlabelled, with penalties",
            "`--learner lbfgs --l2 0.1`", *seconds, f"Accuracy {score}"]


def gradient(bench: Bench) -> list[str]:
    """The difference that 60 more passes make."""
    data = bench.folder / "train.knp"
    data.write_text("".join(kwdlc.documents(bench, "train")), "utf-8")
    few, many = (
        cpu_seconds(bench, "train", "case-frame", "--data", data, "--given",
                    "isPred,coref", "--max-rounds", "1", "--tolerance",
                    "1e-14", "--max-passes", passes,
                    "-o", bench.folder / "frames.kumiko")
        for passes in ("1", "61"))
    return ["`case-frame` on KWDLC", "`--given isPred,coref`",
            f"{duration((many - few) / 60)} a gradient", "", ""]


def run(bench: Bench) -> Report:
    report = Report()
    table = report.table("Data", "Options", "Training", "Inference", "Result")
    table.add(*cora(bench, {"train", "dev", "rest"}))
    table.add(*cora(bench, {"train"}))
    for row in [gradient] if bench.quick else [conll04, citations, gradient]:
        table.add(*row(bench))
    return report


def run_chain(bench: Bench) -> Report:
    if importlib.util.find_spec("pycrfsuite") is None:
        raise MissingInput("python-crfsuite is not installed")
    found = tasks.citations(bench.external("tasks/citations"))
    train = tasks.write_for_crfsuite(bench.folder / "train.txt", found[:300])
    dev = tasks.write_for_crfsuite(bench.folder / "dev.txt", found[300:400])
    report = Report()
    table = report.table(*chain.TITLES)
    for row in chain.compare(bench.kumiko.program, train, dev, bench.folder):
        table.add(*row)
    return report
