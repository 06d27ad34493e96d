"""The sections of the benchmark. Each can run alone."""

from typing import Callable

from bench import Bench
from report import Report

from . import (alchemy, commands, generated, joint, knp, learning, order,
               probabilities, python, reference, tables, text, weights)

SECTIONS: dict[str, Callable[[Bench], Report]] = {
    "reference": reference.run,
    "workloads": generated.run,
    "order": order.run,
    "weights": weights.run,
    "tables": tables.run,
    "knp": knp.run,
    "joint": joint.run,
    "text": text.run,
    "alchemy": alchemy.run,
    "probabilities": probabilities.run,
    "samplers": probabilities.run_peers,
    "learning": learning.run,
    "chain": learning.run_chain,
    "python": python.run,
    "commands": commands.run,
}
