"""Markov Logic with exact inference. See docs/python.md."""

from ._arguments import Text
from ._commands import build_frames, compare, evaluate, merge_frames
from ._messages import Error, InputError, UsageError
from ._model import Model
from ._native import version as __version__
from ._results import Answer, Report, RunnerUp, Scores, Table

__all__ = [
    "Answer", "Error", "InputError", "Model", "Report", "RunnerUp", "Scores",
    "Table", "Text", "UsageError", "__version__", "build_frames", "compare",
    "evaluate", "merge_frames",
]
