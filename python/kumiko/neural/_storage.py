"""Files of tensors. They are safetensors, so loading one runs no code."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from .._messages import Diagnostic, InputError, Place

# It also stands for the network's shape, and for how facts become its input.
VERSION = 1

ENCODER_FILE = "encoder.safetensors"
CHECKPOINT_FILE = "checkpoint.safetensors"
FORMULAS_FILE = "formulas.kumiko"


def file_error(path: Path, code: str, message: str) -> InputError:
    return InputError(f"{path}: {message}",
                      (Diagnostic(code, message, Place(str(path))),))


def write_tensors(path: Path, kind: str, tensors: Mapping[str, Tensor],
                  notes: Mapping[str, str]) -> None:
    """Replaces the file at one stroke, so a kill leaves the old one whole."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        # safetensors may make a file that only its owner can read.
        partial.touch()
        usual_mode = partial.stat().st_mode
        save_file({name: tensor.cpu().contiguous()
                   for name, tensor in tensors.items()}, partial,
                  {**notes, "kumiko": kind, "version": str(VERSION)})
        partial.chmod(usual_mode)
        with partial.open("rb") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    except (OSError, SafetensorError) as error:
        raise file_error(path, "cannot_write",
                         f"cannot write it: {error}") from error
    finally:
        partial.unlink(missing_ok=True)


def read_tensors(path: Path,
                 kind: str) -> tuple[dict[str, Tensor], dict[str, str]]:
    try:
        with safe_open(path, "pt") as file:
            notes = file.metadata() or {}
            if notes.get("kumiko") != kind:
                raise file_error(path, "damaged_file",
                                 f"it is no {kind} of kumiko")
            if notes.get("version") != str(VERSION):
                raise file_error(
                    path, "newer_format",
                    f"its format is {notes.get('version')}, and this kumiko "
                    f"reads {VERSION}; upgrade kumiko")
            return {name: file.get_tensor(name) for name in file.keys()}, notes
    except OSError as error:
        raise file_error(path, "cannot_read",
                         f"cannot read it: {error}") from error
    except SafetensorError as error:
        raise file_error(path, "damaged_file",
                         f"it is cut short or damaged: {error}") from error
