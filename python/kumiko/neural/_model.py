"""A trained encoder and the formulas that read its scores, used as one."""

from __future__ import annotations

import os
import pathlib
import stat
from collections.abc import Iterator
from typing import Any

from .. import _analyser
from .. import _model as core
from .._arguments import Data, File, Path, Text
from .._messages import InputError, UsageError
from .._results import Answers, Facts, Scores
from ._encoder import Encoder, read_worlds
from ._storage import ENCODER_FILE, FORMULAS_FILE

READING = ("ids", "format", "encoding", "threads")


def lasting(value: Any) -> Any:
    """The same value, in a form that can be read twice."""
    value = list(value) if isinstance(value, Iterator) else value
    for source in value if isinstance(value, (list, tuple)) else [value]:
        if isinstance(source, (str, os.PathLike)) and (
                source == "-" or is_pipe(source)):
            raise UsageError(f"{source} can be read only once, but the "
                             "encoder and the formulas both need it; save it "
                             "in a file")
    return value


def is_pipe(path: Path) -> bool:
    # Unlike Path.is_fifo, `exists` takes any string without an exception.
    return os.path.exists(path) and stat.S_ISFIFO(os.stat(path).st_mode)


class Model:
    """The folder that `train` wrote, and any further formula files.

    The methods are those of kumiko.Model, and take the same options.
    """

    def __init__(self, folder: Path, *more: File, device: str = "cpu") -> None:
        self.formulas = core.Model(pathlib.Path(folder, FORMULAS_FILE), *more)
        self.encoder = Encoder.load(pathlib.Path(folder, ENCODER_FILE), device)

    def infer(self, data: Data, **options: Any) -> Answers:
        return self.formulas.infer(**self._with_scores(data, options))

    def write(self, data: Data, output: Path, to: str = "",
              **options: Any) -> None:
        self.formulas.write(output=output, to=to,
                            **self._with_scores(data, options))

    def test(self, data: Data, **options: Any) -> Scores:
        return self.formulas.test(**self._with_scores(data, options))

    def _with_scores(self, data: Data,
                     options: dict[str, Any]) -> dict[str, Any]:
        options = options | {"data": lasting(data)}
        if isinstance(options.get("ids"), Iterator):
            options["ids"] = list(options["ids"])
        scores = self.encoder.scores(
            options["data"], **{key: options.get(key) for key in READING})
        if not scores:
            raise InputError("the data holds no document")
        given = options.get("with_") or []
        others = (given if isinstance(given, (list, tuple, Iterator))
                  else [given])
        return options | {"with_": [scores, *others]}


class Analyser(_analyser.Analyser):
    """kumiko.Analyser, with `model`, or its folder, for the arguments.

    `models` say where the parser is, if `kumiko setup` put it elsewhere.
    """

    def __init__(self, model: Model | Path,
                 *models: File | core.Model) -> None:
        if not isinstance(model, Model):
            model = Model(model)
        super().__init__(model.formulas, *models)
        self._encoder = model.encoder

    def _analyse(self, options: dict[str, Any], texts: list[bytes],
                 to: str) -> list[str]:
        # The text is parsed twice, which takes little beside the encoder.
        worlds = [
            Facts(f"{part}.{number}", world.document, world.atoms)
            for part, parse in enumerate(self._native.parse_parts(options,
                                                                  texts))
            for number, world in enumerate(read_worlds(Text(parse)))]
        scores = self._encoder.scores_of(worlds)
        return super()._analyse(options | {"with_": scores or None}, texts, to)

    def __getstate__(self) -> Any:
        return super().__getstate__(), self._encoder

    def __setstate__(self, state: Any) -> None:
        models, self._encoder = state
        super().__setstate__(models)
