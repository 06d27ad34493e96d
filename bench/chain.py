"""Trains and runs one linear-chain tagger in kumiko and in CRFsuite.

The two files are in CRFsuite's format: a token to a line, with its label and
then its features, separated by tabs, and an empty line after each sequence.
Both programs run on one thread, with the same penalty and with the weights
that fire on gold labels. CRFsuite needs `pip install python-crfsuite`.
"""

import argparse
import itertools
import json
import resource
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, Iterator

from process import output_of
from report import duration

FORMULAS = """
type Tag: {tags};
predicate token: Int;
predicate feature: Int x Feature;
predicate tag: Int x Tag;
hidden: tag;
factor: if token(i): |t: tag(i,t)| == 1;
factor: if feature(i,f) add [tag(i,t)] * state(f,t);
factor: if token(i) & token(i+1) add [tag(i,s) & tag(i+1,t)] * transition(s,t);
training: learner = lbfgs, l2 = 1, collect = gold;
"""
RUNS = 3
COPIES = 100
TITLES = ["", "Accuracy", "Training", "Tagging", f"Tagging {COPIES} copies"]

Row = list[str]
Sequence = list[list[str]]


def read_sequences(path: Path) -> Iterator[Sequence]:
    with path.open(encoding="utf-8") as file:
        for is_blank, lines in itertools.groupby(file, str.isspace):
            if not is_blank:
                yield [line.rstrip("\n").split("\t") for line in lines]


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def write_atoms(sequences: list[Sequence], path: Path) -> None:
    lines = []
    for sequence in sequences:
        tokens = list(enumerate(sequence))
        lines += [">>", ">token", *(str(i) for i, _ in tokens), ">feature"]
        lines += [f"{i} {quoted(f)}" for i, row in tokens for f in row[1:]]
        lines += [">tag", *(f"{i} {quoted(row[0])}" for i, row in tokens)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def cpu_seconds(job: Callable[[], Any]) -> float:
    """The least of several runs, in this process and those that it starts."""
    def used() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    def once() -> float:
        start = used()
        job()
        return used() - start
    return min(once() for _ in range(RUNS))


def accuracy(tags: list[list[str]], gold: list[Sequence]) -> str:
    share = statistics.mean(
        tag == row[0] for own, sequence in zip(tags, gold, strict=True)
        for tag, row in zip(own, sequence, strict=True))
    return f"{100 * share:.1f}"


def repeated(path: Path, folder: Path) -> Path:
    """A file so long that starting and loading the model hardly count."""
    copies = folder / f"copies{path.suffix}"
    copies.write_text((path.read_text("utf-8") + "\n") * COPIES, "utf-8")
    return copies


def run_kumiko(program: Path, train: Path, test: Path, folder: Path) -> Row:
    def seconds(*words: str | Path) -> str:
        return duration(cpu_seconds(
            lambda: output_of([program, *words, "--threads", "1"])))

    sequences, gold = list(read_sequences(train)), list(read_sequences(test))
    labels = sorted({row[0] for one in sequences + gold for row in one})
    formulas, model = folder / "chain.pml", folder / "chain.kumiko"
    formulas.write_text(FORMULAS.format(tags=", ".join(map(quoted, labels))),
                        encoding="utf-8")
    short, found = folder / "test.atoms", folder / "found.jsonl"
    write_atoms(sequences, folder / "train.atoms")
    write_atoms(gold, short)
    training = seconds("train", formulas, "--data", folder / "train.atoms",
                       "-o", model)
    long = seconds("infer", model, "--data", repeated(short, folder),
                   "-o", found)
    tagging = seconds("infer", model, "--data", short, "-o", found)
    tags = [[tag for _, tag in sorted(json.loads(line)["atoms"]["tag"])]
            for line in found.read_text("utf-8").splitlines()]
    return ["kumiko, from start to exit", accuracy(tags, gold), training,
            tagging, long]


def run_crfsuite(train: Path, test: Path, folder: Path) -> list[Row]:
    import pycrfsuite
    model = str(folder / "chain.crfsuite")
    tagger = pycrfsuite.Tagger()

    def learn() -> None:
        trainer = pycrfsuite.Trainer("lbfgs", {"c2": 1}, verbose=False)
        for sequence in read_sequences(train):
            trainer.append([row[1:] for row in sequence],
                           [row[0] for row in sequence])
        trainer.train(model)

    def tag(path: Path) -> list[list[str]]:
        with tagger.open(model):
            return [tagger.tag([row[1:] for row in sequence])
                    for sequence in read_sequences(path)]

    def seconds(job: Callable[..., Any], *arguments: Any) -> str:
        return duration(cpu_seconds(lambda: job(*arguments)))

    training, gold = seconds(learn), list(read_sequences(test))
    from_files = [seconds(tag, path)
                  for path in (test, repeated(test, folder))]
    score = accuracy(tag(test), gold)
    items = [pycrfsuite.ItemSequence([row[1:] for row in one]) for one in gold]
    with tagger.open(model):
        alone = [seconds(lambda many: [*map(tagger.tag, many)], items * copies)
                 for copies in (1, COPIES)]
    return [["CRFsuite, with Python reading the files", score, training,
             *from_files],
            ["CRFsuite's tagger alone, on features in memory", "", "", *alone]]


def compare(program: Path, train: Path, test: Path, folder: Path) -> list[Row]:
    """The rows under TITLES."""
    return [run_kumiko(program, train, test, folder),
            *run_crfsuite(train, test, folder)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("kumiko", "train", "test"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        rows = compare(given.kumiko, given.train, given.test, Path(name))
    for row in [TITLES, ["---"] * len(TITLES), *rows]:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
