"""Reads the manual's Markdown into prose and fenced blocks."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KUMIKO_BUILD_DIR", ROOT / "build")).resolve()

FENCE = re.compile(r"( *)(`{3,}|~{3,})(.*)")
MARK = re.compile(r" *<!-- ([a-z -]+): (.+) -->")


@dataclass
class Block:
    line: int  # Of the opening fence, from 1.
    language: str
    marks: dict[str, str]  # From the comments just above it.
    indent: str = ""
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(line + "\n" for line in self.lines)


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = os.path.relpath(path, ROOT)
        self.text = path.read_text("utf-8")
        self.blocks: list[Block] = []
        prose: list[str] = []
        marks: dict[str, str] = {}
        closing = ""
        for number, line in enumerate(self.text.splitlines(), 1):
            if closing and line.strip() == closing:
                closing = ""
            elif closing:
                block = self.blocks[-1]
                block.lines.append(line.removeprefix(block.indent))
            elif fence := FENCE.fullmatch(line):
                indent, closing, language = fence.groups()
                self.blocks.append(Block(number, language, marks, indent))
                marks = {}
            elif mark := MARK.fullmatch(line):
                marks[mark[1]] = mark[2]
            else:
                prose.append(line)
                marks = {}
        if closing:
            raise ValueError(f"{self.name}: the last block is never closed")
        self.prose = "\n".join(prose)

    def code_spans(self) -> list[str]:
        return [" ".join(span.split()).replace("\\|", "|")
                for span in re.findall(r"`([^`]+)`", self.prose)]

    def links(self) -> list[str]:
        return re.findall(r"\]\(([^)\s]+)\)",
                          re.sub(r"`[^`]+`", "", self.prose))

    def anchors(self) -> set[str]:
        """As GitHub makes them from the headings."""
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
                for heading in re.findall(r"^#+ (.+)", self.prose, re.M)}

    def table_rows(self) -> list[dict[str, str]]:
        """Each row's cells, by the headings of their columns."""
        rows = []
        for table in re.findall(r"(?:^\|.*\n?)+", self.prose, re.M):
            header, _, *body = (
                [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
                for line in table.splitlines())
            rows += [dict(zip(header, cells, strict=True)) for cells in body]
        return rows

    def rewrite(self, texts: dict[int, str]) -> None:
        """Gives the blocks at these lines new contents."""
        lines = self.text.splitlines()
        for block in reversed(self.blocks):
            if block.line in texts:
                lines[block.line:block.line + len(block.lines)] = [
                    block.indent + line
                    for line in texts[block.line].splitlines()]
        self.path.write_text("\n".join(lines) + "\n", "utf-8")


PAGES = {page.name: page
         for pattern in ("README*.md", "CHANGELOG.md", "docs/**/*.md",
                         "examples/**/*.md")
         for page in map(Page, sorted(ROOT.glob(pattern)))}
