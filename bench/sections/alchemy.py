"""Single large worlds in .mln and .db files, and the time to read them."""

import itertools
import random
import re
import subprocess
from pathlib import Path

from bench import Bench
from process import Command, failure
from report import Report, memory, wall_time

RESOLUTION = """
*Has(citation, word)
Same(citation, citation)
-2.5 Same(a, b)
1 Has(a, w), Has(b, w) => Same(a, b)
Same(a, b) => Same(b, a).
1.5 Same(a, b), Same(b, c) => Same(a, c)
"""


def write_resolution(folder: Path, citations: int) -> list[str | Path]:
    """Four citations a paper, each with most of its words and a stray one."""
    dice = random.Random(1)
    words = citations * 2
    lines = []
    for citation in range(citations):
        own = [citation // 4 * 8 + i for i in dice.sample(range(8), 6)]
        for word in (*own, dice.randrange(words)):
            lines.append(f"Has(C{citation}, W{word})\n")
    return write(folder / "resolution", RESOLUTION, "".join(lines), "Same")


def write_topics(folder: Path, pages: int) -> list[str | Path]:
    """A learned text classifier: a formula for each word and topic."""
    dice = random.Random(1)
    words = range(pages * 2)
    model = "Has(page, word)\nTopic(page, topic!)\n" + "".join(
        f"{dice.gauss(0, 1):.6f} Has(p, W{word}) => Topic(p, T{topic})\n"
        for word, topic in itertools.product(words, range(5)))
    evidence = "".join(f"Has(P{page}, W{word})\n" for page in range(pages)
                       for word in dice.sample(words, 100))
    return write(folder / "topics", model, evidence, "Topic")


def write(stem: Path, model: str, evidence: str,
          query: str) -> list[str | Path]:
    stem.with_suffix(".mln").write_text(model, "utf-8")
    stem.with_suffix(".db").write_text(evidence, "utf-8")
    return [stem.with_suffix(".mln"), "--data", stem.with_suffix(".db"),
            "--query", query]


def tuffy_sample(bench: Bench, name: str) -> list[str | Path]:
    folder = bench.external(f"alchemy/{name}")
    return [folder / "prog.mln", "--data", folder / "evidence.db",
            "--query", folder / "query.db"]


def verdict(bench: Bench, arguments: list[str | Path]) -> tuple[str, ...]:
    """The cost, the bound and the status."""
    command: Command = [bench.kumiko.program, "infer", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    found = re.search(r"cost (.*), bound (.*), status (.*)", done.stderr)
    if not found:
        raise failure(command, done.returncode, done.stderr)
    return found.groups()


def run(bench: Bench) -> Report:
    report = Report()
    table = report.table("World", "Time", "Peak memory", "Cost", "Bound",
                         "Status")
    citations = round(1000 * bench.share)
    pages = round(10_000 * bench.share)
    worlds = {
        "RC": tuffy_sample(bench, "rc"),
        "LP, `--time-limit 1.5`":
            [*tuffy_sample(bench, "lp"), "--time-limit", "1.5"],
        f"Resolution, {citations:,} citations":
            write_resolution(bench.folder, citations),
        f"Topics, {pages * 10:,} formulas and {pages * 100:,} facts":
            write_topics(bench.folder, pages),
    }
    for label, arguments in worlds.items():
        timed = report.record(label, bench.kumiko.time("infer", *arguments))
        table.add(label, wall_time(timed), memory(timed),
                  *verdict(bench, arguments))
    return report
