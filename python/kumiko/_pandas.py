"""Data frames as tables, and answers as data frames.

This module is imported only once a frame has turned up or is asked for.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy
import pandas

from . import _native
from ._arguments import Batch, World, is_pandas
from ._messages import Diagnostic, InputError

WORLD = "world"
# NumPy's letters for booleans, integers and reals.
NUMBER_KINDS = "biuf"


def batch_of(tables: World) -> Batch:
    """The worlds that the `world` columns name, in order of appearance."""
    numbers: dict[str, int] = {}
    frames = {predicate: _split(predicate, table, numbers)
              for predicate, table in tables.items() if is_pandas(table)}
    # Every world reads the other tables, so an iterator would run dry.
    batch = {predicate: list(table) if hasattr(table, "__next__") else table
             for predicate, table in tables.items()}
    for predicate, (size, columns, worlds) in frames.items():
        starts = [0, size]
        if worlds is not None:
            counts = numpy.bincount(worlds, minlength=len(numbers))
            starts = [0, *counts.cumsum().tolist()]
            if (worlds[1:] < worlds[:-1]).any():
                order = worlds.argsort(kind="stable")
                columns = [column[order] for column in columns]
        batch[predicate] = _native.Columns(
            [_for_native(column) for column in columns], starts)
    has_names = any(worlds is not None for _, _, worlds in frames.values())
    return list(numbers) if has_names else [""], batch


def _columns(table: Any) -> tuple[list[Any], list[Any]]:
    """The `world` columns and the others. A named index comes first."""
    frame = table.to_frame() if isinstance(table, pandas.Series) else table
    columns = [frame.index.get_level_values(level)
               for level, name in enumerate(frame.index.names)
               if name is not None and name not in frame.columns]
    columns += [column for _, column in frame.items()]
    return ([column for column in columns if _is_world(column)],
            [column for column in columns if not _is_world(column)])


def _is_world(column: Any) -> bool:
    return str(column.name).strip().lower() == WORLD


def _split(predicate: str, table: Any,
           numbers: dict[str, int]) -> tuple[int, list[Any], Any]:
    """The count of rows, the arguments, and each row's world or None.

    Worlds go by their `numbers`, which gains those that are new.
    """
    worlds, arguments = _columns(table)
    if len(worlds) > 1:
        raise _fault(f"the frame for '{predicate}' has two world columns")
    arrays = [_array_of(predicate, table, column) for column in arguments]
    if not worlds:
        return len(table), arrays, None
    codes, values = pandas.factorize(worlds[0])
    _refuse_missing(predicate, table, worlds[0], codes < 0)
    names = [_world_name(value) for value in values.tolist()]
    if "" in names:
        _refuse_missing(predicate, table, worlds[0], codes == names.index(""))
    found = [numbers.setdefault(name, len(numbers)) for name in names]
    return len(table), arrays, numpy.array(found, numpy.intp)[codes]


def _world_name(value: object) -> str:
    """A merge can turn integers into reals, and 1.0 is still the world 1."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _array_of(predicate: str, table: Any, column: Any) -> Any:
    array = numpy.asarray(column)
    if array.dtype.kind not in NUMBER_KINDS + "O":
        raise TypeError(f"the column {column.name!r} of '{predicate}' must "
                        f"hold numbers or text, not {column.dtype}")
    # Searching text for missing values is slower than seeing that it is text.
    if pandas.api.types.infer_dtype(array, skipna=False) != "string":
        _refuse_missing(predicate, table, column, pandas.isna(array))
    return array


def _refuse_missing(predicate: str, table: Any, column: Any,
                    is_missing: Any) -> None:
    if is_missing.any():
        raise _fault(
            f"the frame for '{predicate}' has no value in column "
            f"{column.name!r} at index {table.index[is_missing.argmax()]}; "
            "dropna() leaves such rows out, and read_csv() needs "
            "keep_default_na=False to keep words such as NA and null")


def _fault(message: str) -> InputError:
    return InputError(message, (Diagnostic("bad_data", message),))


def _for_native(array: Any) -> Any:
    """Doubles, or else Python's objects, which keep a long id's digits."""
    kind = array.dtype.kind
    if kind in "bf" or (kind in "iu" and array.min(initial=0) > -2 ** 31
                        and array.max(initial=0) < 2 ** 31):
        return numpy.require(array, float, ["C", "A"])
    return array.tolist()


# A column's name, and the dtype that its text or numbers had.
Heading = tuple[Any, Any]


class Layout:
    """How the frames of some data name and type their columns."""

    def __init__(self, tables: World) -> None:
        self.world: Heading | None = None
        self.arguments: dict[str, list[Heading]] = {}
        for predicate, table in tables.items():
            if is_pandas(table):
                worlds, arguments = _columns(table)
                self.arguments[predicate] = [*map(_heading, arguments)]
                if worlds and not self.world:
                    self.world = _heading(worlds[0])

    def headings(self, predicate: str,
                 signature: Mapping[str, list[str]]) -> list[Heading]:
        """Its own frame's; else by type, as far as the other frames agree."""
        types = signature[predicate]
        own = self.arguments.get(predicate)
        if own is not None and len(own) == len(types):
            return own
        by_type: dict[str, dict[Any, Any]] = {}
        for other, headings in self.arguments.items():
            for type_, (name, dtype) in zip(signature.get(other, []),
                                            headings):
                by_type.setdefault(type_, {}).setdefault(name, dtype)
        found: list[Heading] = []
        for type_ in types:
            seen = by_type.get(type_, {})
            found.append((next(iter(seen)) if len(seen) == 1 else type_,
                          next(iter(seen.values()), None)))
        return found


def _heading(column: Any) -> Heading:
    dtype = column.dtype
    if isinstance(dtype, pandas.CategoricalDtype):
        dtype = dtype.categories.dtype
    # An empty frame gives only names, since pandas guesses its dtypes.
    return column.name, dtype if len(column) else None


def frame_of(headings: list[Heading], columns: Iterable[Any]) -> Any:
    """A name that repeats is numbered, as in answers that are CSV files."""
    counts = Counter(name for name, _ in headings)
    uses = Counter[Any]()
    frame = {}
    for (name, dtype), values in zip(headings, columns):
        uses[name] += 1
        frame[name if counts[name] == 1 else f"{name}_{uses[name]}"] = _typed(
            pandas.Series(values, dtype=None if values else object), dtype)
    return pandas.DataFrame(frame)


def _typed(column: Any, dtype: Any) -> Any:
    """Numbers that went in as constants or names come back as numbers."""
    if dtype is None or column.dtype.kind in NUMBER_KINDS:
        return column
    try:
        numbers = dtype.kind in NUMBER_KINDS
        return (pandas.to_numeric(column) if numbers else column).astype(dtype)
    except ValueError:  # The formulas brought in constants that are words.
        return column
