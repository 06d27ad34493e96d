"""Compares sampled probabilities with the true ones, on one thread.

It needs NumPy.
"""

import argparse
import json
import random
import tempfile
from pathlib import Path
from typing import NamedTuple

from dense_worlds import WORLDS, Dense
from process import measure


class Outcome(NamedTuple):
    precision: str
    largest_error: float  # As kumiko states it.
    largest_miss: float
    cpu_seconds: float


def run(program: Path, dense: Dense, seed: int) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        model, world, answer = (Path(scratch, name) for name in
                                ("model.pml", "world.atoms", "answer.jsonl"))
        model.write_text(dense.formulas)
        world.write_text(dense.world())
        done = measure([program, "infer", model, "--data", world,
                        "--marginals", "--seed", str(seed), "--threads", "1",
                        "-o", answer])
        found = json.loads(answer.read_text(encoding="utf-8"))
    miss = max(abs(row[-1] - dense.truth[tuple(row[:-1])])
               for row in found["marginals"]["on"])
    return Outcome(found["precision"], found.get("largest_error", 0), miss,
                   done.cpu_seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the kumiko to run")
    parser.add_argument("worlds", nargs="*", default=list(WORLDS))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("| World | Precision | Largest error | Largest miss | CPU time |")
    print("|---|---|---|---|---|")
    for name in options.worlds:
        dense = WORLDS[name](random.Random(options.seed))
        print("| {} | {} | {:.3f} | {:.3f} | {:.2f} s |".format(
            name, *run(options.program, dense, options.seed)), flush=True)


if __name__ == "__main__":
    main()
