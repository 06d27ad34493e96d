"""Cuts a world's facts into the arrays that the network reads."""

from __future__ import annotations

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

Tables = Mapping[str, Sequence[Any]]
Indices = NDArray[np.int64]

CASES = ("ガ", "ヲ", "ニ", "ガ２")
# The others are only trained on, as related tasks. The last is coreference.
RELATIONS = (*CASES, "ノ", "デ", "ト", "=")

# Every window starts with four candidates that are no phrases: nobody, and
# then the referents -1, -2 and -3.
OUTSIDERS = 4

TRAITS = ("pos", "contentPos", "particle", "ne", "voice", "link", "clauseLink",
          "lastForm", "modality", "honorific", "person")
TRAIT_BUCKETS = 4096

MAX_STEPS = 4
DISTANCES = (-8, -4, -2, -1, 0, 2, 3, 4, 6, 9, 14, 22)
PATH_KINDS = 4 * (MAX_STEPS + 1) ** 2 + 1
DISTANCE_KINDS = 4 * (len(DISTANCES) + 1)
PAIR_KINDS = OUTSIDERS + PATH_KINDS + DISTANCE_KINDS + 2


@dataclass
class Window:
    """A stretch of text that fits the encoder.

    Its nodes are the outsiders and then its phrases. A query is a phrase
    whose arguments this window decides, and a pair is a query and one of its
    candidates. The first pair of each query is with nobody.
    """

    subwords: Indices
    first_phrase: int
    spans: Indices  # By node: first subword, content word, last word, end.
    heads: Indices  # By node: its head, or 0.
    traits: Indices  # Rows of a node and a bucket.
    queries: Indices
    is_predicate: NDArray[np.bool_]  # By query.
    pairs: Indices  # Rows of a query's index and a candidate's node.
    pair_kinds: Indices  # By pair: its path, distance and sameness.
    right: NDArray[np.bool_] | None  # By pair and relation, in training.

    def phrase(self, node: int) -> int:
        """The world's number for a node other than nobody."""
        if node < OUTSIDERS:
            return -node
        return node - OUTSIDERS + self.first_phrase


def windows_of(facts: Tables, tokenizer: Tokenizer, size: int,
               labelled: bool) -> list[Window]:
    """Windows of at most `size` subwords, with each query in just one.

    Labels are read only if `labelled`, and then every phrase is a query.
    """
    if not facts["sentence"]:
        return []
    text, characters = text_of(facts)
    encoding = tokenizer.encode(text)
    is_text = ~np.array(encoding.special_tokens_mask, dtype=bool)
    if not is_text.any():
        return []
    ids = np.array(encoding.ids, dtype=np.int64)
    begin, end = np.flatnonzero(is_text)[[0, -1]] + (0, 1)
    ends = np.maximum.accumulate(np.array(encoding.offsets)[begin:end, 1])
    places = np.searchsorted(ends, characters, "right").clip(0, len(ends) - 1)

    windows = []
    room = size - (len(ids) - len(ends))
    for low, own_low, own_high, high in stretches(len(ends), room):
        first, own_first, own_last, last = np.searchsorted(
            places[:, 1], (low, own_low, own_high, high)).tolist()
        subwords = np.r_[ids[:begin], ids[begin:end][low:high], ids[end:]]
        spans = places[first:last].clip(low, high - 1) - low + begin
        window = window_of(facts, range(first, last),
                           range(own_first, own_last), subwords, spans,
                           labelled)
        if len(window.queries):
            windows.append(window)
    return windows


def text_of(facts: Tables) -> tuple[str, Indices]:
    """The text, and for each phrase the four characters that mark its span."""
    sentence, surface = column(facts, "sentence"), dict(facts["tokenSurface"])
    content, last = dict(facts["contentToken"]), dict(facts["lastToken"])
    marks = np.full((len(sentence), 4), -1, dtype=np.int64)
    text, previous = "", 0
    for token, phrase in sorted(facts["tokenPhrase"]):
        if sentence[phrase] != sentence[previous]:
            text += " "
        previous = phrase
        if marks[phrase, 0] < 0:
            marks[phrase] = len(text)
        if token == content.get(phrase):
            marks[phrase, 1] = len(text)
        text += surface[token]
        if token == last.get(phrase):
            marks[phrase, 2] = len(text) - 1
        marks[phrase, 3] = len(text) - 1
    return text, marks


def stretches(length: int, room: int) -> list[tuple[int, int, int, int]]:
    """The start of each window, the part that it decides, and its end.

    Most context goes before that part, where antecedents are.
    """
    found = []
    own = 0
    while own < length:
        low = max(0, min(own - 3 * room // 8, length - room))
        high = min(length, low + room)
        own_high = length if high == length else high - room // 8
        found.append((low, own, own_high, high))
        own = own_high
    return found


def column(facts: Tables, name: str) -> Indices:
    """A fact's number for each phrase, or -1."""
    values = np.full(len(facts["sentence"]), -1, dtype=np.int64)
    for phrase, value in facts[name]:
        values[phrase] = value
    return values


def window_of(facts: Tables, phrases: range, own: range, subwords: Indices,
              spans: Indices, labelled: bool) -> Window:
    first, inside = phrases.start, slice(phrases.start, phrases.stop)
    predicates = {row[0] for row in facts["isPred"]}
    asked = [p for p in own if labelled or p in predicates]
    queries = np.array(asked, dtype=np.int64) - first

    heads = column(facts, "head")[inside] - first
    heads[(heads < 0) | (heads >= len(phrases))] = -1
    sentence = column(facts, "sentence")[inside]
    is_candidate = np.ones((len(asked), OUTSIDERS + len(phrases)), dtype=bool)
    is_candidate[:, OUTSIDERS:] = sentence <= sentence[queries, None]
    is_candidate[np.arange(len(asked)), OUTSIDERS + queries] = False

    whole = [0, 0, len(subwords) - 1, len(subwords) - 1]
    traits = sorted(
        (phrase - first + OUTSIDERS,
         zlib.crc32(f"{name} {value}".encode()) % TRAIT_BUCKETS)
        for name in TRAITS for phrase, value in facts[name]
        if phrase in phrases)
    return Window(
        subwords=subwords, first_phrase=first,
        spans=np.vstack([[whole] * OUTSIDERS, spans]),
        heads=np.r_[[0] * OUTSIDERS, np.where(heads < 0, 0,
                                              heads + OUTSIDERS)],
        traits=np.array(traits, dtype=np.int64).reshape(-1, 2),
        queries=queries + OUTSIDERS,
        is_predicate=np.array([p in predicates for p in asked], dtype=bool),
        pairs=np.argwhere(is_candidate),
        pair_kinds=kinds_of(facts, inside, heads, queries)[is_candidate],
        right=(right_answers(facts, phrases, asked, is_candidate)
               if labelled else None))


def kinds_of(facts: Tables, inside: slice, heads: Indices,
             queries: Indices) -> Indices:
    """For each query and node, three numbers below PAIR_KINDS."""
    coordinated = {phrase - inside.start for phrase, link in facts["link"]
                   if link != "D"}
    main = column(facts, "mainSentence")[inside]
    mention = column(facts, "mention")[inside]
    distance = np.digitize(queries[:, None] - np.arange(len(heads)), DISTANCES)
    sentences_back = (main[queries, None] - main).clip(0, 3)

    kinds = np.empty((len(queries), OUTSIDERS + len(heads), 3), dtype=np.int64)
    kinds[:, :OUTSIDERS] = np.arange(OUTSIDERS)[:, None]
    kinds[:, OUTSIDERS:] = np.stack([
        paths_of(heads, coordinated, queries),
        PATH_KINDS + 4 * distance + sentences_back,
        PATH_KINDS + DISTANCE_KINDS + (mention[queries, None] == mention),
    ], axis=2) + OUTSIDERS
    return kinds


def paths_of(heads: Indices, coordinated: set[int],
             queries: Indices) -> Indices:
    """For each query and phrase, how the two climb to their common head.

    A climb is its number of steps, and whether one of them is a coordination.
    """
    count = len(heads)
    steps = np.full((count, count), 2 * count, dtype=np.int64)
    climbs = np.zeros((count, count), dtype=np.int64)
    for phrase in range(count):
        above, taken, joined = phrase, 0, False
        while above >= 0 and taken < steps[phrase, above]:
            steps[phrase, above] = taken
            climbs[phrase, above] = 2 * min(taken, MAX_STEPS) + joined
            joined = joined or above in coordinated
            above, taken = int(heads[above]), taken + 1

    paths = np.empty((len(queries), count), dtype=np.int64)
    for row, query in enumerate(queries):
        lengths = steps + steps[query]
        common = lengths.argmin(axis=1)
        path = (2 * (MAX_STEPS + 1) * climbs[query, common]
                + climbs[np.arange(count), common])
        paths[row] = np.where(lengths.min(axis=1) < 2 * count, path,
                              PATH_KINDS - 1)
    return paths


def right_answers(facts: Tables, phrases: range, asked: list[int],
                  is_candidate: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A slot whose right fillers all lie outside the window has no answer."""
    rows = {phrase: row for row, phrase in enumerate(asked)}
    links = [(p, a, "=") for p, a in facts["corefers"] if a < p]
    right = np.zeros((*is_candidate.shape, len(RELATIONS)), dtype=bool)
    right[:, 0] = True
    for p, relation in [*facts["required"], *((p, r) for p, _, r in links)]:
        if p in rows:
            right[rows[p], 0, RELATIONS.index(relation)] = False
    for p, a, relation in [*facts["accepted"], *links]:
        if p in rows and (a in phrases or -OUTSIDERS < a < 0):
            node = -a if a < 0 else a - phrases.start + OUTSIDERS
            right[rows[p], node, RELATIONS.index(relation)] = True
    return right[is_candidate]
