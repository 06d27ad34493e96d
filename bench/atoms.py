"""Worlds and weights as text, in the format that kumiko and thebeast share."""

from collections import defaultdict
from pathlib import Path
from typing import Any, Iterable

Row = tuple[Any, ...]
World = dict[str, list[Row]]
Weights = dict[str, dict[Row, float]]


def format_value(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4f}"
    if isinstance(value, str) and value[0].islower():
        return f'"{value}"'
    return str(value)


def parse_value(text: str) -> Any:
    if text[0] == '"' or text[0].isalpha():
        return text.strip('"')
    return float(text) if "." in text else int(text)


def format_tables(tables: World) -> str:
    lines = []
    for name, rows in tables.items():
        lines.append(f">{name}")
        lines.extend(" ".join(map(format_value, row)) for row in rows)
        lines.append("")
    return "\n".join(lines) + "\n"


def parse_tables(text: str, only: str | None = None) -> World:
    tables: World = defaultdict(list)
    for table in ("\n" + text).split("\n>")[1:]:
        name, _, body = table.partition("\n")
        if only in (None, name):
            tables[name] += [tuple(map(parse_value, line.split()))
                             for line in body.splitlines() if line.strip()]
    return tables


def last_column(rows: list[Row]) -> dict[Row, Any]:
    """Each row's last value, by the values before it."""
    return {row[:-1]: row[-1] for row in rows}


def split_worlds(path: Path) -> list[str]:
    """The text of each world, from its `>>` line on."""
    parts = ("\n" + path.read_text("utf-8")).split("\n>>")
    return [f">>{part}\n" for part in parts[1:]]


def read_worlds(path: Path, only: str | None = None) -> list[World]:
    return [parse_tables(text, only) for text in split_worlds(path)]


def copy_first_worlds(source: Path, target: Path, count: int) -> Path:
    target.write_text("".join(split_worlds(source)[:count]), "utf-8")
    return target


def write_worlds(path: Path, worlds: Iterable[World]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(">>\n" + format_tables(world) for world in worlds)


def read_weights(path: Path) -> Weights:
    return {name: last_column(rows)
            for name, rows in parse_tables(path.read_text("utf-8")).items()}


def write_weights(path: Path, weights: Weights) -> None:
    tables = {name: [(*key, value) for key, value in table.items()]
              for name, table in weights.items()}
    path.write_text(format_tables(tables), "utf-8")
