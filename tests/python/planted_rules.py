"""Seeded worlds whose labels obey one rule each, and their local models.

The only evidence for an atom is a noisy hint, so a local model often breaks
the rule.
"""

import itertools
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass

Atom = tuple[float | str, ...]
World = dict[str, list[Atom]]
Maker = Callable[[random.Random], World]

SIZE = 6
ITEMS = range(SIZE)
TAGS = ["Red", "Green", "Blue"]
PAIRS: list[Atom] = list(itertools.permutations(ITEMS, 2))
SPANS: list[Atom] = [(b, e) for b in ITEMS for e in ITEMS if b <= e <= b + 2]

# The types, the variables and the atoms that exist.
HIDDEN: dict[str, tuple[str, str, list[Atom]]] = {
    "on": ("Int", "i", [(i,) for i in ITEMS]),
    "tag": ("Int x Tag", "i,t", list(itertools.product(ITEMS, TAGS))),
    "edge": ("Int x Int", "i,j", PAIRS),
    "span": ("Int x Int", "b,e", SPANS),
    "bond": ("Int x Int x Tag", "i,j,t",
             [(*pair, tag) for pair in PAIRS for tag in TAGS]),
}
FACTS = {"item": "Int", "near": "Int x Int", "marked": "Int", "odd": "Int",
         "team": "Int x Team",
         "price": "Int x Int", "lasts": "Int x Int x Int",
         "joins": "Int x Int x Word"}


def local_model(hidden: Iterable[str]) -> str:
    """It declares all facts, and reads only the hints."""
    lines = [f"type Tag: {', '.join(TAGS)};"]
    lines += [f"predicate {name}: {types};" for name, types in FACTS.items()]
    for name in hidden:
        types, values, _ = HIDDEN[name]
        hint = f"{name}Hint({values},s)"
        lines += [f"predicate {name}: {types}; hidden: {name};",
                  f"predicate {name}Hint: {types} x Double;",
                  f"domain {name}({values}) if {hint};",
                  f"factor: if {hint} add [{name}({values})] * s * {name}A();",
                  f"factor: if {hint} add [{name}({values})] * {name}B();"]
        if name == "tag":
            lines.append("factor: if item(i): |t: tag(i,t)| == 1;")
    return "\n".join(lines) + "\n"


def with_hints(world: World, dice: random.Random) -> World:
    tables: World = {
        "item": [(i,) for i in ITEMS], "marked": some(dice), "odd": some(dice),
        "near": dice.sample(PAIRS, 3),
        "team": [(i, dice.choice("xyz")) for i in ITEMS], **world}
    for name in filter(world.__contains__, HIDDEN):
        true = set(world[name])
        tables[name + "Hint"] = [
            (*atom, round(dice.gauss(1 if atom in true else -1, 0.9), 2))
            for atom in HIDDEN[name][2]]
    return tables


def some(dice: random.Random, share: float = 0.5) -> list[Atom]:
    return [(i,) for i in ITEMS if dice.random() < share]


def tagged(tags: Iterable[str]) -> list[Atom]:
    return list(enumerate(tags))


def any_tags(dice: random.Random) -> list[str]:
    return dice.choices(TAGS, [3, 2, 1], k=SIZE)


def tags_where(dice: random.Random,
               allowed: Callable[[list[str]], bool]) -> list[Atom]:
    while not allowed(tags := dice.choices(TAGS, k=SIZE)):
        pass
    return tagged(tags)


def at_most_two(dice: random.Random) -> World:
    return {"on": [(i,) for i in dice.sample(ITEMS, dice.choice([1, 2, 2]))]}


def at_least_one(dice: random.Random) -> World:
    return {"edge": [(i, j) for i in ITEMS for j in dice.sample(
        [j for j in ITEMS if j != i], dice.choice([1, 1, 1, 2, 4]))]}


def at_most_one_marked(dice: random.Random) -> World:
    marked = some(dice)
    return {"marked": marked,
            "on": [*dice.sample(marked, min(1, len(marked))),
                   *(item for item in some(dice) if item not in marked)]}


def exclusion(dice: random.Random) -> World:
    return {"tag": tags_where(dice, lambda tags: ("Red", "Blue") not in
                              zip(tags, tags[1:]))}


def implication(dice: random.Random) -> World:
    on = some(dice)
    return {"on": on, "edge": [pair for pair in PAIRS
                               if pair[:1] in on and dice.random() < 0.3]}


def implication_with_exists(dice: random.Random) -> World:
    edges = dice.sample(PAIRS, 3)
    ends = {edge[1:] for edge in edges}
    return {"edge": edges,
            "on": [end for end in sorted(ends) if dice.random() < 0.7]}


def agreement(dice: random.Random) -> World:
    order = dice.sample(ITEMS, SIZE)
    near: list[Atom] = list(zip(order[::2], order[1::2]))
    return {"near": near, "tag": [(i, tag) for pair, tag
                                  in zip(near, any_tags(dice)) for i in pair]}


def agreement_within_groups(dice: random.Random) -> World:
    teams = dice.choices(range(3), k=SIZE)
    tags = any_tags(dice)
    return {"team": [(i, "xyz"[teams[i]]) for i in ITEMS],
            "tag": tagged(tags[team] for team in teams)}


def argument_types(dice: random.Random) -> World:
    tags = any_tags(dice)
    after = dict(zip(TAGS, TAGS[1:] + TAGS))
    return {"tag": tagged(tags),
            "bond": [(i, j, after[tags[i]]) for i in ITEMS for j in ITEMS
                     if i != j and dice.random() < 0.2]}


def symmetry(dice: random.Random) -> World:
    edges = dice.sample(PAIRS, dice.randrange(8))
    return {"edge": sorted({*edges, *(edge[::-1] for edge in edges)})}


def transitivity(dice: random.Random) -> World:
    sets = [set(dice.sample(ITEMS, dice.randrange(SIZE))) for _ in ITEMS]
    return {"edge": [(i, j) for i in ITEMS for j in ITEMS
                     if sets[i] < sets[j]]}


def order(dice: random.Random) -> World:
    return {"tag": tags_where(dice, lambda tags: ("Blue", "Red") not in
                              itertools.combinations(tags, 2))}


def no_overlap(dice: random.Random) -> World:
    spans: list[Atom] = []
    begin = dice.randrange(2)
    while (end := begin + dice.randrange(3)) < SIZE:
        spans.append((begin, end))
        begin = end + dice.choice([1, 1, 2])
    return {"span": spans}


def agreement_under_two_facts(dice: random.Random) -> World:
    marked, odd = some(dice, 0.7), some(dice, 0.3)
    tags = any_tags(dice)
    for i in ITEMS[:-1]:
        if (i,) in marked and (i,) not in odd:
            tags[i + 1] = tags[i]
    return {"marked": marked, "odd": odd, "tag": tagged(tags)}


def agreement_with_exceptions(dice: random.Random) -> World:
    world = agreement(dice)
    world["tag"] = [(i, dice.choice(TAGS) if dice.random() < 0.06 else tag)
                    for i, tag in world["tag"]]
    return world


def agreement_along_one_kind_of_link(dice: random.Random) -> World:
    tags = any_tags(dice)
    pairs = dice.sample(list(itertools.combinations(ITEMS, 2)), 8)
    return {"tag": tagged(tags),
            "joins": [(i, j, "and" if tags[i] == tags[j] else "but")
                      for i, j in pairs]}


def order_by_a_number(dice: random.Random) -> World:
    prices, limit = dice.sample(range(100), SIZE), dice.randrange(100)
    return {"price": list(enumerate(prices)),
            "on": [(i,) for i in ITEMS if prices[i] < limit]}


def no_overlap_in_time(dice: random.Random) -> World:
    begins = dice.choices(range(10), k=SIZE)
    times = [range(begin, begin + dice.randrange(1, 5)) for begin in begins]
    on: list[int] = []
    for i in dice.sample(ITEMS, SIZE):
        if all(set(times[i]).isdisjoint(times[j]) for j in on):
            on.append(i)
    return {"lasts": [(i, times[i][0], times[i][-1]) for i in ITEMS],
            "on": [(i,) for i in on]}


def observed_argument_type(dice: random.Random) -> World:
    marked = some(dice)
    return {"marked": marked,
            "edge": [pair for pair in PAIRS
                     if pair[1:] in marked and dice.random() < 0.4]}


def matching(dice: random.Random) -> World:
    order = dice.sample(ITEMS, SIZE)
    return {"edge": list(zip(order, order[1:] + order))}


def independent_tags(dice: random.Random) -> World:
    """They depend on a fact that the model does not read."""
    marked = some(dice, 0.3)
    return {"marked": marked,
            "tag": tagged("Blue" if (i,) in marked else tag
                          for i, tag in enumerate(any_tags(dice)))}


def independent_atoms(dice: random.Random) -> World:
    return {"on": some(dice, 0.3),
            "edge": [pair for pair in PAIRS if dice.random() < 0.15]}


@dataclass
class Task:
    model: str
    worlds: dict[str, World]


def task(make: Maker, seed: int, size: int = 240) -> Task:
    dice = random.Random(seed)
    worlds = [make(dice) for _ in range(size)]
    return Task(local_model(name for name in HIDDEN if name in worlds[0]),
                {f"w{seed}-{i}": with_hints(world, dice)
                 for i, world in enumerate(worlds)})
