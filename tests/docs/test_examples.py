"""Every fenced block of every page, and the checks themselves."""

import os
import tempfile
from functools import cache
from pathlib import Path

import pytest
from pages import PAGES, Page
from reader import Reader, Skipped


def follow(page: Page, rewrite: bool = False) -> dict[int, Exception | None]:
    """What became of each block, by its line."""
    outcomes: dict[int, Exception | None] = {}
    with tempfile.TemporaryDirectory() as scratch:
        reader = Reader(page, Path(scratch))
        for block in page.blocks:
            try:
                reader.follow(block)
                outcomes[block.line] = None
            except (AssertionError, OSError, Skipped) as fault:
                outcomes[block.line] = fault
    if rewrite and reader.transcripts:
        page.rewrite(reader.transcripts)
        outcomes |= dict.fromkeys(reader.transcripts)
    return outcomes


# A block builds on those before it, so a page is followed whole, and once.
@cache
def outcomes_of(name: str) -> dict[int, Exception | None]:
    return follow(PAGES[name], rewrite="KUMIKO_REWRITE_DOCS" in os.environ)


@pytest.mark.parametrize("name, line", [
    (name, block.line) for name in PAGES for block in PAGES[name].blocks])
def test_block(name: str, line: int) -> None:
    outcome = outcomes_of(name)[line]
    if isinstance(outcome, Skipped):
        pytest.skip(str(outcome))
    if outcome:
        raise outcome


def page_of(text: str, folder: Path) -> Page:
    (folder / "page.md").write_text(text, "utf-8")
    return Page(folder / "page.md")


@pytest.mark.parametrize("mark, language, text", [
    ("", "", "no language"),
    ("", "ruby", "puts 1"),
    ("", "sh", "false | true\ntrue"),
    ("", "console", "$ echo one\ntwo"),
    ("", "pml", "factor: p(;"),
    ("", "atoms", "1 2"),
    ("", "knp", "* 1D"),
    ("", "python", "assert False"),
    ("file: unused.txt", "text", "words"),
    ("from: examples/recipes/local.pml", "pml", "hidden: other;"),
    ("not ran: a slip", "sh", "true"),
    ("not run: slow", "sh", "kumiko train --epoch 3"),
    ("not run: slow", "sh", "cd x && kumiko learn"),
    ("not run: slow", "sh", "./dev bench --fast"),
    ("not run: slow", "sh", "A=1 ./dev tests"),
    ("needs: absent", "sh", "kumiko infer --epochs 3"),
])
def test_a_wrong_block_fails(mark: str, language: str, text: str,
                             tmp_path: Path) -> None:
    page = page_of(f"<!-- {mark} -->\n```{language}\n{text}\n```\n", tmp_path)
    assert isinstance(follow(page)[2], AssertionError)


def test_rewriting_changes_only_the_output(tmp_path: Path) -> None:
    text = "Before\n```console\n$ cd examples\n$ basename $PWD\n{}```\nAfter\n"
    page = page_of(text.format("stale\nlines\n"), tmp_path)
    follow(page, rewrite=True)
    assert page.path.read_text("utf-8") == text.format("examples\n")
