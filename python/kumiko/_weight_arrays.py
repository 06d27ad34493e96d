"""A model's weights as dense arrays, with an axis for each argument."""

import itertools
import json
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

from ._arguments import Text
from ._messages import UsageError
from ._model import Model

# By weight, a range for each Int argument.
Ranges = Mapping[str, range | Sequence[range]]

MOST_ELEMENTS = 10_000_000


class WeightArray(NamedTuple):
    number: int
    name: str
    sign: int
    axes: list[range | list[str]]  # The argument at each index.

    @property
    def key(self) -> str:
        """PyTorch takes a dot in a parameter's name for a path."""
        return self.name.replace(".", ":")

    @property
    def size(self) -> int:
        return math.prod(map(len, self.axes))

    @property
    def box(self) -> tuple[int, list[int], list[int]]:
        return (self.number,
                [axis.start if isinstance(axis, range) else 0
                 for axis in self.axes], [len(axis) for axis in self.axes])


def weight_arrays(
        model: Model, ranges: Ranges,
) -> tuple[list[WeightArray], list[NDArray[Any]]]:
    """Gives the arrays and their values in the model."""
    described = model._native.describe_weights()
    for name in ranges.keys() - {name for name, *_ in described}:
        raise UsageError(f"`ranges` names '{name}', which is no weight")
    arrays, values = [], []
    for number, (name, sign, types, entries) in enumerate(described):
        keys = [key for key, _ in entries]
        array = WeightArray(number, name, sign,
                            _axes(name, types, keys, ranges.get(name)))
        if array.size > MOST_ELEMENTS:
            raise UsageError(f"the weight '{name}' needs {array.size} "
                             f"elements, past the limit of {MOST_ELEMENTS}")
        _, firsts, lengths = array.box
        start = numpy.zeros(lengths)
        for key, value in entries:
            index = tuple(at - first for at, first in zip(key, firsts))
            if all(0 <= at < end for at, end in zip(index, lengths)):
                start[index] = value
        if array.size > 0:
            arrays.append(array)
            values.append(start)
    return arrays, values


def _axes(name: str, types: list[list[str] | None], keys: list[list[int]],
          given: range | Sequence[range] | None) -> list[range | list[str]]:
    ints = [axis for axis, constants in enumerate(types) if constants is None]
    if given is None:
        given = [range(min(key[axis] for key in keys),
                       max(key[axis] for key in keys) + 1)
                 for axis in ints if keys]
    spans = [given] if isinstance(given, range) else list(given)
    if len(spans) != len(ints) or not all(
            isinstance(span, range) and span.step == 1 for span in spans):
        raise UsageError(
            f"the weight '{name}' needs a range for each Int argument, as in "
            f"ranges={{'{name}': {[range(-5, 6)] * len(ints)}}}")
    return [spans.pop(0) if constants is None else constants
            for constants in types]


def as_text(arrays: Sequence[WeightArray],
            values: Sequence[NDArray[Any]]) -> Text:
    lines = []
    for array, own in zip(arrays, values):
        lines.append(f">{array.name}")
        lines += [" ".join(json.dumps(field, ensure_ascii=False)
                           for field in (*key, value))
                  for key, value in zip(itertools.product(*array.axes),
                                        own.ravel().tolist())]
    return Text("\n".join(lines) + "\n")
