"""`corpus get` and `reproduce` for the worked examples, on made-up sources."""

import collections
import io
import json
import os
import pickle
import random
import re
import subprocess
from pathlib import Path
from typing import Any

import numpy
import pytest
from support import RECIPES, ROOT, command

PEOPLE = ["Ann Lee", "Bo", "Cy Young", "Di"]
PLACES = ["Oslo", "New York", "Lima"]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def get(name: str, files: dict[str, bytes], status: int = 0) -> str:
    """Commits the files, and gets the corpus from there. Gives messages."""
    for path, content in (files | {"LICENSE": b"Free to test\n"}).items():
        Path("source", path).parent.mkdir(parents=True, exist_ok=True)
        Path("source", path).write_bytes(content)
    commit = subprocess.check_output(
        "git init -q && git config uploadpack.allowFilter true && git add . &&"
        "git -c user.name=t -c user.email=t@t commit -qm t &&"
        "git rev-parse HEAD", shell=True, cwd="source", text=True).strip()
    arguments = ["corpus", "get", name, "--from", "source", "--commit", commit]
    messages = command(*arguments, status=status).stderr
    if status == 0:
        assert "already" in command(*arguments).stdout
        assert "Free to test" in Path(name, "SOURCE").read_text()
    assert {*os.listdir()} == ({"source"} if status else {"source", name})
    return messages


def reproduce_all(name: str) -> None:
    """Every file of the example is there, and its experiments run."""
    for path in (ROOT / "examples" / name).glob("*ml"):
        assert Path(name, path.name).read_text() == path.read_text()
    others = {*Path(name).glob("*.toml")} - {Path(name, "experiment.toml")}
    for experiment in (Path(name), *others):
        tables = command("reproduce", experiment).stdout
        assert "95% from" in tables and "global" in tables


def sentence(number: int) -> str:
    person, place = PEOPLE[number % 4].split(), PLACES[number % 3].split()
    words = [*person, "lives", '"', f"in{number}", *place]
    tags = ["B-Peop", "I-Peop"][:len(person)] + ["O"] * 3 + [
        "I-Loc" if number == 1 else "B-Loc", "I-Loc"]
    lines = [f"{i}\t{word}\t{tag}\t" + (
        f"['Live_In']\t[{len(words) - 1}]" if i == len(person) - 1
        else f"['N']\t[{i}]")
        for i, (word, tag) in enumerate(zip(words, tags))]
    return "\n".join([f"#doc {number}", *lines, ""])


def test_conll04() -> None:
    splits = {"train": range(12), "dev": [12, 13], "test": [16, 14]}
    get("conll04", {f"data/CoNLL04/{name}.txt":
                    "".join(map(sentence, numbers)).encode()
                    for name, numbers in splits.items()})

    def rows(path: str) -> list[str]:
        return Path("conll04", path).read_text().splitlines()[1:]

    assert rows("test/entity.csv") == [
        "16,0,1,Peop", "16,5,6,Loc", "14,0,1,Peop", "14,5,5,Loc"]
    assert rows("test/relation.csv") == [
        "16,0,1,5,6,Live_In", "14,0,1,5,5,Live_In"]
    assert rows("test/word.csv")[3] == '16,3,""""'
    assert "1,4,5,Loc" in rows("train/entity.csv")
    reproduce_all("conll04")


def test_citations() -> None:
    get("citations", {"data/tagged_references.txt": "".join(
        f"<NEWREFERENCE>\n<author> {PEOPLE[n % 4]}. </author> <title> On\n"
        f"x-{n}, </title> <date> {1950 + n}. </date>\n"
        for n in range(50)).encode()})
    splits = {path.stem: path.read_text().strip().split("\n\n")
              for path in Path("citations").glob("*.columns")}
    assert {name: len(splits[name]) for name in splits} == {
        "few": 2, "train": 30, "dev": 10, "test": 10}
    references = {*splits["train"], *splits["dev"], *splits["test"]}
    assert len(references) == 50 and splits["few"] == splits["train"][:2]
    assert ("Bo\tAuthor\n.\tAuthor\nOn\tTitle\nx\tTitle\n-\tTitle\n1\tTitle\n"
            ",\tTitle\n1951\tDate\n.\tDate") in references
    reproduce_all("citations")


class csr_matrix:
    """Pickles as SciPy's class of this name does."""

    def __init__(self, rows: list[list[int]]) -> None:
        self.indptr = numpy.cumsum([0, *map(len, rows)], dtype="<i4")
        self.indices = numpy.array(sum(rows, []), "<i4")


class Python2Pickler(pickle._Pickler):
    """Writes bytes as the strings that Python 2 had."""

    def save(self, value: Any, *_: Any) -> None:
        if isinstance(value, bytes):
            getattr(self, "write")(
                pickle.BINSTRING + len(value).to_bytes(4, "little") + value)
        else:
            getattr(super(), "save")(value)


def planetoid_files(**parts: Any) -> dict[str, bytes]:
    files = {}
    for name, value in parts.items():
        file = io.BytesIO()
        Python2Pickler(file, 2).dump(value)
        files[f"data/ind.cora.{name}"] = file.getvalue()
    return files


def test_cora() -> None:
    test = random.Random(1).sample(range(520, 530), 10)
    others = list(range(520))

    def words(papers: list[int]) -> csr_matrix:
        return csr_matrix([[paper % 7, 200 + paper % 3] for paper in papers])

    def topics(papers: list[int]) -> Any:
        return numpy.eye(7, dtype="<i4")[[paper % 7 for paper in papers]]

    graph = collections.defaultdict(list, {0: [7, 7, 0], 7: [0], 525: [14]})
    get("cora", planetoid_files(
        allx=words(others), ally=topics(others), y=topics(others[:14]),
        tx=words(test), ty=topics(test), graph=graph
    ) | {"data/ind.cora.test.index": "\n".join(map(str, test)).encode()})

    def lines(name: str) -> list[str]:
        return Path("cora", name).read_text().splitlines()

    assert lines("link.csv") == ["paper,other", "0,7", "14,525"]
    assert lines("word.csv")[1:] == [f"{paper},{word}" for paper in range(530)
                                     for word in (paper % 7, 200 + paper % 3)]
    assert [line for line in lines("topic.csv") if "Theory" in line] == [
        f"{paper},Theory" for paper in range(0, 530, 7)]
    for name, papers in (("train", range(14)), ("dev", range(14, 514)),
                         ("many", others), ("test", range(520, 530))):
        assert lines(f"{name}.id") == [*map(str, papers)]
    reproduce_all("cora")


def test_a_pickle_runs_nothing_and_a_failure_leaves_nothing() -> None:
    makes_a_folder = b"cos\nmkdir\n(Vmade\ntR."
    assert "os.mkdir is no plain data" in get(
        "cora", {"data/ind.cora.test.index": b"1\n",
                 "data/ind.cora.ally": makes_a_folder}, status=1)


@pytest.mark.parametrize("formulas, message", [
    ("factor: field(i,Food);", ""),
    ("factor: add [field(i,Food)] * more();", "cannot learn the weight 'more'")
])
def test_formulas_at_test_time(formulas: str, message: str) -> None:
    Path("more.pml").write_text(formulas)
    Path("experiment.toml").write_text(
        f'data = "{RECIPES}/train.atoms"\ntest = "{RECIPES}/test.atoms"\n'
        f'[[system]]\nmodel = "{RECIPES}/local.pml"\nat-test = "more.pml"\n')
    done = command("reproduce", ".", "--json", status=1 if message else 0)
    assert message in done.stderr
    if not message:
        gold = re.findall(r"^\d+ (Amount|Unit|Food|Note)$",
                          (RECIPES / "test.atoms").read_text(), re.M)
        row, = json.loads(done.stdout)["tables"][-1]["rows"]
        assert row["F"] == pytest.approx(100 * gold.count("Food") / len(gold))


def test_reproduce_says_how_to_get_the_data() -> None:
    assert "`kumiko corpus get cora`" in command("reproduce", "cora",
                                                 status=2).stderr
