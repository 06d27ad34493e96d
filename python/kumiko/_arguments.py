"""The kinds of value that arguments have, and how the native module gets them.

A function hands over its `locals()`, and the native one reads them by name.
"""

import functools
import itertools
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, ParamSpec, TypeVar

from ._messages import UsageError


@dataclass(frozen=True)
class Text:
    """The contents of a file, for wherever a file can be named."""

    text: str

    def __str__(self) -> str:
        return self.text


Path = str | os.PathLike[str]
File = Path | Text
# Rows by predicate. A NumPy array or a data frame will do for the rows.
World = Mapping[str, Any]
Data = File | World | Iterable[File | World]
Ids = File | Iterable[str | int]
Names = str | Iterable[str]
Solver = Literal["auto", "glpk"]
Inference = Literal["cutting-planes", "ground-all"]
Learner = Literal["mira", "perceptron", "adagrad", "lbfgs"]
Query = File | Iterable[File]
Dialect = Literal["alchemy", "tuffy", "rockit", "lomrf", "pracmln"]

# The names of some worlds, and the tables of them all.
Batch = tuple[list[str], dict[str, Any]]
NamedWorlds = Iterator[Batch]
Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

ID_LISTS = ("ids", "dev_ids", "test_ids")
# For these, an empty list is data without worlds, and not the default.
DATA = ("data", "dev", "gold", "system", "test", "with_")


def refuses_unknown_keywords(
        function: Callable[Parameters, Result]
) -> Callable[Parameters, Result]:
    """Makes a misspelt option a UsageError, as any other bad option is."""
    code = function.__code__
    known = code.co_varnames[:code.co_argcount + code.co_kwonlyargcount]

    @functools.wraps(function)
    def checked(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        for name in kwargs:
            if name not in known:
                from difflib import get_close_matches
                close = get_close_matches(name, known, 1)
                hint = f"; did you mean `{close[0]}`?" if close else ""
                raise UsageError(f"there is no option `{name}` here{hint}")
        return function(*args, **kwargs)

    return checked


def path_bytes(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise UsageError(f"{path!r} holds a null character")
    return encoded


def is_masked_array(value: object) -> bool:
    """Tells without importing numpy.ma, which takes long."""
    return hasattr(value, "filled") and hasattr(value, "mask")


def is_pandas(value: object) -> bool:
    """Whether it is a DataFrame or a Series. It never imports pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(
        value, (pandas.DataFrame, pandas.Series))


def rows_of(table: Any) -> Any:
    if not is_masked_array(table):
        return table.tolist() if hasattr(table, "tolist") else table
    # A masked field becomes None.
    return [row for row in table.tolist() if None not in (
        row if isinstance(row, (list, tuple)) else [row])]


def parts_of(key: str,
             value: Any) -> Iterable[bytes | bytearray | NamedWorlds]:
    """Bytes are a path or a plain value, and a bytearray a file's contents."""
    if isinstance(value, (str, int, float, bytes)):
        return [_part(key, value)]
    if isinstance(value, Mapping) and key == "world_weights":
        lines = (f"{name}\t{weight}\n" for name, weight in value.items())
        return [bytearray("".join(lines), "utf-8")]
    if isinstance(value, Mapping):
        return [_named([value])]
    if not isinstance(value, Iterable):
        return [_part(key, value)]
    if is_pandas(value) and getattr(value, "ndim") == 2:
        raise TypeError(f"{key} cannot be one DataFrame; give " + (
            "one of its columns" if key in ID_LISTS else
            "a dict with a frame for each predicate"))
    if key in ID_LISTS:
        return [bytearray("".join(f"{i}\n" for i in value), "utf-8")]
    return _parts_of_many(key, value)


def _parts_of_many(key: str, values: Iterable[Any]
                   ) -> Iterator[bytes | bytearray | NamedWorlds]:
    is_empty = True
    for are_worlds, items in itertools.groupby(
            values, lambda item: isinstance(item, Mapping)):
        is_empty = False
        if are_worlds:
            yield _named(items)
        else:
            yield from (_part(key, item) for item in items)
    if is_empty and key in DATA:
        yield bytearray()


def _part(key: str, value: object) -> bytes | bytearray:
    if isinstance(value, (str, os.PathLike)):
        return path_bytes(value)
    if isinstance(value, Text):
        return bytearray(value.text, "utf-8")
    if isinstance(value, Iterable):
        raise TypeError(f"{key} cannot hold a {type(value).__name__}")
    return str(value).encode()


def _named(worlds: Iterable[World]) -> NamedWorlds:
    for world in worlds:
        if not _holds_worlds(world):
            yield _batch(world)
            continue
        for name, tables in world.items():
            names, batch = _batch(tables)
            if names != [""]:
                raise UsageError(f"the world {name!r} has a name already, so "
                                 "its frames cannot have a world column")
            yield [str(name)], batch


def _holds_worlds(world: World) -> bool:
    first = next(iter(world.values()), None)
    return type(first) is not list and isinstance(first, Mapping)


def _batch(tables: World) -> Batch:
    if not _has_frames(tables):
        return [""], dict(tables)
    from ._pandas import batch_of
    return batch_of(tables)


def _has_frames(tables: World) -> bool:
    for table in tables.values():
        if type(table) is not list and is_pandas(table):
            return True
    return False


def first_frames(data: Any) -> tuple[Any, World | None]:
    """The same data, and the tables that it starts with if any is a frame."""
    first = data
    if isinstance(data, Iterable) and not (
            isinstance(data, (str, bytes, Mapping)) or is_pandas(data)):
        items = iter(data)
        start = list(itertools.islice(items, 1))
        data, first = itertools.chain(start, items), next(iter(start), None)
    if isinstance(first, Mapping) and _holds_worlds(first):
        first = next(iter(first.values()))
    is_framed = isinstance(first, Mapping) and _has_frames(first)
    return data, first if is_framed else None
