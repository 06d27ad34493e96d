"""Times kumiko, pracmln and Alchemy until their mean error is 0.01.

Each runs on one thread with more and more samples, and the first run that is
close enough counts, start-up and grounding included. The reference is a run
of kumiko with another seed and a standard error of 0.002, which the peers'
coming close to it confirms.
"""

import itertools
import random
import re
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable

from process import Command, Failure, measure
from programs import Samplers

GOAL = 0.01
MOST_BYTES = 8 * 2 ** 30

# The equations leave out tautologies, on which pracmln fails.
SMOKERS = """Friends(person, person)
Smokes(person)
Cancer(person)

2.0 !Friends(x,y)
1.0 !Smokes(x)
1.0 !Cancer(x)
1.5 !Smokes(x) v Cancer(x)
1.1 !Friends(x,y) v !Smokes(x) v Smokes(y) v x=y
1.1 !Friends(x,y) v Smokes(x) v !Smokes(y) v x=y
0.7 !Friends(x,y) v !Friends(y,z) v Friends(x,z) v x=y v y=z
"""

PRACMLN = """
import sys
from pracmln import MLN, Database
from pracmln.mln.inference.mcsat import MCSAT
model, evidence, query, steps, output = sys.argv[1:]
mln = MLN(mlnfile=model, grammar="StandardGrammar", logic="FirstOrderLogic")
mrf = mln.ground(Database(mln, dbfile=evidence))
results = MCSAT(mrf, query.split(","), cw=True, maxsteps=int(steps),
                rndseed=1, multicore=False).run().results
with open(output, "w") as out:
    out.writelines(f"{atom} {value}\\n" for atom, value in results.items())
"""


@dataclass(frozen=True)
class Case:
    model: str
    evidence: str
    query: str


def smokers(size: int) -> Case:
    rng = random.Random(size)
    people = [f"P{i}" for i in range(size)]
    atoms = {f"Friends({one},{rng.choice(people)})" for one in people}
    atoms |= {f"{rng.choice(['', '!'])}Smokes({one})" for one in people[::3]}
    return Case(SMOKERS, "\n".join(sorted(atoms)) + "\n",
                "Friends,Smokes,Cancer")


def link_prediction(folder: Path) -> Case:
    """Tuffy's files, without what the others cannot read or would open."""
    lines = (folder / "prog.mln").read_text().splitlines()
    kept = [re.sub(r"(EXIST \w+) (.*)", r"\1 (\2)", line.lstrip("*"))
            for line in lines if not re.match(r"//|0\s", line)]
    used = set(re.findall(r"(\w+)\(", "\n".join(
        line for line in kept if re.match(r"-?\d", line))))

    def is_used(line: str) -> bool:
        name = re.match(r"(\w+)\(", line)
        return name is None or name[1] in used

    evidence = (folder / "evidence.db").read_text().splitlines()
    return Case("\n".join(filter(is_used, kept)) + "\n",
                "\n".join(filter(is_used, evidence)) + "\n", "advisedBy")


def read_result(path: Path) -> dict[str, float]:
    rows = (line.rsplit(maxsplit=1) for line in path.read_text().splitlines())
    return {atom.replace(" ", ""): float(value) for atom, value in rows}


def time_to_goal(commands: Iterable[Command], result: Path,
                 truth: dict[str, float], limit: int) -> str:
    """The CPU time of the first command that comes close enough."""
    last = "no result"
    for command in commands:
        try:
            run = measure(["prlimit", f"--cpu={limit}:{limit + 1}",
                           f"--as={MOST_BYTES}", *command])
        except Failure as failure:
            status = re.search(r"status (\d+)", str(failure))
            return (f"over {limit} s ({last})" if status and status[1] == "152"
                    else f"failed ({last})")
        found = read_result(result)
        error = statistics.mean(abs(found.get(atom, 0) - value)
                                for atom, value in truth.items())
        last = f"{run.cpu_seconds:.2f} s, error {error:.4f}"
        if error <= GOAL:
            break
    return last


def compare(case: Case, folder: Path, program: Path, peers: Samplers,
            limit: int) -> list[str]:
    """For kumiko, pracmln and Alchemy. `limit` is in CPU seconds a run."""
    model, evidence, result = (folder / name for name in
                               ("model.mln", "evidence.db", "result"))
    model.write_text(case.model)
    evidence.write_text(case.evidence)

    def kumiko(error: float, seed: int = 1) -> Command:
        return [program, "infer", model, "--data", evidence, "--query",
                case.query, "--dialect", "alchemy", "--marginals", "--threads",
                "1", "--standard-error", str(error), "--seed", str(seed),
                "-o", result]

    def pracmln(steps: int) -> Command:
        return [str(peers.pracmln), "-c", PRACMLN, model, evidence,
                case.query, str(steps), result]

    def alchemy(steps: int) -> Command:
        return [str(peers.alchemy), "-ms", "-i", model, "-e", evidence, "-q",
                case.query, "-maxSteps", str(steps), "-seed", "1", "-r",
                result]

    def doubling(peer: Callable[[int], Command]) -> Iterable[Command]:
        return (peer(50 * 2 ** i) for i in itertools.count())

    measure(kumiko(0.002, seed=2))
    truth = read_result(result)
    series = [map(kumiko, (0.5, 0.16, 0.08, 0.04, 0.02, 0.01)),
              peers.pracmln and doubling(pracmln),
              peers.alchemy and doubling(alchemy)]
    return [time_to_goal(commands, result, truth, limit)
            if commands else "" for commands in series]
