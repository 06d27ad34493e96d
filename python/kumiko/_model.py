"""Formulas and weights, and all that can be done with them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native as native
from ._arguments import (Data, Dialect, File, Ids, Inference, Learner, Names,
                         Path, Query, Solver, Text, first_frames, path_bytes,
                         refuses_unknown_keywords)
from ._messages import log
from ._results import Answers, Facts, Report, Scores, notebook_html

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# As release 0.1.0 pickled them: flags, each with its values.
FirstSettings = list[tuple[str, list[bytes]]]
State = tuple[bytes, dict[str, Any] | FirstSettings, bool, Report | None]

# Only .pml text has this statement.
HIDDEN = re.compile(r"\bhidden\s*:")


class Model:
    """Formula files or Texts, in order.

    The first may instead be the name of a shipped model, a .kumiko file or
    another Model. Or all are .mln files, as Texts are if `query` or `dialect`
    is given and they have no `hidden:`. Keyword arguments, here and in every
    method, are the command's options: `time_limit=2` is `--time-limit 2`.
    """

    _native: native.Model
    #: What the finished epochs learned, if Ctrl-C ended the last train().
    interrupted: Model | None = None

    @refuses_unknown_keywords
    def __init__(
            self, first: File | Model, *more: File,
            weights: File | None = None, global_: Data | None = None,
            without: Names = (), given: Names = (),
            word_list: File | None = None, juman_dic: Path | None = None,
            noun_classes: File | None = None, frames: File | None = None,
            frame_labels: Literal["yes", "no"] | None = None,
            query: Query | None = None, dialect: Dialect | None = None,
            open: Names = (), closed: Names = (), hide_labels: bool = False,
            format: str | None = None, threads: int | None = None,
    ) -> None:
        self._native = native.Model(
            with_sources(locals(), (first, *more)),
            isinstance(first, Model) and not first.trained)
        #: The tables of the last call of train().
        self.training: Report | None = None

    @property
    def trained(self) -> bool:
        return self._native.trained

    @property
    def types(self) -> dict[str, list[str]]:
        """Each closed type's constants, in the order of an array's axis."""
        return self._native.closed_types()

    @refuses_unknown_keywords
    def train(
            self, data: Data, *,
            ids: Ids | None = None, format: str | None = None,
            encoding: str | None = None, separate_worlds: bool = False,
            with_: Data | None = None,
            dev: Data | None = None, dev_ids: Ids | None = None,
            calibrate: bool = False, unlabelled: Data | None = None,
            world_weights: File | Mapping[str, float] | None = None,
            unlabelled_rounds: int | None = None,
            unlabelled_weight: float | None = None,
            max_weights: int | None = None,
            learner: Learner | None = None, seed: int | None = None,
            collect: Literal["all", "gold"] | None = None,
            min_count: int | None = None, tune: str | None = None,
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
    ) -> Model:
        """Goes on from the present weights, and returns this model.

        A learner's option that is None has the model's own default. After an
        exception, the model is as it was; see `interrupted`.
        """
        self.interrupted = None
        learned = Model.__new__(Model)

        def take(model: native.Model, tables: native._Report) -> None:
            learned._native, learned.training = model, Report(*tables)

        try:
            self._native.train(locals(), take)
        except BaseException:
            if hasattr(learned, "training"):
                self.interrupted = learned
                log("interrupted: what the finished epochs learned is in "
                    "this model's attribute 'interrupted'", True)
            raise
        self._native, self.training = learned._native, learned.training
        return self

    @refuses_unknown_keywords
    def infer(
            self, data: Data | None = None, *,
            ids: Ids | None = None, format: str | None = None,
            encoding: str | None = None, separate_worlds: bool = False,
            with_: Data | None = None,
            marginals: bool = False, margins: bool = False, best: int = 1,
            samples: int = 0, standard_error: float = 0.01, seed: int = 1,
            min_confidence: float | None = None,
            solver: Solver = "auto", inference: Inference = "cutting-planes",
            time_limit: float | None = None,
            threads: int | None = None,
    ) -> Answers:
        """An answer for each world or document, in order."""
        data, frames = first_frames(data)
        answers, signature = self._native.infer(locals())
        if frames is None:
            return Answers(answers, signature)
        from ._pandas import Layout
        return Answers(answers, signature, Layout(frames))

    @refuses_unknown_keywords
    def write(
            self, data: Data | None, output: Path, to: str = "", *,
            ids: Ids | None = None, format: str | None = None,
            encoding: str | None = None, separate_worlds: bool = False,
            with_: Data | None = None,
            marginals: bool = False, margins: bool = False, best: int = 1,
            samples: int = 0, standard_error: float = 0.01, seed: int = 1,
            min_confidence: float | None = None,
            solver: Solver = "auto", inference: Inference = "cutting-planes",
            time_limit: float | None = None,
            threads: int | None = None,
    ) -> None:
        """Streams the answers into a file or folder, as `kumiko infer`."""
        self._native.write(locals(), path_bytes(output), to)

    @refuses_unknown_keywords
    def test(
            self, data: Data, *,
            ids: Ids | None = None, format: str | None = None,
            encoding: str | None = None, separate_worlds: bool = False,
            with_: Data | None = None,
            solver: Solver = "auto", inference: Inference = "cutting-planes",
            time_limit: float | None = None,
            hidden: Names = (), spans: Names = (),
            cases: Names = (), referents: Names = (),
            predicates: str | None = None, headline: str | None = None,
            measure: str | None = None,
            threads: int | None = None,
    ) -> Scores:
        """Scores the answers against the data's own labels."""
        return Scores(*self._native.test(locals()))

    @refuses_unknown_keywords
    def facts(
            self, data: Data, *, labels: bool = False,
            ids: Ids | None = None, format: str | None = None,
            encoding: str | None = None, with_: Data | None = None,
            threads: int | None = None,
    ) -> list[Facts]:
        """Each world as inference sees it, or with `labels` as training."""
        return [Facts(*world) for world in self._native.facts(locals())]

    @refuses_unknown_keywords
    def explain(
            self, data: Data | None, atom: str | None = None, *,
            world: str | int | None = None, arc: str | None = None,
            top: int = 12, lp: Path | None = None, trace: bool = False,
            ids: Ids | None = None, format: str | None = None,
            encoding: str | None = None, separate_worlds: bool = False,
            with_: Data | None = None,
            solver: Solver = "auto", inference: Inference = "cutting-planes",
            time_limit: float | None = None,
            threads: int | None = None,
    ) -> Report:
        """Why an atom of a world's best answer is true, or why not."""
        return Report(*self._native.explain(locals()))

    @overload
    def decode(
            self, hidden: str, arrays: Mapping[str, ArrayLike], *,
            marginals: bool = False,
            standard_error: float = 0.01, seed: int = 1,
            solver: Solver = "auto", inference: Inference = "cutting-planes",
            time_limit: float | None = None,
            threads: int | None = None,
    ) -> NDArray[Any]: ...

    @overload
    def decode(
            self, hidden: list[str] | tuple[str, ...],
            arrays: Mapping[str, ArrayLike], *,
            marginals: bool = False,
            standard_error: float = 0.01, seed: int = 1,
            solver: Solver = "auto", inference: Inference = "cutting-planes",
            time_limit: float | None = None,
            threads: int | None = None,
    ) -> list[NDArray[Any]]: ...

    @refuses_unknown_keywords
    def decode(
            self, hidden: Sequence[str], arrays: Mapping[str, ArrayLike], *,
            marginals: bool = False,
            standard_error: float = 0.01, seed: int = 1,
            solver: Solver = "auto", inference: Inference = "cutting-planes",
            time_limit: float | None = None,
            threads: int | None = None,
    ) -> NDArray[Any] | list[NDArray[Any]]:
        """Solves a batch, and gives a 0/1 array for each hidden predicate.

        `arrays` has an array for each observed predicate, with an axis for
        the batch, unless all worlds share it, and one for each argument. A
        last Double argument is the element instead, and NaN there means no
        atom. So does -inf or a masked element, which also forbids every
        formula that it scores.
        """
        from ._arrays import as_reals, from_buffer

        results = self._native.decode(locals() | {
            "outputs": [hidden] if isinstance(hidden, str) else list(hidden),
            "inputs": {name: as_reals(name, array)
                       for name, array in arrays.items()}})
        found = [from_buffer(*result) for result in results]
        return found[0] if isinstance(hidden, str) else found

    @refuses_unknown_keywords
    def weights(
            self, *, only: Names = (),
            sort: Literal["none", "value", "size"] = "none",
            top: int | None = None, threads: int | None = None,
    ) -> Text:
        """The weights, in the form that `Model(..., weights=)` reads."""
        return Text(self._native.weights(locals()))

    @refuses_unknown_keywords
    def weight_tables(
            self, *, only: Names = (),
            sort: Literal["none", "value", "size"] = "size",
            top: int | None = None, threads: int | None = None,
    ) -> Report:
        """A table for each weight, titled with its name."""
        return Report(*self._native.weight_tables(locals()))

    def _repr_html_(self) -> str | None:
        return notebook_html(Report(*self._native.describe()))

    def save(self, path: Path) -> None:
        self._native.save(path_bytes(path))

    def __getstate__(self) -> State:
        return (self._native.to_bytes(), self._native.settings(), self.trained,
                self.training)

    def __setstate__(self, state: State) -> None:
        saved, settings, trained, self.training = state
        if isinstance(settings, list):
            settings = upgraded_settings(settings)
        name = held_name("model", settings)
        sources = {"files": [name], "contents": {name: saved}}
        self._native = native.Model(settings | sources, not trained)


def upgraded_settings(flags: FirstSettings) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for flag, values in flags:
        keyword = flag.removeprefix("--").replace("-", "_")
        texts = [os.fsdecode(value) for value in values]
        settings[keyword] = texts if keyword == "given" else texts[0]
    return settings


def held_name(label: str, settings: dict[str, Any]) -> bytes:
    """Of a Model's bytes. Only its name tells .mln text from formulas."""
    return f"<{label}>{'.mln' if settings['format'] == 'db' else ''}".encode()


def name_of(source: File | Model, label: str,
            contents: dict[bytes, bytes], has_query: bool = False) -> bytes:
    """A file's path, or else a name under which `contents` now has it."""
    if not isinstance(source, (Text, Model)):
        return path_bytes(source)
    name = (held_name(label, source._native.settings())
            if isinstance(source, Model) else f"<{label}>".encode())
    # With a query, a name that does not say otherwise is taken for .mln.
    if has_query and not name.endswith(b".mln") and (
            isinstance(source, Model) or HIDDEN.search(source.text)):
        name += b".pml"
    contents[name] = (source.text.encode() if isinstance(source, Text)
                      else source._native.to_bytes())
    return name


def with_sources(keywords: dict[str, Any],
                 sources: Iterable[File | Model]) -> dict[str, Any]:
    """Adds a model's files, and the options of a Model that it starts from."""
    keywords = keywords | {"files": [], "contents": {}}
    for number, source in enumerate(sources, 1):
        label = "model" if isinstance(source, Model) else f"text {number}"
        keywords["files"].append(name_of(
            source, label, keywords["contents"],
            bool(keywords.get("query"))))
        if not isinstance(source, Model):
            continue
        inherited = source._native.settings()
        given = keywords["given"] or []
        keywords["given"] = [*inherited.pop("given"),
                             *([given] if isinstance(given, str) else given)]
        if keywords.get("data") is not None:
            del inherited["format"]
        keywords |= {key: value for key, value in inherited.items()
                     if not keywords.get(key)}
    return keywords
