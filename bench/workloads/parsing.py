"""Non-projective dependency parsing with `acyclic`."""

import math
from bisect import bisect_left

from atoms import Row, Weights, World, last_column

from .workload import INFEASIBLE, Channel, Workload, vocabulary

WORDS = 20
TAGS = vocabulary("tag", 12)
DISTANCE_BOUNDS = (0, 1, 2, 3, 5, 10)
DISTANCE_COST = 0.7
# The mean affinity of a true link, and of its reverse: that a pair belongs
# together is easier to see than which word heads it, and so cycles arise.
TRUE_AFFINITY = 3.0
REVERSE_AFFINITY = 1.5


def distance_bin(head: int, word: int) -> int:
    index = bisect_left(DISTANCE_BOUNDS, abs(head - word))
    return index if head > word else -index


class Parsing(Workload):
    name = "parsing"
    title = "Dependency parsing"
    hidden = "link"
    worlds_at_size_one = 900

    def __init__(self) -> None:
        super().__init__()
        self.dependent_tag = Channel(self.random, ["root", *TAGS], TAGS, 1.2)

    def weights(self) -> Weights:
        last = len(DISTANCE_BOUNDS)
        distance: dict[Row, float] = {
            (index,): -DISTANCE_COST * abs(index)
            for index in range(-last, last + 1)}
        return {"w_pos": self.dependent_tag.weights(), "w_distance": distance,
                "w_affinity": {(): TRUE_AFFINITY}}

    def world(self, size: int) -> World:
        count = round(WORDS * math.sqrt(size))
        head = self.tree(count)
        tag = {0: "root"}
        for word in head:
            tag[word] = self.dependent_tag.emit(tag[head[word]])
        affinity: list[Row] = []
        for h in range(count + 1):
            for m in range(1, count + 1):
                mean = (TRUE_AFFINITY if head[m] == h else
                        REVERSE_AFFINITY if head.get(h) == m else 0)
                if h != m:
                    value = self.random.gauss(mean - TRUE_AFFINITY / 2, 1)
                    affinity.append((h, m, value))
        return {"pos": sorted(tag.items()), "affinity": affinity,
                "link": sorted((h, m) for m, h in head.items())}

    def tree(self, count: int) -> dict[int, int]:
        """Each word's head, with heads listed before their dependents."""
        first, *others = self.random.sample(range(1, count + 1), count)
        head = {first: 0}
        for word in others:
            placed = list(head)
            nearness = [(h - word) ** -2 for h in placed]
            head[word] = self.random.choices(placed, nearness)[0]
        return head

    def score(self, world: World, answer: list[Row],
              weights: Weights) -> float:
        tag = {word: tag for word, tag in world["pos"]}
        reached = {0}
        while more := {m for h, m in answer if h in reached} - reached:
            reached |= more
        if reached != tag.keys() or len(answer) != len(tag) - 1:
            return INFEASIBLE
        affinity = last_column(world["affinity"])
        return math.fsum(weights["w_pos"][tag[h], tag[m]]
                         + weights["w_distance"][distance_bin(h, m), ]
                         + weights["w_affinity"][()] * affinity[h, m]
                         for h, m in answer)
