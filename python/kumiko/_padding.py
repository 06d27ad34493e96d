"""Turns lengths and masks into the NaN that the engine takes for padding."""

from __future__ import annotations

import functools
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy
from numpy.typing import NDArray

from ._messages import InputError, UsageError
from ._model import Model

Masks = dict[str, NDArray[Any]]


def refuse_nan(name: str, array: NDArray[Any]) -> NDArray[Any]:
    if numpy.isnan(array).any():
        place = ", ".join(map(str, numpy.argwhere(numpy.isnan(array))[0]))
        raise InputError(
            f"'{name}' holds NaN at ({place}), so the network may have "
            "diverged; for padding, give `lengths` or `mask`")
    return array


@dataclass
class Padding:
    """Along one argument of a hidden predicate, or its first Int."""

    model: Model
    hidden: str
    axis: int | None

    @functools.cached_property
    def axes(self) -> dict[str, list[bool]]:
        """By predicate, whether each axis counts the same things."""
        return self.model._native.linked_axes(self.hidden, self.axis)

    def of_batch(self, lengths: NDArray[Any] | None,
                 mask: NDArray[Any] | Masks | None) -> BatchPadding:
        if lengths is not None and (lengths.ndim != 1 or not (
                (lengths >= 0) & (lengths == lengths.round())).all()):
            raise UsageError("`lengths` needs a whole number for each world")
        if isinstance(mask, dict):
            return BatchPadding(self, lengths, None, mask)
        if mask is not None and mask.ndim != 2:
            raise UsageError(f"`mask` has the shape {mask.shape}, but needs "
                             "(batch, positions)")
        return BatchPadding(self, lengths, mask, {})


@dataclass
class BatchPadding:
    padding: Padding
    lengths: NDArray[Any] | None
    mask: NDArray[Any] | None
    masks: Masks  # By predicate, for each element.

    def of_facts(self, name: str, array: NDArray[Any]) -> NDArray[Any]:
        kept = self._kept(name, array)
        if kept is None:
            return refuse_nan(name, array)
        if numpy.isnan(array).any():
            refuse_nan(name, numpy.where(kept, array, 0))
        return numpy.ascontiguousarray(numpy.where(kept, array, numpy.nan))

    def of_gold(self, name: str, array: NDArray[Any]) -> NDArray[Any]:
        kept = self._kept(name, array)
        if kept is not None:
            array = numpy.ascontiguousarray(numpy.where(kept, array, -1.0))
        is_known = (array == 0) | (array == 1)
        if not is_known.all() and (array[~is_known] >= 0).any():
            raise UsageError(f"the gold for '{name}' must hold 1, 0, or -1 "
                             "for unknown; try one_hot() on labels")
        return array

    def refuse_unused_masks(self, names: Collection[str]) -> None:
        for name in self.masks.keys() - {*names, self.padding.hidden}:
            raise UsageError(f"there is a mask for '{name}', but no array")

    def _kept(self, name: str, array: NDArray[Any]) -> NDArray[Any] | None:
        """Where the array is no padding, in a shape that broadcasts."""
        parts = []
        if name in self.masks:
            own = self.masks[name] != 0
            parts.append(own[(..., *[None] * (array.ndim - own.ndim))])
        if self.lengths is not None or self.mask is not None:
            axes = self.padding.axes.get(name, [])
            for axis in numpy.flatnonzero(axes if array.ndim >= len(axes)
                                          else []):
                size = array.shape[axis - len(axes)]
                parts += [rows.reshape(len(rows), *(
                    size if each == axis else 1 for each in range(len(axes))))
                    for rows in self._rows(name, size)]
        try:
            numpy.broadcast_shapes(array.shape, *(one.shape for one in parts))
        except ValueError:
            raise UsageError(
                f"the array for '{name}' has the shape {array.shape}, which "
                "`lengths` or `mask` does not fit") from None
        return functools.reduce(numpy.logical_and, parts) if parts else None

    def _rows(self, name: str, size: int) -> list[NDArray[Any]]:
        """For each world, which positions of an axis it has."""
        rows = []
        if self.lengths is not None:
            if (self.lengths > size).any():
                raise UsageError(f"a length is past the {size} positions that "
                                 f"the array for '{name}' has")
            rows.append(numpy.arange(size) < self.lengths[:, None])
        if self.mask is not None:
            if self.mask.shape[1] != size:
                raise UsageError(f"`mask` has {self.mask.shape[1]} positions, "
                                 f"but the array for '{name}' has {size}")
            rows.append(self.mask != 0)
        return rows
