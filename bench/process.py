"""Times a whole process and takes its peak memory."""

import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Callable, Sequence

Command = Sequence[str | Path]

MOST_RUNS = 5
REPEAT_SECONDS = 2
TIMEOUT_STATUS = 124


class Failure(Exception):
    """A program that the benchmark runs gave up."""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    cpu_seconds: float
    finished: bool = True
    repeats: int = 1


def output_of(command: Command, accepted: Sequence[int] = (0,)) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode not in accepted:
        raise failure(command, done.returncode, done.stderr)
    return done.stdout


def failure(command: Command, status: int, messages: str) -> Failure:
    words = " ".join(map(str, command))
    return Failure(f"{words} ended with status {status}\n{messages[-600:]}")


def measure(command: Command, limit: float | None = None,
            stdin: IO[bytes] | None = None,
            stdout: IO[bytes] | None = None) -> Run:
    guard = ["timeout", "--kill-after=5", str(limit)] if limit else []
    # A direct child would report this interpreter's peak memory as its own.
    with tempfile.NamedTemporaryFile("r") as usage:
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "--quiet", "-f", "%M %U %S", "-o", usage.name, *guard,
             *command],
            stdin=stdin or subprocess.DEVNULL,
            stdout=stdout or subprocess.DEVNULL,
            stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
        seconds = time.perf_counter() - start
        if done.returncode not in (0, TIMEOUT_STATUS):
            raise failure(command, done.returncode, done.stderr)
        kilobytes, user, system = map(float, usage.read().split())
        return Run(seconds, kilobytes / 1024, user + system,
                   done.returncode == 0)


def median_runs(jobs: Sequence[Callable[[], Run]],
                repeat_seconds: float = REPEAT_SECONDS) -> list[Run]:
    """Repeats short jobs in turn, so that a busy spell slows them alike."""
    rounds: list[list[Run]] = []
    seconds = 0.0
    while len(rounds) < MOST_RUNS and seconds < repeat_seconds * len(jobs):
        rounds.append([job() for job in jobs])
        seconds += sum(run.seconds for run in rounds[-1])
    return [Run(statistics.median(run.seconds for run in runs),
                max(run.megabytes for run in runs),
                statistics.median(run.cpu_seconds for run in runs),
                all(run.finished for run in runs), len(runs))
            for runs in zip(*rounds)]


def median_run(job: Callable[[], Run]) -> Run:
    return median_runs([job])[0]
