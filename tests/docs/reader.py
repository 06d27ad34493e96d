"""Does what a page says, block by block, in a folder of its own.

docs/development.md lists the kinds of block and their marks.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from commands import check_command, simple_commands
from pages import BUILD, ROOT, Block, Page

MARKS = {"after", "file", "from", "needs", "not run", "stand-in"}
CORPORA = ROOT.parent / "shared" / "corpora"
# How a file of each kind is read. The model is the block's `after` mark.
READERS = {
    "atoms": "kumiko eval --gold {file} --system {file}",
    "knp": "kumiko atoms --data {file}",
    "mln": "kumiko check {file}",
    "pml": "kumiko check {model} {file}",
    "python": "python3 {file}",
    "weights": "kumiko check {model} --weights {file}",
}
# These mean nothing alone, so a later block or a source file has to use them.
PARTS = {"cpp", "db", "text"}


class Skipped(Exception):
    """A block, or some claim of it, could not be tried here."""


def without_times(transcript: str) -> str:
    """Drops the figures of any table that is called Seconds."""
    return re.sub(r"^Seconds\n(.+\n)+",
                  lambda table: re.sub(r"[ \d]", "", table[0]),
                  transcript, flags=re.M)


def session_commands(session: str) -> list[str]:
    return re.findall(r"^\$ ((?:.*\\\n)*.*)", session, re.M)


def file_name(block: Block) -> str | None:
    named = re.match(r"(?://|#) ([\w-]+\.\w+)\b", block.text)
    return block.marks.get("file", named[1] if named else None)


def lay_out_sample_as(corpus: Path) -> None:
    """The sample corpus, with the folders and splits of a public one."""
    sample = ROOT / "examples" / "sample-corpus"
    shutil.copytree(sample / "knp", corpus / "knp", dirs_exist_ok=True)
    lists = corpus / ("id/split_for_pas" if corpus.name == "kwdlc" else "id")
    lists.mkdir(parents=True, exist_ok=True)
    train = (sample / "train.id").read_text().splitlines(keepends=True)
    (lists / "train.id").write_text("".join(train[:-7]))
    (lists / "dev.id").write_text("".join(train[-7:]))
    shutil.copy(sample / "test.id", lists)


class Reader:
    def __init__(self, page: Page, scratch: Path) -> None:
        self.page = page
        self.scratch = scratch
        self.folder = scratch / "kumiko"
        for name in ("bench", "examples"):
            shutil.copytree(ROOT / name, self.folder / name)
        (self.folder / "docs").mkdir()
        programs = scratch / "bin"
        programs.mkdir()
        (programs / "kumiko").symlink_to(BUILD / "kumiko")
        (programs / "python3").symlink_to(sys.executable)
        self.environment = os.environ | {
            "PATH": f"{programs}:{os.environ['PATH']}",
            "LC_ALL": "C.UTF-8",
            "PYTHONPATH": str(BUILD / "python"),
            # The library as it lies in the build folder.
            "PKG_CONFIG_PATH": str(BUILD / "meson-uninstalled"),
            "CPATH": str(ROOT),
            "LIBRARY_PATH": str(BUILD),
            # Keeps an example that lacks its mark off the network.
            "GIT_ALLOW_PROTOCOL": "file",
        }
        #: What each session really printed, by the line of its block.
        self.transcripts: dict[int, str] = {}

    def follow(self, block: Block) -> None:
        """Raises AssertionError or Skipped."""
        assert set(block.marks) <= MARKS, f"unknown mark: {block.marks}"
        assert block.text.strip(), "the block is empty"
        if block.language in ("sh", "console"):
            self.follow_shell(block)
        elif block.language in READERS or block.language in PARTS:
            self.follow_file(block)
        else:
            raise AssertionError(f"no way to check ```{block.language}")

    def run(self, script: str) -> tuple[int, str]:
        """The status and the output. A change of folder lasts."""
        last_folder = self.scratch / "folder"
        remember = shlex.quote(f"pwd > {shlex.quote(str(last_folder))}")
        done = subprocess.run(
            ["bash", "-c", f"trap {remember} EXIT\n{script}"],
            cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        self.folder = Path(last_folder.read_text().removesuffix("\n"))
        return done.returncode, done.stdout

    def must_run(self, script: str) -> None:
        status, output = self.run(f"set -eo pipefail\n{script}")
        assert status == 0, f"{script}\nexit status {status}:\n{output}"

    def follow_shell(self, block: Block) -> None:
        script = (block.text if block.language == "sh"
                  else "\n".join(session_commands(block.text)))
        if "not run" in block.marks:
            assert block.language == "sh", "shown output has to be checked"
            for command in simple_commands(script):
                check_command(command)
        elif "stand-in" in block.marks:
            for corpus in block.marks["stand-in"].split():
                lay_out_sample_as(self.folder / corpus)
            self.must_run(script)
            raise Skipped("ran on the sample corpus, so the figures for "
                          f"{block.marks['stand-in']} are not checked")
        else:
            if "needs" in block.marks:
                self.bring_in(block.marks["needs"], script)
            if block.language == "sh":
                self.must_run(script)
            else:
                self.replay(block)

    def bring_in(self, corpus: str, script: str) -> None:
        if not (CORPORA / corpus).exists():
            for command in simple_commands(script):
                if command[0] == "kumiko":
                    check_command(command)
            raise Skipped(f"needs ../shared/corpora/{corpus}")
        shutil.copytree(CORPORA / corpus, self.folder, dirs_exist_ok=True,
                        copy_function=shutil.copyfile)

    def replay(self, block: Block) -> None:
        transcript = "".join(f"$ {command}\n{self.run(command)[1]}"
                             for command in session_commands(block.text))
        if without_times(transcript) != without_times(block.text):
            self.transcripts[block.line] = transcript
        assert without_times(transcript) == without_times(block.text), (
            "KUMIKO_REWRITE_DOCS=1 puts the real output into the page")

    def follow_file(self, block: Block) -> None:
        assert not {"needs", "not run", "stand-in"} & set(block.marks), (
            "that mark is only for shell commands")
        name = file_name(block)
        if "from" in block.marks:
            path = ROOT / block.marks["from"]
            assert " ".join(block.text.split()) in " ".join(
                path.read_text("utf-8").split()), f"not in {path}"
        else:
            path = (self.folder / name if name
                    else self.scratch / f"block.{block.language}")
            path.write_text(block.text, "utf-8")
        if block.language in READERS:
            self.must_run(READERS[block.language].format(
                file=shlex.quote(str(path)),
                model=block.marks.get("after", "")))
        elif "from" not in block.marks:
            assert name and self.is_used_later(name, block), (
                "no later command reads this file")

    def is_used_later(self, name: str, block: Block) -> bool:
        return any(name in later.text for later in self.page.blocks
                   if later.line > block.line and "not run" not in later.marks
                   and later.language in ("sh", "console", "python"))
