"""The path from KNP files to KNP files, on all of KWDLC."""

from pathlib import Path

from bench import Bench
from report import Report, memory, wall_time

# As little as a model can be, so that reading and writing are what is left.
BARE_MODEL = """
type Role: "ガ";
predicate role: Int x Int x Role;
hidden: role;
factor: for Int p, Role r if isPred(p) add [role(p,p,r)] * -1.0;
"""


def join_corpus(bench: Bench, path: Path) -> int:
    """Puts the corpus into one file, and counts its sentences."""
    files = sorted(bench.external("corpora/kwdlc/knp").rglob("*.knp"))
    kept = files[:round(len(files) * bench.share)]
    text = b"".join(file.read_bytes() for file in kept)
    path.write_bytes(text)
    return text.splitlines().count(b"EOS")


def run(bench: Bench) -> Report:
    report = Report()
    corpus = bench.folder / "corpus.knp"
    sentences = join_corpus(bench, corpus)
    table = report.table(f"Run on {sentences:,} sentences", "Time",
                         "Sentences a second", "Peak memory")

    def add(label: str, *arguments: str | Path) -> None:
        run = report.record(
            label, bench.kumiko.time(*arguments, "--data", corpus))
        table.add(label, wall_time(run), f"{sentences / run.seconds:,.0f}",
                  memory(run))

    bare = bench.folder / "bare.pml"
    bare.write_text(BARE_MODEL, "utf-8")
    model = bench.folder / "pas-global.kumiko"
    output = bench.folder / "analysed.knp"
    add("Read KNP, for a model of one formula (`check`)", "check", bare)
    add("Read and write KNP, with a model of one formula",
        "infer", bare, "-o", output)
    add("Read KNP and print every fact (`atoms`)", "atoms")
    add("Train `pas-global`, 1 epoch",
        "train", "pas-global", "--epochs", "1", "-o", model)
    add("Infer with `pas-global`, KNP to KNP", "infer", model, "-o", output)
    return report
