"""The joint model on KWDLC, and on test documents joined into long ones."""

import re
from pathlib import Path

import kwdlc
from bench import Bench
from report import Report, memory, wall_time

LENGTHS = (30, 300)


def joined(text: str, length: int) -> str:
    """The same sentences, unlabelled, in documents of the given length."""
    sentences = re.sub("<rel [^>]*>", "", text).split("EOS\n")[:-1]
    return "".join(kwdlc.joined([part + "EOS\n" for part in sentences],
                                length))


def run(bench: Bench) -> Report:
    report = Report()
    table = report.table("Run", "Sentences", "Time", "Sentences a second",
                         "Peak memory")

    def add(label: str, text: str, *arguments: str | Path) -> None:
        data = bench.folder / "joint.knp"
        data.write_text(text, "utf-8")
        sentences = text.count("EOS\n")
        run = report.record(label,
                            bench.kumiko.time(*arguments, "--data", data))
        table.add(label, f"{sentences:,}", wall_time(run),
                  f"{sentences / run.seconds:,.0f}", memory(run))

    model = bench.folder / "joint.kumiko"
    infer: list[str | Path] = ["infer", model, "-o", bench.folder / "out.knp"]
    add("Train `joint`", "".join(kwdlc.documents(bench, "train")),
        "train", "joint", "-o", model)
    test = "".join(kwdlc.documents(bench, "test"))
    add("Infer on the test split, KNP to KNP", test, *infer)
    for length in LENGTHS:
        add(f"The same, joined into documents of {length} sentences",
            joined(test, length), *infer)
    return report
