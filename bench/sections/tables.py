"""Reading a million rows in each form that plain data may have."""

import json
import random
from pathlib import Path

from bench import Bench
from report import Report, memory, times, wall_time

ROWS = 1_000_000
# It has next to nothing to solve, so that reading takes the time.
MODEL = """
predicate word: Int x Word;  predicate on: Int;  hidden: on;
columns: word;
factor: if word(i,"w0") add [on(i)] * 1;
"""


def write_forms(folder: Path, worlds: list[list[str]]) -> dict[str, Path]:
    texts = {
        "d.atoms": "".join(
            f">> s{number}\n>word\n"
            + "".join(f"{i} {word}\n" for i, word in enumerate(words))
            for number, words in enumerate(worlds)),
        "word.csv": "world,token,word\n" + "".join(
            f"s{number},{i},{word}\n" for number, words in enumerate(worlds)
            for i, word in enumerate(words)),
        "d.jsonl": "".join(
            json.dumps({"id": f"s{number}", "word": words}) + "\n"
            for number, words in enumerate(worlds)),
        "d.columns": "".join(
            f"# id = s{number}\n" + "\n".join(words) + "\n\n"
            for number, words in enumerate(worlds)),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    return {Path(name).suffix: folder / name for name in texts}


def run(bench: Bench) -> Report:
    report = Report()
    table = report.table("Worlds", "Form", "Time", "Against `.atoms`",
                         "Peak memory")
    model = bench.folder / "tables.pml"
    model.write_text(MODEL, "utf-8")
    rows = round(ROWS * bench.share)
    dice = random.Random(1)
    words = [f"w{dice.randrange(20_000)}" for _ in range(rows)]
    for size in (20, rows):
        worlds = [words[at:at + size] for at in range(0, rows, size)]
        base = 0.0
        for form, path in write_forms(bench.folder, worlds).items():
            run = report.record(f"{len(worlds)} {form}", bench.kumiko.time(
                "infer", model, "--data", path, "--to", "text"))
            base = base or run.seconds
            table.add(f"{len(worlds):,}", f"`{form}`", wall_time(run),
                      times(run.seconds / base), memory(run))
    return report
