"""Turns Cora's tagged references into files with a token to a line.

Arguments: the checked-out repository, and the folder to fill.
"""

import hashlib
import re
import sys
from pathlib import Path

# In percent of the references. The few are the first of the training data.
SPLITS = {"few": (0, 4), "train": (0, 60), "dev": (60, 80), "test": (80, 100)}


def lines_of(reference: str) -> str:
    """A token is a run of letters and digits, or any other one character."""
    fields = re.findall(r"<(\w+)>(.*?)</\1>", reference, re.S)
    return "".join(f"{word}\t{field.capitalize()}\n" for field, text in fields
                   for word in re.findall(r"\w+|\S", text))


def convert(source: Path, target: Path) -> None:
    text = (source / "data" / "tagged_references.txt").read_text("utf-8")
    references = [*filter(None, map(lines_of, text.split("<NEWREFERENCE>")))]
    if not references:
        raise ValueError("tagged_references.txt has no tagged reference")
    # No split is published. This shuffle is the same in every Python.
    references.sort(key=lambda lines: hashlib.sha256(lines.encode()).digest())
    for name, shares in SPLITS.items():
        begin, end = (share * len(references) // 100 for share in shares)
        (target / f"{name}.columns").write_text(
            "\n".join(references[begin:end]), "utf-8")


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
