"""What the sections share: the programs, the inputs and a scratch folder."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from atoms import split_worlds
from process import Command
from programs import Kumiko, Oracle, Samplers, Thebeast
from workloads import WORKLOADS
from workloads.workload import SIZES, Files, Workload

QUICK_SHARE = 0.04
GLOBAL_MODEL = ("signature.pml", "local.pml", "hard.pml", "soft.pml")


class MissingInput(Exception):
    """A section needs data that is not part of the project."""


@dataclass(frozen=True)
class Generated:
    workload: Workload
    size: int
    files: Files


def generate(folder: Path, share: float) -> list[Generated]:
    workloads = [make() for make in WORKLOADS]
    return [Generated(workload, size, workload.write(folder, size, share))
            for workload in workloads for size in SIZES]


@dataclass
class Bench:
    kumiko: Kumiko
    thebeast: Thebeast | None
    samplers: Samplers
    ginza: Path | None  # A Python that has it.
    shared: Path
    folder: Path
    quick: bool

    @property
    def share(self) -> float:
        """How much of each input is used."""
        return QUICK_SHARE if self.quick else 1

    @property
    def limit(self) -> float:
        """Seconds after which a run on a generated workload is stopped."""
        return 5 if self.quick else 60

    def external(self, name: str) -> Path:
        path = self.shared / name
        if not path.exists():
            raise MissingInput(f"{path} does not exist")
        return path

    def reference(self, name: str) -> Path:
        return self.external("workload") / name

    def reference_formulas(self, *more: str) -> list[Path]:
        return [self.reference(name) for name in (*GLOBAL_MODEL, *more)]

    def text_weights(self) -> Command:
        """The options that give the reference formulas thebeast's weights."""
        return ["--global", self.reference("global.atoms"),
                "--weights", self.reference("global.weights")]

    def reference_worlds(self, *splits: str) -> Path:
        worlds = [world for split in splits
                  for world in split_worlds(self.reference(f"{split}.atoms"))]
        path = self.folder / f"{'-'.join(splits)}.atoms"
        kept = worlds[:round(len(worlds) * self.share)]
        path.write_text("".join(kept), "utf-8")
        return path

    @cached_property
    def all_worlds(self) -> Path:
        return self.reference_worlds("train", "dev", "test")

    @cached_property
    def oracle(self) -> Oracle:
        return Oracle(self.reference("oracle.cpp"), self.folder / "oracle")

    @cached_property
    def generated(self) -> list[Generated]:
        return generate(self.folder, self.share)
