"""Solves hard worlds with kumiko, toulbar2, HiGHS and CP-SAT, on one thread.

HiGHS and CP-SAT get the 0/1 program that `kumiko explain --lp` writes, and
their times leave out reading it. They need `pip install highspy ortools`.
toulbar2, which Debian has, gets a network of many-valued variables.
"""

import argparse
import json
import math
import multiprocessing
import re
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, NamedTuple

from cost_network import SCALE, TOP, CostNetwork
from hard_worlds import KINDS, as_atoms
from process import Failure, measure, output_of

TICK = 0.01  # GNU time tells no shorter time.


class Result(NamedTuple):
    score: float
    bound: float
    cpu_seconds: float

    @property
    def is_proven(self) -> bool:
        return self.bound - self.score < 0.5 / SCALE

    def __str__(self) -> str:
        if self.score == -math.inf:
            return f"no answer, {self.cpu_seconds:.2f} s"
        bound = "proven" if self.is_proven else f"{self.bound:.2f}"
        return f"{self.score:.2f} / {bound}, {self.cpu_seconds:.2f} s"


def run_kumiko(program: Path, folder: Path, limit: float) -> Result:
    answer = folder / "answer.jsonl"
    run = measure([program, "infer", folder / "model.pml", "--data",
                   folder / "world.atoms", "--threads", "1", "--time-limit",
                   str(limit), "--to", "jsonl", "-o", answer])
    world = json.loads(answer.read_text(encoding="utf-8"))
    score = world.get("score", -math.inf)
    return Result(score, world.get("bound", score), run.cpu_seconds)


def run_toulbar2(network: CostNetwork, folder: Path, limit: float) -> Result:
    text, most = network.as_wcsp()
    (folder / "world.wcsp").write_text(text)
    with (folder / "toulbar2.log").open("wb") as log:
        run = measure(["toulbar2", folder / "world.wcsp", "-A",
                       f"-timer={math.ceil(limit)}"], stdout=log)
    said = (folder / "toulbar2.log").read_text()
    cost = min(map(int, re.findall(r"(?:solution|Optimum): (\d+)", said)),
               default=TOP)
    least = cost if "Optimum:" in said else max(
        map(int, re.findall(r"(?:gap|bounds): \[ ?(\d+),", said)), default=0)
    return Result(most - cost / SCALE if cost < TOP else -math.inf,
                  most - least / SCALE, run.cpu_seconds)


def read_program(lp: Path) -> Any:
    import highspy
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.readModel(str(lp))
    return highs


def run_highs(lp: Path, limit: float) -> Result:
    highs = read_program(lp)
    for name, value in (("threads", 1), ("mip_rel_gap", 0.0),
                        ("time_limit", limit)):
        highs.setOptionValue(name, value)
    start = time.process_time()
    highs.run()
    info = highs.getInfo()
    score = (info.objective_function_value
             if info.primal_solution_status else -math.inf)
    return Result(score, info.mip_dual_bound, time.process_time() - start)


# The objective's constant and coefficients, each column's range, and each
# row's least value and terms.
Program = tuple[float, list[float], list[tuple[float, float]],
                list[tuple[float, list[tuple[int, float]]]]]


def as_lists(lp: Path) -> Program:
    model = read_program(lp).getLp()
    matrix = model.a_matrix_
    starts, indices, values = matrix.start_, matrix.index_, matrix.value_
    rows: list[tuple[float, list[tuple[int, float]]]] = [
        (least, []) for least in model.row_lower_]
    for column in range(model.num_col_):
        for at in range(starts[column], starts[column + 1]):
            rows[indices[at]][1].append((column, values[at]))
    return (model.offset_, list(model.col_cost_),
            list(zip(model.col_lower_, model.col_upper_)), rows)


def run_cp_sat(program: Program, limit: float) -> Result:
    from ortools.sat.python import cp_model
    constant, scores, ranges, rows = program
    model = cp_model.CpModel()
    columns = [model.new_int_var(int(least), int(most), "")
               for least, most in ranges]
    for least, terms in rows:
        model.add(sum(int(times) * columns[column] for column, times in terms)
                  >= int(least))
    model.maximize(sum(round(SCALE * score) * column
                       for score, column in zip(scores, columns)))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = limit
    start = time.process_time()
    status = solver.solve(model)
    seconds = time.process_time() - start
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return Result(-math.inf, math.inf, seconds)
    return Result(constant + solver.objective_value / SCALE,
                  constant + solver.best_objective_bound / SCALE, seconds)


def apart(job: Callable[..., Any], *arguments: Any) -> Any:
    """Each peer carries its own HiGHS, so they cannot share a process."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(job, arguments)


def run_peers(program: Path, folder: Path, network: CostNetwork,
              limit: float) -> list[Result]:
    lp = folder / "world.lp"
    output_of([program, "explain", folder / "model.pml", "--data",
               folder / "world.atoms", "--time-limit", "1", "--lp", lp])
    return [run_toulbar2(network, folder, limit), apart(run_highs, lp, limit),
            apart(run_cp_sat, apart(as_lists, lp), limit)]


def time_over_peers(own: Result, peers: list[Result]) -> float | None:
    """Of the proof, over the fastest peer's, if some peer has one."""
    proofs = [peer for peer in peers if peer.is_proven]
    if not proofs:
        return None
    if any(not own.score - 0.5 / SCALE < peer.score < own.bound + 0.5 / SCALE
           for peer in proofs):
        raise Failure(f"kumiko has {own}, against {proofs}")
    if not own.is_proven:
        return math.inf
    fastest = min(peer.cpu_seconds for peer in proofs)
    return max(own.cpu_seconds, TICK) / max(fastest, TICK)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the kumiko to run")
    parser.add_argument("cases", nargs="*", metavar="KIND-SIZE",
                        default=[f"{name}-{size}" for name in KINDS
                                 for size in KINDS[name].sizes])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--time-limit", type=float, default=60)
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="keep the worlds and the peers' results there, "
                        "and use those that it already has")
    options = parser.parse_args()
    limit = options.time_limit
    print("| Score / bound, CPU time | kumiko | toulbar2 | HiGHS | CP-SAT "
          "| Proof over the fastest |")
    print("|---|---|---|---|---|---|")
    ratios = []
    for case in options.cases:
        name, size = case.split("-")
        kind = KINDS[name]
        tables = kind.tables(int(size), options.seed)
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(options.keep or scratch, f"{case}-{options.seed}")
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "model.pml").write_text(kind.formulas)
            (folder / "world.atoms").write_text(as_atoms(tables))
            kept = folder / f"peers-{limit:g}.json"
            if not kept.exists():
                network = kind.network(int(size), tables)
                peers = run_peers(options.program, folder, network, limit)
                kept.write_text(json.dumps(peers))
            peers = [Result(*row) for row in json.loads(kept.read_text())]
            own = run_kumiko(options.program, folder, limit)
        ratio = time_over_peers(own, peers)
        ratios += [ratio] if ratio else []
        cells = (case, own, *peers, f"{ratio:.2f}" if ratio else "")
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    if ratios:
        print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
