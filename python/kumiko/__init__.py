"""Markov Logic with exact inference. See docs/python.md."""

from _kumiko_installed import name_dictionaries

from ._analyser import Analyser, Sentence, analyse
from ._arguments import Text
from ._commands import (audit, build_frames, check, compare, errors,
                        evaluate, merge_frames, suggest)
from ._messages import Diagnostic, Error, InputError, Place, UsageError
from ._model import Model
from ._native import version as __version__
from ._results import (Answer, Answers, Facts, Report, RunnerUp, Scores,
                       Suggestions, Table)

__all__ = [
    "Analyser", "Answer", "Answers", "Diagnostic", "Error", "Facts",
    "InputError", "Model", "Place", "Report", "RunnerUp", "Scores", "Sentence",
    "Suggestions", "Table", "Text", "UsageError", "__version__", "analyse",
    "audit", "build_frames", "check", "compare", "errors", "evaluate",
    "merge_frames", "suggest",
]

name_dictionaries()
