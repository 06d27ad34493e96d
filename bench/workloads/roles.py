"""Semantic role labelling with 20 roles and no overlapping spans."""

import math
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from atoms import Row, Weights, World, last_column

from .workload import INFEASIBLE, Channel, Workload, vocabulary

CORE = vocabulary("A", 6)
ADJUNCTS = "Tmp Loc Mnr Adv Dis Mod Neg Dir Cau Pnc Ext Prd Rec Com".split()
ROLES = CORE + ADJUNCTS
FREQUENCY = [25, 35, 10, 2, 2, 1, 5, 3, 3, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1]
# Verbs and phrases of a sentence, by size. A phrase gives three candidates.
SHAPES = {1: (3, 6), 10: (9, 20)}
ARGUMENTS = 3
# The mean confidence of an argument, and of its wrongly bracketed variants.
TRUE_CONFIDENCE = 3.0
VARIANT_CONFIDENCE = 1.5


class Phrase(NamedTuple):
    role: str
    head: str
    candidates: range  # The first has the right boundaries.


class Roles(Workload):
    name = "roles"
    title = "Semantic roles"
    hidden = "role"
    worlds_at_size_one = 2500

    def __init__(self) -> None:
        super().__init__()
        self.head = Channel(self.random, ROLES, vocabulary("word", 1000), 2.5)
        self.path = Channel(self.random, ROLES, vocabulary("path", 200), 2.5)

    def weights(self) -> Weights:
        prior: dict[Row, float] = {
            (role,): math.log(frequency / sum(FREQUENCY)) - 5
            for role, frequency in zip(ROLES, FREQUENCY)}
        return {"w_prior": prior, "w_head": self.head.weights(),
                "w_path": self.path.weights(),
                "w_confidence": {(): TRUE_CONFIDENCE}}

    def world(self, size: int) -> World:
        verb_count, phrase_count = SHAPES[size]
        world: World = defaultdict(list, core=[(role,) for role in CORE])
        phrases = [self.add_phrase(world) for _ in range(phrase_count)]
        for verb in range(verb_count):
            world["verb"].append((verb,))
            arguments = self.arguments(phrases)
            for phrase in phrases:
                self.add_evidence(world, verb, phrase, phrase in arguments)
        return world

    def add_phrase(self, world: World) -> Phrase:
        """A phrase, a shorter reading, and one that runs into the next."""
        spans = world["span"]
        first = spans[-3][2] + 1 if spans else 0
        last = first + self.random.randint(1, 5)
        role = self.random.choices(ROLES, FREQUENCY)[0]
        phrase = Phrase(role, self.head.emit(role),
                        range(len(spans), len(spans) + 3))
        bounds = [(first, last), (first, last - 1),
                  (first, last + self.random.randint(1, 6))]
        for candidate, (begin, end) in zip(phrase.candidates, bounds):
            spans.append((candidate, begin, end))
            world["head"].append((candidate, phrase.head))
        return phrase

    def arguments(self, phrases: list[Phrase]) -> list[Phrase]:
        drawn = self.random.sample(phrases, ARGUMENTS)
        return list({phrase.role: phrase for phrase in drawn}.values())

    def add_evidence(self, world: World, verb: int, phrase: Phrase,
                     is_argument: bool) -> None:
        means = [0.0, 0.0, 0.0]
        if is_argument:
            world["role"].append((verb, phrase.candidates[0], phrase.role))
            means = [TRUE_CONFIDENCE, VARIANT_CONFIDENCE, VARIANT_CONFIDENCE]
        for candidate, mean in zip(phrase.candidates, means):
            role = phrase.role if is_argument else self.random.choice(ROLES)
            world["path"].append((verb, candidate, self.path.emit(role)))
            value = self.random.gauss(mean - TRUE_CONFIDENCE / 2, 1)
            world["confidence"].append((verb, candidate, value))

    def score(self, world: World, answer: list[Row],
              weights: Weights) -> float:
        tokens = {a: set(range(i, j + 1)) for a, i, j in world["span"]}
        for (p, a, r), (q, b, s) in combinations(answer, 2):
            if p == q and (tokens[a] & tokens[b] or r == s and r in CORE):
                return INFEASIBLE
        head = last_column(world["head"])
        path = last_column(world["path"])
        confidence = last_column(world["confidence"])
        return math.fsum(weights["w_prior"][r, ]
                         + weights["w_head"][r, head[a, ]]
                         + weights["w_path"][r, path[p, a]]
                         + weights["w_confidence"][()] * confidence[p, a]
                         for p, a, r in answer)
