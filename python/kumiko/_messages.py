"""Errors and messages, in the command line's words."""

import logging
import os
import re
import tempfile

SCRATCH_PREFIX = "kumiko-call-"


class Error(Exception):
    """The base of kumiko's exceptions."""


class InputError(Error):
    """A fault in formulas or data, or a file that is out of reach."""


class UsageError(Error, ValueError):
    """Arguments that make no sense, alone or together."""


def tidy(message: str) -> str:
    """Drops the folder and extension of files that stood in for values."""
    folder = re.escape(os.path.join(tempfile.gettempdir(), SCRATCH_PREFIX))
    return re.sub(folder + r"\w+/(<[^>]*>)[.\w]*", r"\1", message)


def log(message: str, is_warning: bool) -> None:
    level = logging.WARNING if is_warning else logging.INFO
    logging.getLogger("kumiko").log(level, tidy(message))
