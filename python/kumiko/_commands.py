"""The commands that need no model. Keyword arguments are their options."""

from collections.abc import Iterable

from . import _native
from ._arguments import Call, Data, Path, Text, path_bytes
from ._messages import UsageError
from ._model import Model
from ._results import Report, Scores

Part = Path | Text | Model


def evaluate(gold: Data, system: Data, **options: object) -> Scores:
    """Scores answers against gold data, as `kumiko eval`."""
    with Call() as call:
        return Scores(*_native.evaluate(
            call.arguments(gold=gold, system=system, **options)))


def compare(*systems: Part | list[Part], data: Data,
            **options: object) -> Report:
    """Sets systems side by side, as `kumiko compare`.

    The baseline comes first. A list is one model of several parts.
    """
    with Call() as call:
        names = [b"+".join(_as_file(part, call) for part in
                           (system if isinstance(system, list) else [system]))
                 for system in systems]
        if not names:
            raise UsageError("name the systems to compare")
        return Report(*_native.compare(
            [("MODEL", names), *call.arguments(data=data, **options)]))


def _as_file(part: Part, call: Call) -> bytes:
    if isinstance(part, Text):
        return call.write("text", ".pml", [part.text.encode()])
    if not isinstance(part, Model):
        return path_bytes(part)
    if not part.trained:
        raise UsageError("a Model to compare must be trained; to have it "
                         "trained here, give its formulas instead")
    return call.write("model", ".kumiko", [part._native.to_bytes()])


def build_frames(data: Data, output: Path, labels: bool = False,
                 **options: object) -> None:
    """Counts case frames in parsed text, as `kumiko frames build`."""
    with Call(".knp") as call:
        _native.build_frames(call.arguments(data=data, **options),
                             path_bytes(output), labels)


def merge_frames(parts: Iterable[Path | Text], output: Path,
                 **options: object) -> None:
    """Adds up frames files, as `kumiko frames merge`."""
    with Call(".frames") as call:
        _native.merge_frames(call.arguments(parts=parts, **options),
                             path_bytes(output))
