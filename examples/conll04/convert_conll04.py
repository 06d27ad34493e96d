"""Turns CoNLL04, as Bekoulis and others keep it, into folders of CSV files.

Arguments: the checked-out repository, and the folder to fill.
"""

import ast
import csv
import sys
from collections.abc import Iterator
from pathlib import Path

HEADERS = {
    "word": ["token", "word"],
    "span": ["first", "last"],
    "entity": ["first", "last", "type"],
    "relation": ["first", "last", "other first", "other last", "type"],
}
Row = tuple[int | str, ...]


def sentences(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    """Each one's name, and the fields of its tokens."""
    for block in ("\n" + path.read_text("utf-8")).split("\n#doc ")[1:]:
        name, *lines = block.strip().split("\n")
        yield name, [line.split("\t") for line in lines]


def tables_of(tokens: list[list[str]]) -> dict[str, list[Row]]:
    """The source has BIO tags, and relations between entities' last tokens."""
    entities: dict[int, tuple[int, int, str]] = {}  # By last token.
    links = []
    for token, (_, _, tag, types, others) in enumerate(tokens):
        if tag != "O":
            # Two entities of the training data start with an I.
            goes_on = tag[0] == "I" and token - 1 in entities
            first = entities.pop(token - 1)[0] if goes_on else token
            entities[token] = (first, token, tag[2:])
        links += [(token, other, type_) for type_, other
                  in zip(ast.literal_eval(types), ast.literal_eval(others))
                  if type_ != "N"]
    return {
        "word": [(token, fields[1]) for token, fields in enumerate(tokens)],
        "span": [entity[:2] for entity in entities.values()],
        "entity": list(entities.values()),
        "relation": [(*entities[last][:2], *entities[other][:2], type_)
                     for last, other, type_ in links],
    }


def convert(source: Path, target: Path) -> None:
    for split in ("train", "dev", "test"):
        worlds = [(name, tables_of(tokens)) for name, tokens
                  in sentences(source / "data" / "CoNLL04" / f"{split}.txt")]
        if not worlds:
            raise ValueError(f"{split}.txt has no line that starts with #doc")
        (target / split).mkdir()
        for predicate, header in HEADERS.items():
            with open(target / split / f"{predicate}.csv", "w",
                      encoding="utf-8", newline="") as file:
                writer = csv.writer(file, lineterminator="\n")
                writer.writerow(["world", *header])
                writer.writerows((name, *row) for name, tables in worlds
                                 for row in tables[predicate])


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
