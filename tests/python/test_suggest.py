"""suggest() finds planted rules, and nothing where there is none."""

import json
import re
from pathlib import Path

import planted_rules as planted
import pytest
from planted_rules import Maker, Task, task
from support import RECIPES, SAMPLE, command

import kumiko

RULES: list[tuple[Maker, str]] = [
    (planted.at_most_two, "|i: on(i)| <= 2;"),
    (planted.at_least_one, "if item(i): |j: edge(i,j)| >= 1;"),
    (planted.at_most_one_marked, "|i: on(i) & marked(i)| <= 1;"),
    (planted.exclusion, "tag(i,Blue) => !tag(i-1,Red);"),
    (planted.implication, "edge(i,j) => on(i);"),
    (planted.implication_with_exists, "on(i) => exists j: edge(j,i);"),
    (planted.agreement, "if near(i,j): tag(i,t) => tag(j,t);"),
    (planted.agreement_within_groups,
     "if team(i,g) & team(j,g) & i != j: tag(i,t) => tag(j,t);"),
    (planted.argument_types, "bond(i,j,t) => tag(i,u);"),
    (planted.symmetry, "edge(i,j) => edge(j,i);"),
    (planted.transitivity, "edge(i,j) & edge(j,k) => edge(i,k);"),
    (planted.order, "tag(i,Red) => !(exists j: tag(j,Blue) & j < i);"),
    (planted.no_overlap, "|b,e: span(b,e) & b <= i & i <= e| <= 1;"),
    (planted.agreement_along_one_kind_of_link,
     'if joins(i,j,"but"): tag(i,t) => !tag(j,t);'),
    (planted.order_by_a_number, "if price(j) < price(i): on(i) => on(j);"),
    (planted.no_overlap_in_time, "from <= to2 & from2 <= to & i != j:"),
    (planted.observed_argument_type, "edge(i,j) => marked(j);"),
    (planted.agreement_under_two_facts, "marked(i) & !odd(i)"),
    (planted.agreement_with_exceptions,
     "if near(i,j) add [tag(i,t) & !tag(j,t)] * -"),
]


def suggest(for_task: Task, threads: int = 1) -> kumiko.Suggestions:
    return kumiko.suggest(kumiko.Text(for_task.model), data=for_task.worlds,
                          threads=threads)


def statements(found: kumiko.Suggestions) -> str:
    return " ".join(re.sub("//.*", "", found.formulas).split())


@pytest.mark.parametrize("make, rule", RULES,
                         ids=[make.__name__ for make, _ in RULES])
def test_finds_the_rule_and_gains_on_new_data(make: Maker, rule: str) -> None:
    seen, new = task(make, 1), task(make, 2, size=400)
    found = suggest(seen)
    assert rule in statements(found)
    local = kumiko.Model(kumiko.Text(seen.model)).train(seen.worlds)
    with_rules = kumiko.Model(local, kumiko.Text(found.formulas))
    assert with_rules.test(new.worlds).f > local.test(new.worlds).f


@pytest.mark.parametrize(
    "make", [planted.independent_tags, planted.independent_atoms])
def test_independent_labels_get_no_formula(make: Maker) -> None:
    runs = [suggest(task(make, seed, size=120)) for seed in range(20)]
    assert sum(statements(found) != "" for found in runs) <= 1


def test_rules_that_need_each_other_all_stay() -> None:
    seen = task(planted.matching, 1)
    found = statements(suggest(seen))
    assert "|i: edge(i,j)| <= 1" in found or "|i: edge(i,j)| >= 1" in found
    assert "|j: edge(i,j)| <= 1" in found or "|j: edge(i,j)| >= 1" in found


def test_support_and_example_agree_with_the_data() -> None:
    seen = task(planted.symmetry, 1)
    found = suggest(seen)
    # Of forty stretches, every fourth is set aside.
    chosen_on = [world for i, world in enumerate(seen.worlds.values())
                 if i * 40 // len(seen.worlds) % 4 != 3]
    evidence = found["Evidence"].rows[0]
    assert evidence["gold cases"] == sum(len(world["edge"])
                                         for world in chosen_on)
    assert (evidence["kind"], evidence["gold breaks"]) == ("hard", 0)
    assert 0 < evidence["from"] < evidence["gain"] < evidence["to"]
    example = found["Examples"].rows[0]
    (verb, i, j), = re.findall(r"(\w+) edge\((\d), (\d)\)", example["mends"])
    is_gold = (int(i), int(j)) in seen.worlds[example["world"]]["edge"]
    assert verb == ("adds" if is_gold else "drops")


def test_the_data_set_aside_has_no_say_in_the_choice() -> None:
    seen, other = task(planted.symmetry, 1), task(planted.transitivity, 1)
    before = suggest(seen)
    for i, name in enumerate(seen.worlds):
        if i * 40 // len(seen.worlds) % 4 == 3:
            seen.worlds[name] = other.worlds[name]
    after = suggest(seen)
    assert statements(after) == statements(before) != ""
    assert "the gain is real" in before[-1].notes["verdict"]
    assert "do harm" in after[-1].notes["verdict"]


def test_threads_change_nothing() -> None:
    seen = task(planted.argument_types, 1, size=120)
    assert suggest(seen).formulas == suggest(seen, threads=3).formulas


def test_a_users_text_stays_text() -> None:
    seen = task(planted.symmetry, 1, size=120)
    seen.worlds = {f"{name}\u2028factor: edge(0,1); */": world
                   for name, world in seen.worlds.items()}
    assert statements(suggest(seen)) == (
        "factor edgeIsSymmetric: edge(i,j) => edge(j,i);")


def test_the_command_writes_what_python_gives(tmp_path: Path) -> None:
    model, data = RECIPES / "local.pml", RECIPES / "train.atoms"
    found = kumiko.suggest(model, data=data, output=tmp_path / "python.pml")
    assert command("suggest", model, "--data", data).stdout == found.formulas
    tables = command("suggest", model, "--data", data, "--json",
                     "-o", tmp_path / "command.pml").stdout
    assert json.loads(tables)["tables"][-1]["notes"] == found[-1].notes
    for name in ("python.pml", "command.pml"):
        assert (tmp_path / name).read_text("utf-8") == found.formulas


def test_a_corpus_gives_formulas_that_its_model_takes() -> None:
    found = kumiko.suggest("pas-local", data=SAMPLE / "knp")
    assert "documents" in found[-1].notes["search"]
    kumiko.check("pas-local", kumiko.Text(found.formulas))


def test_refusals(tmp_path: Path) -> None:
    model, data = tmp_path / "m.pml", RECIPES / "train.atoms"
    model.write_text(text := (RECIPES / "local.pml").read_text("utf-8"))
    with pytest.raises(kumiko.UsageError, match="overwrite the input"):
        kumiko.suggest(model, data=data, output=model)
    assert model.read_text() == text
    with pytest.raises(kumiko.UsageError, match="NAME.pml"):
        kumiko.suggest(model, data=data, output=tmp_path / "m.kumiko")
    with pytest.raises(kumiko.UsageError, match="too few"):
        suggest(task(planted.symmetry, 1, size=7))
    with pytest.raises(kumiko.Error, match="trained on"):
        kumiko.suggest(kumiko.Model(model).train(data), data=data)
