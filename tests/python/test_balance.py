"""compare() with precision and recall balanced, against plain thresholds."""

from typing import Any

import pytest
from planted_rules import World, independent_atoms, task

import kumiko

TITLE = "With precision and recall balanced"
DEV, TEST = ({name: {table: world[table] for table in ("on", "onHint")}
              for name, world in task(independent_atoms, seed).worlds.items()}
             for seed in (1, 2))


def biased(bias: float) -> kumiko.Text:
    return kumiko.Text("predicate on: Int; hidden: on;"
                       "predicate onHint: Int x Double;"
                       "factor: if onHint(i,s) add [on(i)] * s;"
                       f"factor: if onHint(i,_) add [on(i)] * {bias};")


def f_above(threshold: float, worlds: dict[str, World]) -> float:
    found = {(name, i) for name, world in worlds.items()
             for i, hint in world["onHint"] if float(hint) > threshold}
    gold = {(name, i) for name, world in worlds.items() for i, in world["on"]}
    return 200 * len(found & gold) / (len(found) + len(gold))


def compare(**options: Any) -> kumiko.Report:
    return kumiko.compare(biased(-1.505), biased(-0.305), data=TEST, **options)


@pytest.mark.parametrize("options", [{"dev": DEV}, {"balance": "yes"}])
def test_a_bias_gains_nothing_once_both_are_balanced(
        options: dict[str, Any]) -> None:
    report = compare(**options)
    assert [row["F"] for row in report[-1].rows] == pytest.approx(
        [f_above(1.505, TEST), f_above(0.305, TEST)])
    assert report[-1].rows[1]["95% from"] > 20
    best = max(f_above(step / 20, TEST) for step in range(-20, 20))
    for row in report[TITLE].rows:
        assert best - 2 < row["F"] < best + 0.5


def test_the_dev_data_alone_tunes_it() -> None:
    all_true = {name: {**world, "on": [hint[:1] for hint in world["onHint"]]}
                for name, world in DEV.items()}
    for row in compare(dev=all_true)[TITLE].rows:
        assert row["R"] > 90 and row["P"] < 70


def test_it_is_left_out_without_dev_data_or_on_request() -> None:
    seen = task(independent_atoms, 3, size=20)
    refused = kumiko.compare(
        kumiko.Text(seen.model), data=seen.worlds, balance="no",
        dev=task(independent_atoms, 4, size=20).worlds,
        test=task(independent_atoms, 5, size=20).worlds)
    assert TITLE not in [table.title for table in (*compare(), *refused)]
