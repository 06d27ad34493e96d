"""Turns NumPy's arrays into plain buffers, and back."""

from typing import Any

import numpy
from numpy.typing import NDArray

from ._arguments import is_masked_array

# Booleans, integers, reals, and objects such as Python's own numbers.
NUMBER_KINDS = "biufO"


def as_reals(name: str, array: Any) -> NDArray[Any]:
    """Aligned doubles in C order, with -inf for what is masked."""
    if isinstance(array, (list, tuple)) and _holds_mask(array):
        return numpy.stack([as_reals(name, part) for part in array])
    elements = numpy.asarray(array)
    if elements.dtype.kind not in NUMBER_KINDS:
        raise TypeError(f"the array for '{name}' must hold real numbers, "
                        f"not {elements.dtype}")
    reals: NDArray[Any] = numpy.require(elements, float, ["C", "A"])
    if is_masked_array(array):
        reals = numpy.require(numpy.where(array.mask, -numpy.inf, reals),
                              requirements="C")
    return reals


def _holds_mask(parts: list[Any] | tuple[Any, ...]) -> bool:
    """NumPy drops the masks of arrays that it finds in a list."""
    if not parts or isinstance(parts[0], (int, float, numpy.generic)):
        return False
    return any(_holds_mask(part) if isinstance(part, (list, tuple))
               else is_masked_array(part) and part.ndim > 0 for part in parts)


def from_buffer(elements: Any, code: str,
                shape: list[int]) -> NDArray[Any]:
    return numpy.frombuffer(elements, code).reshape(shape)
