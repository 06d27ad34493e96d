"""Trains and runs one linear-chain tagger in kumiko and in CRFsuite.

The two files are in CRFsuite's format: a token to a line, with its label and
then its features, separated by tabs, and an empty line after each sequence.
Both programs run on one thread, with the same penalty and with the weights
that fire on gold labels. CRFsuite needs `pip install python-crfsuite`.
"""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

from atoms import read_worlds
from process import measure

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

Sequence = list[list[str]]


def read_sequences(path: Path) -> list[Sequence]:
    blocks = path.read_text(encoding="utf-8").split("\n\n")
    return [[line.split("\t") for line in block.splitlines() if line]
            for block in blocks if block.strip()]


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
    def once() -> float:
        start = time.process_time()
        job()
        return time.process_time() - start
    return statistics.median(once() for _ in range(RUNS))


def accuracy(tags: list[list[str]], gold: list[Sequence]) -> float:
    return 100 * statistics.mean(
        tag == row[0] for own, sequence in zip(tags, gold, strict=True)
        for tag, row in zip(own, sequence, strict=True))


def run_kumiko(program: Path, train: Path, test: Path, folder: Path) -> str:
    def seconds(*words: str | Path) -> float:
        command = [program, *words, "--threads", "1"]
        return statistics.median(measure(command).cpu_seconds
                                 for _ in range(RUNS))

    sequences, gold = read_sequences(train), read_sequences(test)
    labels = sorted({row[0] for one in sequences + gold for row in one})
    formulas, model = folder / "chain.pml", folder / "chain.kumiko"
    formulas.write_text(FORMULAS.format(tags=", ".join(map(quoted, labels))),
                        encoding="utf-8")
    write_atoms(sequences, folder / "train.atoms")
    write_atoms(gold, folder / "test.atoms")
    training = seconds("train", formulas, "--data", folder / "train.atoms",
                       "-o", model)
    tagging = seconds("infer", model, "--data", folder / "test.atoms",
                      "-o", folder / "found.atoms")
    tags = [[str(tag) for _, tag in sorted(world["tag"])]
            for world in read_worlds(folder / "found.atoms", only="tag")]
    return (f"| kumiko | {accuracy(tags, gold):.1f} | {training:.2f} s "
            f"| {1000 * tagging:.0f} ms | |")


def run_crfsuite(train: Path, test: Path, folder: Path) -> str:
    import pycrfsuite
    model = str(folder / "chain.crfsuite")

    def learn() -> None:
        trainer = pycrfsuite.Trainer("lbfgs", {"c2": 1}, verbose=False)
        for sequence in read_sequences(train):
            trainer.append([row[1:] for row in sequence],
                           [row[0] for row in sequence])
        trainer.train(model)

    def tag() -> list[list[str]]:
        with tagger.open(model):
            return [tagger.tag([row[1:] for row in sequence])
                    for sequence in read_sequences(test)]

    tagger = pycrfsuite.Tagger()
    training, tagging = cpu_seconds(learn), cpu_seconds(tag)
    gold = read_sequences(test)
    score = accuracy(tag(), gold)
    items = [pycrfsuite.ItemSequence([row[1:] for row in one]) for one in gold]
    tagger.open(model)
    in_memory = cpu_seconds(lambda: [tagger.tag(one) for one in items])
    return (f"| CRFsuite | {score:.1f} | {training:.2f} s "
            f"| {1000 * tagging:.0f} ms | {1000 * in_memory:.0f} ms |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("kumiko", "train", "test"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    print("| | Accuracy | Training | Tagging a file | Tagging in memory |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        print(run_kumiko(given.kumiko, given.train, given.test, Path(name)))
        print(run_crfsuite(given.train, given.test, Path(name)))


if __name__ == "__main__":
    main()
