"""Plain Japanese text in, and who did what to whom out."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, overload

from . import _native
from ._arguments import File, refuses_unknown_keywords
from ._model import Model, name_of

Format = Literal["text", "jsonl", "knp"]


@dataclass(frozen=True, slots=True)
class Span:
    """Some of the analysed string: `string[begin:end] == text`."""

    text: str
    begin: int
    end: int


@dataclass(frozen=True, slots=True)
class Word(Span):
    lemma: str
    reading: str
    pos: str
    sub_pos: str | None = None
    conjugation: str | None = None
    form: str | None = None


@dataclass(frozen=True, slots=True)
class Phrase(Span):
    bunsetsu: int
    head: int
    link: str


@dataclass(frozen=True, slots=True)
class Name(Span):
    kind: str


@dataclass(frozen=True, slots=True)
class Argument:
    """One that the text never names, such as the author, has no place."""

    case: str
    omitted: bool
    text: str
    begin: int | None = None
    end: int | None = None
    sentence: str | None = None
    phrase: int | None = None


@dataclass(frozen=True, slots=True)
class Predicate(Span):
    lemma: str
    phrase: int
    arguments: list[Argument]


@dataclass(frozen=True, slots=True)
class Sentence(Span):
    id: str
    document: int
    line: int
    words: list[Word]
    phrases: list[Phrase]
    names: list[Name]
    predicates: list[Predicate]


def _sentence_of(line: str) -> Sentence:
    fields: dict[str, Any] = json.loads(line)
    del fields["file"]
    for predicate in fields["predicates"]:
        predicate["arguments"] = [Argument(**argument)
                                  for argument in predicate["arguments"]]
    for key, kind in (("words", Word), ("phrases", Phrase), ("names", Name),
                      ("predicates", Predicate)):
        fields[key] = [kind(**item) for item in fields[key]]
    return Sentence(**fields)


class Analyser:
    """The models of `kumiko setup japanese`, loaded once.

    Each of `models` is as `kumiko analyse --model` takes it, or a Model.
    A pickle holds all the models, so another machine needs no set-up.
    """

    def __init__(self, *models: File | Model,
                 parse_only: bool = False) -> None:
        contents: dict[bytes, bytes] = {}
        files = [name_of(model, f"model {number}", contents)
                 for number, model in enumerate(models, 1)]
        self._parse_only = parse_only
        self._native = _native.Analyser(
            {"files": files, "contents": contents}, parse_only)

    @refuses_unknown_keywords
    def analyse(self, text: str, *, each_line: bool = False,
                threads: int | None = None) -> list[Sentence]:
        return self.analyse_many([text], each_line=each_line,
                                 threads=threads)[0]

    @refuses_unknown_keywords
    def analyse_many(self, texts: Iterable[str], *, each_line: bool = False,
                     threads: int | None = None) -> list[list[Sentence]]:
        """The sentences of each text, found on all threads."""
        if isinstance(texts, str):
            raise TypeError("texts is one string; `analyse` takes that")
        outputs = self._run(list(texts), "jsonl", each_line, threads)
        return [[_sentence_of(line) for line in output.split("\n")[:-1]]
                for output in outputs]

    @refuses_unknown_keywords
    def render(self, text: str, to: Format = "text", *,
               each_line: bool = False, threads: int | None = None) -> str:
        """What `kumiko analyse --to` would write."""
        return self._run([text], to, each_line, threads)[0]

    def _run(self, texts: list[str], to: str, each_line: bool,
             threads: int | None) -> list[str]:
        for text in texts:
            if not isinstance(text, str):
                raise TypeError(f"a text cannot be a {type(text).__name__}")
        return self._analyse({"each_line": each_line, "threads": threads},
                             [text.encode() for text in texts], to)

    def _analyse(self, options: dict[str, Any], texts: list[bytes],
                 to: str) -> list[str]:
        return self._native.analyse(options, texts, to)

    def __getstate__(self) -> tuple[list[bytes], bool]:
        return self._native.to_bytes(), self._parse_only

    def __setstate__(self, state: tuple[list[bytes], bool]) -> None:
        models, self._parse_only = state
        contents = {f"<model {number}>".encode(): model
                    for number, model in enumerate(models, 1)}
        self._native = _native.Analyser(
            {"files": list(contents), "contents": contents}, self._parse_only)


@functools.cache
def _default_analyser() -> Analyser:
    return Analyser()


@overload
def analyse(text: str, *, to: None = None, each_line: bool = False,
            threads: int | None = None) -> list[Sentence]: ...


@overload
def analyse(text: str, *, to: Format, each_line: bool = False,
            threads: int | None = None) -> str: ...


@refuses_unknown_keywords
def analyse(text: str, *, to: Format | None = None, each_line: bool = False,
            threads: int | None = None) -> list[Sentence] | str:
    """As `kumiko analyse`, with the default models, which it keeps loaded."""
    analyser = _default_analyser()
    if to is None:
        return analyser.analyse(text, each_line=each_line, threads=threads)
    return analyser.render(text, to, each_line=each_line, threads=threads)
