"""The commands that are no methods of a Model. Keywords are their options."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from . import _native
from ._arguments import (Data, Dialect, File, Ids, Inference, Learner, Names,
                         Path, Query, Solver, path_bytes,
                         refuses_unknown_keywords)
from ._messages import UsageError
from ._model import Model, name_of, with_sources
from ._results import Report, Scores, Suggestions

Part = File | Model


@refuses_unknown_keywords
def check(
        first: Part, *more: File, data: Data | None = None,
        facts: bool = False, expand: bool = False,
        weights: File | None = None, global_: Data | None = None,
        without: Names = (), given: Names = (), word_list: File | None = None,
        juman_dic: Path | None = None, noun_classes: File | None = None,
        frames: File | None = None,
        frame_labels: Literal["yes", "no"] | None = None,
        query: Query | None = None, dialect: Dialect | None = None,
        open: Names = (), closed: Names = (),
        ids: Ids | None = None, format: str | None = None,
        encoding: str | None = None, separate_worlds: bool = False,
        with_: Data | None = None,
        threads: int | None = None,
) -> Report:
    """Finds mistakes in formulas and in any data, as `kumiko check`."""
    _refuse_untrained(first, "check")
    return Report(*_native.check(with_sources(locals(), (first, *more)),
                                 data is not None))


@refuses_unknown_keywords
def audit(
        first: Part, *more: File, data: Data, examples: int = 3,
        only: Names = (),
        weights: File | None = None, global_: Data | None = None,
        without: Names = (), given: Names = (), word_list: File | None = None,
        juman_dic: Path | None = None, noun_classes: File | None = None,
        frames: File | None = None,
        frame_labels: Literal["yes", "no"] | None = None,
        query: Query | None = None, dialect: Dialect | None = None,
        open: Names = (), closed: Names = (),
        ids: Ids | None = None, format: str | None = None,
        encoding: str | None = None, separate_worlds: bool = False,
        with_: Data | None = None,
        hidden: Names = (), spans: Names = (),
        cases: Names = (), referents: Names = (),
        predicates: str | None = None, headline: str | None = None,
        measure: str | None = None,
        threads: int | None = None,
) -> Report:
    """How far gold data obeys the formulas, as `kumiko audit`."""
    _refuse_untrained(first, "audit")
    return Report(*_native.audit(with_sources(locals(), (first, *more))))


@refuses_unknown_keywords
def evaluate(
        gold: Data, system: Data, *,
        ids: Ids | None = None, format: str | None = None,
        encoding: str | None = None, separate_worlds: bool = False,
        system_encoding: str | None = None,
        hidden: Names = (), spans: Names = (),
        cases: Names = (), referents: Names = (),
        predicates: str | None = None, headline: str | None = None,
        measure: str | None = None,
        threads: int | None = None,
) -> Scores:
    """Scores answers against gold data, as `kumiko eval`."""
    return Scores(*_native.evaluate(locals()))


@refuses_unknown_keywords
def compare(
        *systems: Part | list[Part], data: Data,
        local: bool = False, ablate: bool = False, all_measures: bool = False,
        balance: Literal["auto", "yes", "no"] = "auto",
        save: Path | None = None,
        test: Data | None = None, test_ids: Ids | None = None,
        dev: Data | None = None, dev_ids: Ids | None = None,
        folds: int | None = None, seeds: int = 1, split: Names = (),
        weights: File | None = None, global_: Data | None = None,
        without: Names = (), given: Names = (), word_list: File | None = None,
        juman_dic: Path | None = None, noun_classes: File | None = None,
        frames: File | None = None,
        frame_labels: Literal["yes", "no"] | None = None,
        query: Query | None = None, dialect: Dialect | None = None,
        open: Names = (), closed: Names = (),
        ids: Ids | None = None, format: str | None = None,
        encoding: str | None = None, separate_worlds: bool = False,
        with_: Data | None = None,
        learner: Learner | None = None, seed: int | None = None,
        collect: Literal["all", "gold"] | None = None,
        min_count: int | None = None, tune: str | None = None,
        max_weights: int | None = None, unlabelled_rounds: int | None = None,
        unlabelled_weight: float | None = None,
        epochs: int | None = None, no_loss_augmented: bool = False,
        max_step: float | None = None, l2: float | None = None,
        max_passes: int | None = None, tolerance: float | None = None,
        latent: Literal["sum", "best"] | None = None,
        max_rounds: int | None = None, starts: int | None = None,
        solver: Solver = "auto", inference: Inference = "cutting-planes",
        time_limit: float | None = None,
        hidden: Names = (), spans: Names = (),
        cases: Names = (), referents: Names = (),
        predicates: str | None = None, headline: str | None = None,
        measure: str | None = None,
        threads: int | None = None,
) -> Report:
    """Sets systems side by side, as `kumiko compare`.

    The baseline comes first. A list is one model of several parts.
    """
    return Report(*_native.compare(locals() | _sources_of(systems)))


@refuses_unknown_keywords
def errors(
        first: Part, *more: File, data: Data,
        against: Part | list[Part] | None = None,
        show: Literal["errors", "mended", "broken"] = "errors",
        label: str | None = None, kind: str | None = None,
        find: str | None = None, fact: str | None = None,
        examples: int | None = None, top: int = 12,
        test: Data | None = None, test_ids: Ids | None = None,
        dev: Data | None = None, dev_ids: Ids | None = None,
        folds: int | None = None, split: Names = (),
        weights: File | None = None, global_: Data | None = None,
        without: Names = (), given: Names = (), word_list: File | None = None,
        juman_dic: Path | None = None, noun_classes: File | None = None,
        frames: File | None = None,
        frame_labels: Literal["yes", "no"] | None = None,
        query: Query | None = None, dialect: Dialect | None = None,
        open: Names = (), closed: Names = (),
        ids: Ids | None = None, format: str | None = None,
        encoding: str | None = None, separate_worlds: bool = False,
        with_: Data | None = None,
        learner: Learner | None = None, seed: int | None = None,
        collect: Literal["all", "gold"] | None = None,
        min_count: int | None = None, tune: str | None = None,
        max_weights: int | None = None, unlabelled_rounds: int | None = None,
        unlabelled_weight: float | None = None,
        epochs: int | None = None, no_loss_augmented: bool = False,
        max_step: float | None = None, l2: float | None = None,
        max_passes: int | None = None, tolerance: float | None = None,
        latent: Literal["sum", "best"] | None = None,
        max_rounds: int | None = None, starts: int | None = None,
        solver: Solver = "auto", inference: Inference = "cutting-planes",
        time_limit: float | None = None,
        hidden: Names = (), spans: Names = (),
        cases: Names = (), referents: Names = (),
        predicates: str | None = None, headline: str | None = None,
        measure: str | None = None,
        threads: int | None = None,
) -> Report:
    """Lists and groups a system's mistakes, as `kumiko errors`."""
    system: list[Part] = [first, *more]
    return Report(*_native.errors(locals() | _sources_of(
        (system,) if against is None else (against, system))))


@refuses_unknown_keywords
def suggest(
        first: Part, *more: File, data: Data, output: Path | None = None,
        split: Names = (),
        weights: File | None = None, global_: Data | None = None,
        without: Names = (), given: Names = (), word_list: File | None = None,
        juman_dic: Path | None = None, noun_classes: File | None = None,
        frames: File | None = None,
        frame_labels: Literal["yes", "no"] | None = None,
        query: Query | None = None, dialect: Dialect | None = None,
        open: Names = (), closed: Names = (),
        ids: Ids | None = None, format: str | None = None,
        encoding: str | None = None, separate_worlds: bool = False,
        with_: Data | None = None,
        learner: Learner | None = None, seed: int | None = None,
        collect: Literal["all", "gold"] | None = None,
        min_count: int | None = None, tune: str | None = None,
        max_weights: int | None = None, unlabelled_rounds: int | None = None,
        unlabelled_weight: float | None = None,
        epochs: int | None = None, no_loss_augmented: bool = False,
        max_step: float | None = None, l2: float | None = None,
        max_passes: int | None = None, tolerance: float | None = None,
        latent: Literal["sum", "best"] | None = None,
        max_rounds: int | None = None, starts: int | None = None,
        solver: Solver = "auto", inference: Inference = "cutting-planes",
        time_limit: float | None = None,
        hidden: Names = (), spans: Names = (),
        cases: Names = (), referents: Names = (),
        predicates: str | None = None, headline: str | None = None,
        measure: str | None = None,
        threads: int | None = None,
) -> Suggestions:
    """Finds global formulas for a model, as `kumiko suggest`."""
    _refuse_untrained(first, "find formulas for")
    return Suggestions(
        *_native.suggest(with_sources(locals(), (first, *more))))


def _sources_of(
        systems: tuple[Part | list[Part], ...]) -> dict[str, object]:
    if not systems:
        raise UsageError("name the systems to compare")
    contents: dict[bytes, bytes] = {}
    counts = Counter[type]()

    def name(part: Part) -> bytes:
        _refuse_untrained(part, "compare")
        kind = "model" if isinstance(part, Model) else "text"
        counts[type(part)] += 1
        count = counts[type(part)]
        return name_of(part, f"{kind} {count}" if count > 1 else kind,
                       contents)

    files = [b"+".join(map(name, one if isinstance(one, list) else [one]))
             for one in systems]
    return {"files": files, "contents": contents}


def _refuse_untrained(part: Part, verb: str) -> None:
    if isinstance(part, Model) and not part.trained:
        raise UsageError(f"a Model to {verb} must be trained; "
                         "give its formulas instead")


@refuses_unknown_keywords
def build_frames(
        data: Data, output: Path, labels: bool = False, *,
        ids: Ids | None = None, format: str | None = None,
        encoding: str | None = None,
        memory: int | None = None, threads: int | None = None,
) -> None:
    """Counts case frames in parsed text, as `kumiko frames build`."""
    _native.build_frames(locals(), path_bytes(output), labels)


@refuses_unknown_keywords
def merge_frames(
        parts: Iterable[File], output: Path, *,
        memory: int | None = None, threads: int | None = None,
) -> None:
    """Adds up frames files, as `kumiko frames merge`."""
    _native.merge_frames(locals(), path_bytes(output))
