"""The sections of the benchmark. Each can run alone."""

from typing import Callable

from bench import Bench
from report import Report

from . import alchemy, generated, knp, order, python, reference, weights

SECTIONS: dict[str, Callable[[Bench], Report]] = {
    "reference": reference.run,
    "workloads": generated.run,
    "order": order.run,
    "weights": weights.run,
    "knp": knp.run,
    "alchemy": alchemy.run,
    "python": python.run,
}
