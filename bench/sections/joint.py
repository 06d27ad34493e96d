"""The joint model on KWDLC, and on test documents joined into long ones."""

import re
from pathlib import Path

from bench import Bench
from report import Report, memory, wall_time

LENGTHS = (30, 300)


def split_text(bench: Bench, split: str) -> str:
    corpus = bench.external("corpora/kwdlc")
    ids = (corpus / f"id/split_for_pas/{split}.id").read_text().split()
    files = {file.stem: file for file in (corpus / "knp").rglob("*.knp")}
    kept = ids[:round(len(ids) * bench.share)]
    return "".join(files[name].read_text("utf-8") for name in kept)


def joined(text: str, length: int) -> str:
    """The same sentences, unlabelled, in documents of the given length."""
    sentences = re.sub("<rel [^>]*>", "", text).split("EOS\n")[:-1]
    return "".join(
        re.sub(r"S-ID:\S+", f"S-ID:w201106-{i // length:010}-{i % length}",
               sentence, count=1) + "EOS\n"
        for i, sentence in enumerate(sentences))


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
    add("Train `joint`", split_text(bench, "train"),
        "train", "joint", "-o", model)
    test = split_text(bench, "test")
    add("Infer on the test split, KNP to KNP", test, *infer)
    for length in LENGTHS:
        add(f"The same, joined into documents of {length} sentences",
            joined(test, length), *infer)
    return report
