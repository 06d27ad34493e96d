"""Three public tasks as worlds: Cora, CoNLL04 and fields of citations."""

import ast
import csv
import json
import random
import re
from pathlib import Path

from atoms import World

Citation = list[tuple[str, str]]  # Words and their fields.

YEAR = re.compile(r"(19|20)\d\d")


def write(path: Path, worlds: list[World]) -> Path:
    """Unlike atoms.write_worlds, this takes any text."""
    with path.open("w", encoding="utf-8") as file:
        for world in worlds:
            file.write(">>\n")
            for name, rows in world.items():
                file.write(f">{name}\n")
                file.writelines(
                    " ".join(json.dumps(value, ensure_ascii=False)
                             for value in row) + "\n" for row in rows)
    return path


def shape(word: str) -> str:
    for kind, mark in ("[A-Z]", "A"), ("[a-z]", "a"), (r"\d", "0"):
        word = re.sub(kind, mark, word)
    return re.sub(r"(.)\1+", r"\1", word)


def cora(folder: Path, seen: set[str], known: set[str]) -> World:
    """The labels of some splits are evidence, and others are to be found."""
    def rows(name: str) -> list[list[str]]:
        with (folder / f"{name}.csv").open(encoding="utf-8") as file:
            return list(csv.reader(file))[1:]

    papers = rows("papers")
    world: World = {name: [(int(a), int(b)) for a, b in rows(f"{name}s")]
                    for name in ("word", "link")}
    world["paper"] = [(int(paper),) for paper, _, _ in papers]
    for name, splits in ("seen", seen), ("known", known):
        world[name] = [(int(paper), topic) for paper, topic, split in papers
                       if split in splits]
    return world


def sentence(rows: list[list[str]]) -> World:
    words = [row[1] for row in rows]
    entities: list[tuple[int, int, str]] = []
    for i, row in enumerate(rows):
        if row[2][0] == "B":
            entities.append((i, i, row[2][2:]))
        elif row[2][0] == "I":
            entities[-1] = (entities[-1][0], i, entities[-1][2])
    return {"word": [(i, word.lower()) for i, word in enumerate(words)],
            "shape": [(i, shape(word)) for i, word in enumerate(words)],
            "suffix": [(i, word.lower()[-3:]) for i, word in enumerate(words)],
            "span": [entity[:2] for entity in entities],
            "ent": list(entities),
            "rel": [(i, other, name) for i, row in enumerate(rows)
                    for name, other in zip(*map(ast.literal_eval, row[3:5]))
                    if name != "N"]}


def conll04(folder: Path, split: str) -> list[World]:
    text = (folder / f"{split}.txt").read_text("utf-8")
    return [sentence([line.split("\t") for line in part.splitlines()[1:]
                      if line]) for part in text.split("#doc")[1:]]


def citations(folder: Path) -> list[Citation]:
    """Shuffled: 300 for training, and then 100 each for dev and test."""
    text = (folder / "tagged_references.txt").read_text("utf-8")
    found = [[(word, field.capitalize())
              for field, words in re.findall(r"<(\w+)>(.*?)</\1>", part, re.S)
              for word in re.findall(r"\w+|[^\w\s]", words)]
             for part in text.split("<NEWREFERENCE>")[1:]]
    random.Random(1).shuffle(found)
    return found


def features(citation: Citation, i: int) -> list[str]:
    word = citation[i][0]
    lower = word.lower()
    found = ["bias", f"w={lower}", f"s={shape(word)}", f"p={lower[:3]}",
             f"x={lower[-3:]}", f"pos={10 * i // len(citation)}"]
    if YEAR.fullmatch(word):
        found.append("year")
    for step in -2, -1, 1, 2:
        if 0 <= i + step < len(citation):
            other = citation[i + step][0]
            found += [f"w{step}={other.lower()}", f"s{step}={shape(other)}"]
    return found


def citation_world(citation: Citation) -> World:
    words = list(enumerate(word for word, _ in citation))
    return {"word": [(i, word.lower()) for i, word in words],
            "feat": [(i, each) for i, _ in words
                     for each in features(citation, i)],
            "punct": [(i,) for i, word in words if not word[0].isalnum()],
            "year": [(i,) for i, word in words if YEAR.fullmatch(word)],
            "field": [(i, field) for i, (_, field) in enumerate(citation)]}


def write_for_crfsuite(path: Path, some: list[Citation]) -> Path:
    path.write_text("".join(
        "".join("\t".join([field, *features(citation, i)]) + "\n"
                for i, (_, field) in enumerate(citation)) + "\n"
        for citation in some), "utf-8")
    return path
