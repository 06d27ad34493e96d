"""A scratch folder with the examples' data, and a shell in it."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from support import COMMAND, RECIPES, SAMPLE

CORPUS = "--data knp --ids train.id --test-ids test.id"
# Two sentences in the columns of Universal Propositions.
ENGLISH = "".join(
    f"# sent_id = {name}\n"
    f"1\t{who}\t{who}\tNOUN\tNN\t_\t2\tnsubj\t_\t_\t_\tARG0\n"
    "2\tbit\tbite\tVERB\tVBD\t_\t0\troot\t_\t_\tbite.01\tV\n"
    f"3\t{whom}\t{whom}\tNOUN\tNN\t_\t2\tobj\t_\t_\t_\tARG1\n\n"
    for name, who, whom in [("one", "Dogs", "men"), ("two", "Cats", "mice")])


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        for example in (RECIPES, SAMPLE):
            shutil.copytree(example, path, dirs_exist_ok=True)

    def write(self, name: str, text: str) -> None:
        (self.path / name).write_text(text, "utf-8")

    def run(self, script: str, status: int = 0) -> str:
        """The standard output, or of a failure the standard error."""
        path = f"{COMMAND.resolve().parent}:{os.environ['PATH']}"
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script], cwd=self.path,
            env=os.environ | {"PATH": path}, stdin=subprocess.DEVNULL,
            capture_output=True, encoding="utf-8")
        assert done.returncode == status, f"{script}\n{done.stderr}"
        return done.stderr if status else done.stdout

    def tables(self, command: str) -> dict[str, list[dict[str, Any]]]:
        """The rows of each table, by its title."""
        return {table["title"]: table["rows"] for table in
                json.loads(self.run(f"{command} --json"))["tables"]}
