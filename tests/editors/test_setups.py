"""The files in editors/."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, ROOT


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim")
def test_neovim(tmp_path: Path) -> None:
    (tmp_path / "init.lua").write_text(
        f"vim.opt.runtimepath:append([[{ROOT}/editors/neovim]])\n"
        f"vim.g.kumiko_path = [[{COMMAND.resolve()}]]\n", "utf-8")
    (tmp_path / "mine.pml").write_text(
        'include "pas-global";\nfactor: if word(p,"𠮷野家") & '
        'particle(a,"を") add [role(p,a,"ヺ")] * 1;\n', "utf-8")
    homes = {f"XDG_{name}_HOME": str(tmp_path)
             for name in ("CACHE", "CONFIG", "DATA", "STATE")}
    done = subprocess.run(
        ["nvim", "--headless", "-u", "init.lua", "-i", "NONE", "-n", "-S",
         Path(__file__).with_name("session.lua"), "-c", "qall!"],
        cwd=tmp_path, env=os.environ | homes, stdin=subprocess.DEVNULL,
        capture_output=True, encoding="utf-8")
    assert done.stdout, done.stderr
    seen = json.loads(done.stdout)
    assert seen.pop("hover").startswith("particle(Int, ")
    assert seen["choices"] == ['"ガ"', '"ヲ"', '"ニ"']
    assert seen["definition"] == ["signature.pml", "role"]
    assert (seen["marked"], seen["colour"]) == ('"ヺ"', "Statement")


def test_each_statement_has_a_colour_and_a_description() -> None:
    def words_of(path: str, pattern: str) -> set[str]:
        listed, = re.findall(pattern, (ROOT / path).read_text("utf-8"), re.S)
        return set(re.findall("[a-z]+", listed))

    keywords = words_of("formulas/parsing/grammar.h",
                        r"kModelKeywords =.*?\{(.*?)\}")
    for path in ("vscode/pml.tmLanguage.json", "neovim/syntax/pml.vim"):
        assert words_of(f"editors/{path}", r"\((auxiliary.*?)\)") == keywords
    notes = (ROOT / "workbench/editor/keywords.h").read_text("utf-8")
    # `index` is accepted for thebeast's sake, and does nothing.
    assert keywords - set(re.findall(r'\{"(\w+)",', notes)) == {"index"}
