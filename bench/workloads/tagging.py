"""A tagger with weighted transitions, sampled from a hidden Markov model."""

import math
from itertools import pairwise

from atoms import Row, Weights, World

from .workload import INFEASIBLE, Channel, Workload, vocabulary

TOKENS = 20
TAGS = "Noun Verb Adj Adv Pron Det Adp Num Conj Part Punct Other".split()


class Tagging(Workload):
    name = "tagging"
    title = "Tagging"
    hidden = "tag"
    worlds_at_size_one = 50

    def __init__(self) -> None:
        super().__init__()
        self.transition = Channel(self.random, TAGS, TAGS, 1.0)
        self.word = Channel(self.random, TAGS, vocabulary("word", 2000), 3.0)
        self.suffix = Channel(self.random, TAGS, vocabulary("end", 100), 1.5)

    def weights(self) -> Weights:
        return {"w_word": self.word.weights(),
                "w_suffix": self.suffix.weights(),
                "w_transition": self.transition.weights()}

    def world(self, size: int) -> World:
        tags = [self.random.choice(TAGS)]
        while len(tags) < TOKENS * size:
            tags.append(self.transition.emit(tags[-1]))
        return {"word": list(enumerate(map(self.word.emit, tags))),
                "suffix": list(enumerate(map(self.suffix.emit, tags))),
                "follows": list(pairwise(range(len(tags)))),
                "tag": list(enumerate(tags))}

    def score(self, world: World, answer: list[Row],
              weights: Weights) -> float:
        tag = {i: tag for i, tag in answer}
        if not len(tag) == len(answer) == len(world["word"]):
            return INFEASIBLE
        return math.fsum([
            *(weights["w_word"][tag[i], w] for i, w in world["word"]),
            *(weights["w_suffix"][tag[i], s] for i, s in world["suffix"]),
            *(weights["w_transition"][tag[i], tag[j]]
              for i, j in world["follows"])])
