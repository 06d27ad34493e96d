"""Errors and messages."""

import logging
from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    """Lines and columns count from 1, and 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0


@dataclass(frozen=True)
class Diagnostic:
    """One thing that is the matter. Act on its code, not on its message."""

    code: str
    message: str
    place: Place | None = None
    notes: tuple["Diagnostic", ...] = ()


class Error(Exception):
    """The base of kumiko's exceptions.

    `diagnostics` has each mistake. `code` and `place` are those of the first.
    """

    def __init__(self, message: str,
                 diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(message)
        self.diagnostics = diagnostics or (Diagnostic("bad_request", message),)
        self.code = self.diagnostics[0].code
        self.place = self.diagnostics[0].place


class InputError(Error):
    """A fault in formulas or data, or a file that is out of reach."""


class UsageError(Error, ValueError):
    """Arguments that make no sense, alone or together."""


def log(message: str, is_warning: bool) -> None:
    level = logging.WARNING if is_warning else logging.INFO
    logging.getLogger("kumiko").log(level, message)


def missing_extra(extra: str,
                  missing: ModuleNotFoundError) -> ModuleNotFoundError:
    """What to raise when a module lacks what its extra of that name brings."""
    return ModuleNotFoundError(
        f"kumiko.{extra} needs {missing.name}; run: pip install "
        f"'kumiko[{extra}]'", name=missing.name)
