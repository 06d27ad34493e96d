"""Entity resolution with transitivity."""

import math
from itertools import combinations

from atoms import Row, Weights, World, last_column

from .workload import INFEASIBLE, Workload, vocabulary

MENTIONS = 50
NEW_ENTITY_CHANCE = 0.3
FIELDS = {"Surname": vocabulary("name", 20), "City": vocabulary("city", 8)}
TYPO_CHANCE = 0.15
# Standard deviations between the similarities of matches and of the rest.
SEPARATION = 2.5


class Entities(Workload):
    name = "entities"
    title = "Entity resolution"
    hidden = "same"
    worlds_at_size_one = 350

    def weights(self) -> Weights:
        agree: dict[Row, float] = {}
        prior = -2.5
        kept = (1 - TYPO_CHANCE) ** 2
        for field, values in FIELDS.items():
            disagree = math.log((1 - kept) / (1 - 1 / len(values)))
            agree[(field,)] = math.log(kept * len(values)) - disagree
            prior += disagree
        return {"w_prior": {(): prior}, "w_agree": agree,
                "w_similarity": {(): SEPARATION}}

    def world(self, size: int) -> World:
        count = round(MENTIONS * math.sqrt(size))
        entity = self.clusters(count)
        pairs = list(combinations(range(count), 2))
        world: World = {"record": [(a,) for a in range(count)], "field": []}
        for field, values in FIELDS.items():
            truth = self.random.choices(values, k=count)
            for a in range(count):
                typo = self.random.random() < TYPO_CHANCE
                text = self.random.choice(values) if typo else truth[entity[a]]
                world["field"].append((a, field, text))
        world["similarity"] = [
            (a, b, self.random.gauss(
                SEPARATION * ((entity[a] == entity[b]) - 0.5), 1))
            for a, b in pairs]
        world["same"] = [(a, b) for a, b in pairs if entity[a] == entity[b]]
        return world

    def clusters(self, count: int) -> list[int]:
        """Each mention's entity: a few are frequent, many occur once."""
        entity = [0]
        for mention in range(1, count):
            is_new = self.random.random() < NEW_ENTITY_CHANCE
            recent = entity[-MENTIONS // 4:]
            entity.append(mention if is_new else self.random.choice(recent))
        self.random.shuffle(entity)
        return entity

    def score(self, world: World, answer: list[Row],
              weights: Weights) -> float:
        cluster = {a: {a} for a, in world["record"]}
        for a, b in answer:
            cluster[a].add(b)
            cluster[b].add(a)
        if any(a >= b or cluster[a] != cluster[b] for a, b in answer):
            return INFEASIBLE
        text = last_column(world["field"])
        similarity = last_column(world["similarity"])
        total = 0.0
        for a, b in answer:
            total += weights["w_prior"][()]
            total += weights["w_similarity"][()] * similarity[a, b]
            total += sum(weights["w_agree"][field, ] for field in FIELDS
                         if text[a, field] == text[b, field])
        return total
