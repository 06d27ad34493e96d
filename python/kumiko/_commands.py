"""The commands that need no model. Keyword arguments are their options."""

from collections.abc import Iterable

from . import _native
from ._arguments import Call, Data, Path, Text, path_bytes
from ._results import Scores


def evaluate(gold: Data, system: Data, **options: object) -> Scores:
    """Scores answers against gold data, as `kumiko eval`."""
    with Call() as call:
        return Scores(*_native.evaluate(
            call.arguments(gold=gold, system=system, **options)))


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
