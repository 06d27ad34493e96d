"""KWDLC's documents as text, and longer ones made of them."""

import re

from bench import Bench

SENTENCE_ID = re.compile(r'(?<=S-ID:)\S+|(?<=sid=")[^"]+')


def documents(bench: Bench, split: str) -> list[str]:
    corpus = bench.external("corpora/kwdlc")
    ids = (corpus / f"id/split_for_pas/{split}.id").read_text().split()
    files = {file.stem: file for file in (corpus / "knp").rglob("*.knp")}
    kept = ids[:round(len(ids) * bench.share)]
    return [files[name].read_text("utf-8") for name in kept]


def document_id(number: int) -> str:
    return f"w201106-{number:010}"


def as_one_document(text: str, number: int) -> str:
    """Renames the sentences, also in the labels that point to them."""
    names = {old: f"{document_id(number)}-{place}" for place, old
             in enumerate(re.findall(r"S-ID:(\S+)", text), 1)}
    return SENTENCE_ID.sub(lambda old: names.get(old[0], old[0]), text)


def joined(parts: list[str], count: int) -> list[str]:
    """Documents of `count` parts each, numbered from 0."""
    return [as_one_document("".join(parts[first:first + count]), number)
            for number, first in enumerate(range(0, len(parts), count))]


def plain_text(knp: str) -> str:
    """A line for each sentence, and a blank one at the end."""
    return "".join("\n" if line == "EOS" else line.split(" ")[0]
                   for line in knp.split("\n")
                   if not line.startswith(("# S-ID", "* ", "+ "))) + "\n"
