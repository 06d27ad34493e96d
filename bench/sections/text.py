"""Plain Japanese text: the set-up, and the analysis beside GiNZA's parse."""

from pathlib import Path

import kwdlc
from bench import Bench
from process import Command, Run, measure, median_run
from report import Report, duration, memory, wall_time

REPEATS = 10
SENTENCE = "次郎は写真を撮って、母に見せた。\n"

# It prints the seconds of its work alone, as loading it takes several more.
GINZA = """
import sys, time, spacy
nlp = spacy.load("ja_ginza")
lines = open(sys.argv[1], encoding="utf-8").read().split("\\n")
start = time.process_time()
for document in nlp.pipe(filter(None, lines)):
    pass
print(time.process_time() - start)
"""


def count_lines(text: str) -> int:
    return sum(1 for line in text.split("\n") if line)


def run(bench: Bench) -> Report:
    report = Report()
    table = report.table("Run", "Sentences", "Time", "CPU time",
                         "Sentences a CPU second", "Peak memory")
    models, source = bench.folder / "models", bench.folder / "plain.txt"

    def add(label: str, sentences: int, run: Run,
            seconds: float | None = None) -> None:
        report.record(label, run)
        rate = sentences / (seconds or run.cpu_seconds)
        table.add(label, f"{sentences:,}", wall_time(run),
                  duration(run.cpu_seconds),
                  f"{rate:,.0f}" if sentences > 1 else "", memory(run))

    def analyse(label: str, text: str, *options: str) -> None:
        source.write_text(text, "utf-8")
        command: Command = [bench.kumiko.program, "analyse", source, "--model",
                            models, *options]
        add(label, count_lines(text), median_run(lambda: measure(command)))

    corpora: list[Path] = [bench.external(f"corpora/{name}")
                           for name in ("kwdlc", "wac")]
    setup = report.record("setup", measure(
        [bench.kumiko.program, "setup", "japanese", "-o", models,
         "--corpus", *corpora]))
    table.add("`setup japanese`, from local copies", "", wall_time(setup),
              duration(setup.cpu_seconds), "", memory(setup))
    test = "".join(map(kwdlc.plain_text, kwdlc.documents(bench, "test")))
    analyse("`analyse`, start to exit", SENTENCE)
    analyse("`analyse`", test * REPEATS)
    analyse("`analyse --parse-only`", test * REPEATS, "--parse-only")
    if bench.ginza:
        source.write_text(test, "utf-8")
        with open(bench.folder / "seconds", "w+b") as seconds:
            parsed = measure([bench.ginza, "-c", GINZA, source],
                             stdout=seconds)
            seconds.seek(0)
            add("GiNZA, which only parses; the rate leaves out its start",
                count_lines(test), parsed, float(seconds.read()))
    return report
