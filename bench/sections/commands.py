"""Every command, on inputs that grow tenfold in each of three ways."""

import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import kwdlc
from bench import Bench
from process import Command, Run, measure, median_runs, output_of
from report import NOT_MEASURED, Report, time_and_memory
from workloads.roles import Roles

REPEAT_SECONDS = 0.3
USUAL_DOCUMENTS = 100
FEWEST_DOCUMENTS = 8  # So that `suggest` can hold some out.
# The base form of a verb that starts a phrase.
LEADING_VERB = re.compile(r"^\+ .*\n\S+ \S+ (\S+) 動詞 ", re.MULTILINE)
WEIGHTED = re.compile(r"^factor[^;]*\* \w+\([^;*]*\);|^features [\s\S]*?^}",
                      re.MULTILINE)
# A weight's name, at the end of a statement or the start of a block's line.
WEIGHT = re.compile(r"(?<=\* )\w+(?=\([^;*]*\);)|(?<=^  )\w+(?=:)",
                    re.MULTILINE)

SCRIPT = """
include "roles.pml"; include "more-roles.pml";
load corpus from "roles-{size}.atoms";
collect; save corpus to instances "roles.instances"; learn for 1 epochs;
save weights to dump "roles.dump"; test to "roles.answers";
"""
PYTHON = """
import sys
sys.path.insert(0, sys.argv[1])
import kumiko
model = kumiko.Model(sys.argv[2])
if sys.argv[3:]:
    model.infer(sys.argv[3])
"""


@dataclass(frozen=True)
class Size:
    """How many times the usual documents, length and formulas."""

    label: str
    documents: float = 1
    length: int = 1
    formulas: int = 1


SIZES = (Size("Small", documents=0.1), Size("Usual"),
         Size("10× documents", documents=10), Size("10× length", length=10),
         Size("10× formulas", formulas=10))


def more_formulas(source: str, times: int) -> str:
    """Further copies of the weighted formulas, with weights of their own."""
    weighted = "".join(f"{part}\n" for part in WEIGHTED.findall(source))
    return "".join(WEIGHT.sub(rf"\g<0>Copy{copy}", weighted)
                   for copy in range(1, times))


class Inputs:
    """The files of one size. Later jobs read what earlier ones wrote."""

    def __init__(self, bench: Bench, size: Size, texts: list[str]) -> None:
        self.bench = bench
        self.size = size
        self.folder = bench.folder / f"commands-{SIZES.index(size)}"
        self.corpus = self.folder / "corpus"
        self.data = self.corpus / "knp"
        self.model = self.folder / "model.kumiko"
        self.formulas = self.folder / "more.pml"
        self.text = self.folder / "plain.txt"
        self.verb = LEADING_VERB.findall("".join(texts[:FEWEST_DOCUMENTS]))[0]
        count = round(USUAL_DOCUMENTS * size.documents * bench.share)
        parts = texts[:max(count, FEWEST_DOCUMENTS) * size.length]
        documents = kwdlc.joined(parts, size.length)
        self.write_corpus(documents)
        self.text.write_text("".join(map(kwdlc.plain_text, documents)),
                             "utf-8")
        joint = output_of([bench.kumiko.program, "check", "joint", "--expand"])
        self.formulas.write_text(more_formulas(joint, size.formulas), "utf-8")

    def write_corpus(self, documents: list[str]) -> None:
        ids = [kwdlc.document_id(i) for i in range(len(documents))]
        self.data.mkdir(parents=True)
        for name, text in zip(ids, documents):
            (self.data / f"{name}.knp").write_text(text, "utf-8")
        (self.corpus / "id").mkdir()
        part = len(ids) // 5
        for split, names in (("test", ids[:part]), ("dev", ids[part:2 * part]),
                             ("train", ids[2 * part:])):
            for folder in (self.corpus, self.corpus / "id"):
                (folder / f"{split}.id").write_text("\n".join(names))

    def script(self) -> Path:
        size, roles = self.size, Roles()
        share = (USUAL_DOCUMENTS * size.documents * size.length
                 * self.bench.share / roles.worlds_at_size_one)
        files = roles.write(self.folder, size.length, share)
        (self.folder / "more-roles.pml").write_text(
            more_formulas(files.formulas.read_text(), size.formulas))
        path = self.folder / "script.pml"
        path.write_text(SCRIPT.format(size=size.length))
        return path

    def commit(self) -> str:
        """Makes the corpus a repository, for `corpus get` to clone."""
        git: Command = ["git", "-C", self.corpus, "-c", "user.name=bench",
                        "-c", "user.email=", "-c", "commit.gpgSign=false"]
        for step in (["init"], ["add", "."], ["commit", "-m", "Corpus"]):
            output_of([*git, *step])
        return output_of([*git, "rev-parse", "HEAD"]).strip()

    def jobs_with_formulas(self) -> dict[str, Command]:
        source: Command = ["joint", self.formulas]
        data: Command = ["--data", self.data]
        trained: Command = [self.model, *data]
        return {
            "`check`": ["check", *source],
            "`check --data`": ["check", *source, *data],
            "`check --expand`": ["check", *source, "--expand"],
            "`train`": ["train", *source, *data, "--epochs", "1",
                        "-o", self.model],
            "`infer`": ["infer", *trained, "-o", self.folder / "answers.knp"],
            "`infer --html`": ["infer", *trained,
                               "--html", self.folder / "page.html"],
            "`infer --marginals`": ["infer", *trained, "--marginals",
                                    "--to", "jsonl"],
            "`weights`": ["weights", self.model],
            "`audit`": ["audit", *trained],
            "`explain`": ["explain", *trained, "--world", kwdlc.document_id(0),
                          "--atom", 'role(2, -1, "ガ")'],
            "`compare`": ["compare", "pas-global", f"joint+{self.formulas}",
                          *data, "--test-ids", self.corpus / "test.id",
                          "--epochs", "1"],
            "`run`": ["run", self.script()],
        }

    def jobs_without_formulas(self) -> dict[str, Command]:
        frames = self.folder / "corpus.frames"
        layers = self.folder / "layers"
        scored: Command = ["eval", "--gold", self.data,
                           "--system", self.folder / "answers.knp"]
        jobs: dict[str, Command] = {
            "`eval`": scored,
            "`eval --html`": [*scored, "--html", self.folder / "page.html"],
            "`errors`": ["errors", self.folder / "answers.knp",
                         "--data", self.data],
            "`atoms`": ["atoms", "--data", self.data],
            "`frames build`": ["frames", "build", "--data", self.data,
                               "--labels", "-o", frames],
            "`frames merge`": ["frames", "merge", frames, frames,
                               "-o", self.folder / "merged.frames"],
            "`frames show`": ["frames", "show", self.verb, "--frames", frames],
            "`corpus get`": ["corpus", "get", "kwdlc", "--from", self.corpus,
                             "--commit", self.commit(),
                             "-o", self.folder / "clone"],
            "`demo --corpus`": ["demo", "--corpus", self.corpus],
            "`suggest`": ["suggest", "pas-local", "--data", self.data],
        }
        if self.size.documents * self.bench.share >= 1:  # Enough for folds.
            jobs["`setup`"] = ["setup", "japanese", "--corpus", self.corpus,
                               "-o", layers]
            jobs["`analyse`"] = ["analyse", self.text, "--model", layers]
        experiments: dict[str, Command] = {
            "yoshikawa": [], "sasano": [], "joint": ["--no-ablations"]}
        is_large = self.size.documents * self.size.length > 1
        for name in ["yoshikawa"] if is_large else experiments:
            jobs[f"`reproduce {name}`"] = [
                "reproduce", name, "--corpus", self.corpus, "--epochs", "1",
                *experiments[name]]
        return jobs

    def jobs(self) -> dict[str, Command]:
        kumiko = self.bench.kumiko.program
        arguments = self.jobs_with_formulas()
        if self.size.formulas == 1:
            arguments |= self.jobs_without_formulas()
        jobs: dict[str, Command] = {label: [kumiko, *words]
                                    for label, words in arguments.items()}
        module = kumiko.parent / "python"
        if any(module.glob("kumiko/*.so")):
            load: Command = [sys.executable, "-c", PYTHON, module, self.model]
            jobs["Python: `Model`"] = load
            jobs["Python: `Model`, `infer`"] = [*load, self.data]
        return jobs

    def time(self, command: Command) -> Run:
        def once() -> Run:
            shutil.rmtree(self.folder / "clone", ignore_errors=True)
            return measure(command, self.bench.limit)

        return median_runs([once], REPEAT_SECONDS)[0]


def run(bench: Bench) -> Report:
    report = Report()
    texts = kwdlc.documents(bench, "train")
    cells: dict[str, dict[Size, str]] = {}
    for size in SIZES:
        inputs = Inputs(bench, size, texts)
        for label, command in inputs.jobs().items():
            timed = report.record(f"{label}, {size.label.lower()}",
                                  inputs.time(command))
            cells.setdefault(label, {})[size] = time_and_memory(timed)
    table = report.table("Command", *(size.label for size in SIZES))
    for label, row in cells.items():
        table.add(label, *(row.get(size, NOT_MEASURED) for size in SIZES))
    return report
