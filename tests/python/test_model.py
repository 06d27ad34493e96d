"""The module gives what the command gives, as Python values."""

import json
import logging
import math
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import RECIPES, SAMPLE, command

import kumiko
from kumiko import Model, Text

TRAIN = RECIPES / "train.atoms"
TEST = RECIPES / "test.atoms"
PICK = Text("""
predicate gain: Int x Double;
predicate pick: Int;
hidden: pick;
factor: if gain(i,g) add [pick(i)] * g;
factor one: |Int i: pick(i)| == 1;
""")
GAINS = {"gain": [(0, 1.0), (1, 2.5)]}


@pytest.fixture(scope="module")
def recipes() -> Model:
    return Model(RECIPES / "global.pml").train(TRAIN)


@pytest.fixture(scope="module")
def japanese() -> Model:
    return Model("pas-global").train(SAMPLE / "knp", ids=SAMPLE / "train.id")


@pytest.mark.parametrize("options, flags", [
    ({}, ""),
    ({"epochs": 2, "seed": 7, "no_loss_augmented": True, "threads": 3},
     "--epochs 2 --seed 7 --no-loss-augmented"),
    ({"learner": "lbfgs", "l2": 0.5}, "--learner lbfgs --l2 0.5"),
    ({"dev": TEST, "hidden": ["field"]}, "--dev {} --hidden field"),
])
def test_training_gives_the_commands_bytes(
        options: dict[str, Any], flags: str, tmp_path: Path) -> None:
    ours, theirs = tmp_path / "ours.kumiko", tmp_path / "theirs.kumiko"
    Model(RECIPES / "global.pml").train(TRAIN, **options).save(ours)
    command("train", RECIPES / "global.pml", "--data", TRAIN, "-o", theirs,
            *(flag.format(TEST) for flag in flags.split()))
    assert ours.read_bytes() == theirs.read_bytes()


def test_documents_give_the_commands_answers(japanese: Model,
                                             tmp_path: Path) -> None:
    saved = tmp_path / "model.kumiko"
    command("train", "pas-global", "--data", SAMPLE / "knp", "--ids",
            SAMPLE / "train.id", "-o", saved)
    lines = command("infer", saved, "--data", SAMPLE / "knp", "--to", "jsonl")
    expected = [json.loads(line) for line in lines.stdout.splitlines()]
    assert len(expected) == 56
    assert [(a.id, a.score, a.sentences)
            for a in japanese.infer(SAMPLE / "knp")] == [
        (e["id"], e["score"], e["sentences"]) for e in expected]


def test_documents_come_from_text_and_lists_of_ids(japanese: Model) -> None:
    text = Text((SAMPLE / "knp" / "sample43.knp").read_text("utf-8"))
    assert japanese.infer(text) == japanese.infer(SAMPLE / "knp",
                                                  ids=["sample43"])


def test_own_formulas_get_the_facts_of_the_data() -> None:
    model = Model(Text("""
        type Case: "ガ", "ヲ"; predicate role: Int x Int x Case; hidden: role;
        factor: if isPred(p) & word(a,s) add [role(p,a,r)] * w(s,r);"""))
    assert model.infer(SAMPLE / "knp")[0].sentences
    assert model.train(SAMPLE / "knp").test(SAMPLE / "knp").f > 0


def test_scores_equal_those_of_written_answers(japanese: Model,
                                               tmp_path: Path) -> None:
    japanese.write(SAMPLE / "knp", tmp_path / "out", ids=SAMPLE / "test.id")
    scores = japanese.test(SAMPLE / "knp", ids=SAMPLE / "test.id")
    written = kumiko.evaluate(SAMPLE / "knp", tmp_path / "out")
    assert 50 < scores.f == written.f < 100
    assert f"{written}\n" == command("eval", "--gold", SAMPLE / "knp",
                                     "--system", tmp_path / "out").stdout


def test_scores_say_how_many_documents_were_seen(japanese: Model) -> None:
    assert "seen in training: 42\n" in str(japanese.test(SAMPLE / "knp"))
    assert "seen in training: 0\n" in str(
        japanese.test(SAMPLE / "knp", ids=SAMPLE / "test.id"))


@pytest.mark.parametrize("data", [
    GAINS, [GAINS], iter([GAINS]), {"gain": [[0, 1], [1, 2.5]]},
    {"gain": np.array([[0, 1], [1, 2.5]], dtype=np.float32)},
    {"gain": zip(np.arange(2), np.array([1, 2.5]))},
    Text(">gain\r\n0 1\r\n1 2.5"),
])
def test_a_world_can_take_many_forms(data: Any) -> None:
    assert Model(PICK).infer(data) == [
        kumiko.Answer("1", "optimal", 2.5, atoms={"pick": [(1,)]})]


def test_worlds_have_names_and_take_further_tables() -> None:
    answers = Model(PICK).infer({"a": GAINS, "b c": GAINS},
                                with_={"b c": {"gain": [(100_000, 9)]}})
    assert [(a.id, a.atoms["pick"]) for a in answers] == [
        ("a", [(1,)]), ("b c", [(100_000,)])]
    assert Model(PICK).infer([]) == []


def test_any_text_stays_one_constant() -> None:
    words = ["", "犬", 'a" b', "x\n>other\n", "\\", "// c", "\u2028", "\r", "3"]
    model = Model(Text("""predicate seen: Word; predicate kept: Word;
        hidden: kept; factor: if seen(w) add [kept(w)] * 1;"""))
    answer, = model.infer({"seen": words})
    assert sorted(answer.atoms["kept"]) == [(w,) for w in sorted(words)]


def test_marginals_margins_and_runners_up() -> None:
    answer, = Model(PICK).infer(GAINS, marginals=True, margins=True, best=3)
    assert answer.marginals["pick"][1,] == pytest.approx(
        1 / (1 + math.exp(-1.5)))
    assert answer.margins == {"pick": {(1,): 1.5}}
    assert answer.runners_up == [kumiko.RunnerUp(1, {"pick": [(0,)]})]
    alone, = Model(PICK).infer({"gain": [(0, 1)]}, margins=True)
    assert alone.margins == {"pick": {(0,): math.inf}}


def test_samples_queries_and_sampled_probabilities() -> None:
    exact, = Model(PICK, query="!pick(0)").infer(
        GAINS, marginals=True, samples=3)
    assert (exact.precision, exact.errors) == ("exact", {})
    assert exact.log_z == pytest.approx(math.log(math.exp(1) + math.exp(2.5)))
    assert exact.marginals["query"]["!pick(0)",] == pytest.approx(
        exact.marginals["pick"][1,])
    assert [len(each.atoms["pick"]) for each in exact.samples] == [1, 1, 1]
    dense = Model(kumiko.Text("""
        predicate node: Int; predicate on: Int; hidden: on;
        factor: if node(i) & node(j) & i < j add [on(i) <=> on(j)] * 0.01;"""))
    sampled, = dense.infer({"node": range(40)}, marginals=True, seed=2,
                           standard_error=0.005)
    assert (sampled.precision, sampled.log_z) == ("sampled", None)
    assert 0 < sampled.errors["on"][3,] <= 0.005
    assert sampled.marginals["on"][3,] == pytest.approx(0.5, abs=0.02)


def test_an_explanation_is_the_commands(recipes: Model,
                                        tmp_path: Path) -> None:
    recipes.save(tmp_path / "m.kumiko")
    report = Model(tmp_path / "m.kumiko").explain(TEST, "field(1, Note)",
                                                  world="test-2")
    expected = command("explain", tmp_path / "m.kumiko", "--data", TEST,
                       "--world", "test-2", "--atom", "field(1, Note)",
                       "--json")
    assert [vars(table) for table in report] == json.loads(
        expected.stdout)["tables"]


def test_a_comparison_is_the_commands() -> None:
    files = RECIPES / "local.pml", RECIPES / "global.pml"
    report = kumiko.compare(*files, data=TRAIN, test=TEST, epochs=3)
    expected = command("compare", *files, "--data", TRAIN, "--test", TEST,
                       "--epochs", "3", "--json")
    assert report[-1].rows == json.loads(expected.stdout)["tables"][-1]["rows"]


def test_models_in_memory_are_compared(recipes: Model) -> None:
    no_notes = Text("factor: if word(i,_): !field(i,Note);")
    report = kumiko.compare(recipes, [recipes, no_notes], data=TEST)
    first, second = report[-1].rows
    assert (first["system"], second["system"]) == ("<model>",
                                                   "<model 2>+<text>")
    assert second["F"] < first["F"] == pytest.approx(recipes.test(TEST).f)


def test_formulas_can_be_added_to_a_model(recipes: Model) -> None:
    stricter = Model(recipes, Text("factor: if word(i,_): !field(i,Note);"))
    for model, has_notes in ((recipes, True), (stricter, False)):
        assert has_notes == any(field == "Note" for answer in model.infer(TEST)
                                for _, field in answer.atoms["field"])


def test_weights_go_out_and_in(recipes: Model) -> None:
    again = Model(RECIPES / "global.pml", weights=recipes.weights())
    assert [a.atoms for a in again.infer(TEST)] == [
        a.atoms for a in recipes.infer(TEST)]


def test_models_and_results_pickle(japanese: Model) -> None:
    copy = pickle.loads(pickle.dumps(japanese))
    answers = copy.infer(SAMPLE / "knp")
    assert answers == japanese.infer(SAMPLE / "knp")
    assert pickle.loads(pickle.dumps(answers)) == answers
    assert str(copy.training) == str(japanese.training)


def test_a_model_pickled_by_the_first_release_opens() -> None:
    stored = SAMPLE.parent.parent / "tests/models/fixtures/joint-1.kumiko"
    model = Model.__new__(Model)
    model.__setstate__(
        (stored.read_bytes(), [("--format", [b"knp"])], True, None))
    text = stored.with_name("text.knp")
    assert model.infer(text) == Model(stored).infer(text)


def test_an_untrained_model_pickles_with_its_options() -> None:
    model = Model("pas-local", given="isPred")
    copy = pickle.loads(pickle.dumps(model))
    assert not copy.trained
    trained = pickle.loads(pickle.dumps(copy.train(SAMPLE / "knp")))
    assert trained.infer(SAMPLE / "knp") == model.train(
        SAMPLE / "knp").infer(SAMPLE / "knp")


def test_errors_have_the_commands_messages(tmp_path: Path) -> None:
    bad = tmp_path / "bad.pml"
    bad.write_text("hidden: on;\nfactor: on(i) &;\n")
    with pytest.raises(kumiko.InputError) as error:
        Model(bad)
    assert f"{error.value}\n" == command("check", bad, status=1).stderr


@pytest.mark.parametrize("data, options, kind, message", [
    (GAINS, {"time_limt": 1}, kumiko.UsageError, "mean `time_limit`"),
    (GAINS, {"best": 0}, kumiko.UsageError, "`best` needs a whole"),
    (GAINS, {"best": [1, 2]}, kumiko.UsageError, "only one value"),
    (GAINS, {"solver": "cplex"}, kumiko.UsageError, "one of auto, glpk"),
    (GAINS, {"marginals": "no"}, kumiko.UsageError, "takes no value"),
    (GAINS, {"encoding": "EUC-JP"}, kumiko.UsageError, "is for files"),
    (GAINS, {"ids": []}, kumiko.InputError, "lists no ids"),
    ("absent.atoms", {}, kumiko.InputError, "^absent.atoms: error: cannot"),
    ("\udcff.atoms", {}, kumiko.InputError, "cannot read"),
    ({"a": GAINS, "b": {"gain": [(0, 1), (0.5, 1)]}}, {}, kumiko.InputError,
     "^<data>: error: in world 'b', row 2 of 'gain': .* needs an Int"),
    ({"gain": [(0, math.nan)]}, {}, kumiko.InputError, "'1', row 1 .* finite"),
    ({"gain": [(2 ** 40, 1)]}, {}, kumiko.InputError, "'1099511627776'"),
    ({"gain": [(0, 1, 2)]}, {}, kumiko.InputError, "has 2 fields"),
    (GAINS, {"with_": {"gain": [0]}}, kumiko.InputError,
     "^<with>: error: in world '1', row 1"),
    ({"gain": [(0, None)]}, {}, TypeError, "not None"),
    ({"gain": "0 1"}, {}, TypeError, "list of rows"),
    ({"a\n>b": []}, {}, kumiko.UsageError, "line break"),
    ([[(0, 1)]], {}, TypeError, "cannot hold a list"),
    (None, {}, TypeError, "data"),
])
def test_bad_arguments_are_refused(data: Any, options: dict[str, Any],
                                   kind: type[Exception],
                                   message: str) -> None:
    with pytest.raises(kind, match=message):
        Model(PICK).infer(data, **options)


def test_an_infeasible_world_is_logged_and_spares_the_others(
        caplog: pytest.LogCaptureFixture, tmp_path: Path) -> None:
    worlds: list[dict[str, Any]] = [{"gain": []}, GAINS]
    answers = Model(PICK).infer(worlds)
    assert [a.status for a in answers] == ["infeasible", "optimal"]
    (_, level, message), = caplog.record_tuples
    assert level == logging.WARNING and "'1' is infeasible" in message
    with pytest.raises(kumiko.InputError, match="no answer for 1"):
        Model(PICK).write(worlds, tmp_path / "out.atoms")


def test_the_commands_notes_are_warnings(
        caplog: pytest.LogCaptureFixture) -> None:
    model = Model(kumiko.Text("""
        predicate item: Int; predicate pick: Int; hidden: pick;
        domain pick(i) if item(i);
        factor: if item(i) add [pick(i)] * w(i);
        factor one: |Int i: pick(i)| <= 1;"""))
    model.decode("pick", {"item": [[1, 1]]})
    model.train({"item": [0, 1], "pick": [0, 1, 2]})
    for note in ("every weight is 0", "breaks the hard formula",
                 "outside the domain"):
        assert any(note in message and level == logging.WARNING
                   for _, level, message in caplog.record_tuples), note


def test_saving_spares_the_formulas(tmp_path: Path) -> None:
    path = tmp_path / "pick.pml"
    path.write_text(PICK.text)
    with pytest.raises(kumiko.UsageError):
        Model(path).save(path)
    assert path.read_text() == PICK.text


def test_facts_are_those_that_the_command_writes() -> None:
    knp = SAMPLE / "knp" / "sample43.knp"
    written = kumiko.Text(command("atoms", "joint", "--data", knp).stdout)
    world, = kumiko.Model("joint").facts(knp, labels=True)
    assert (world.id, world.document) == ("sample43", "sample43")
    assert (1, 0, "ガ") in world.atoms["accepted"]
    lines = written.text.splitlines()
    assert [f">{name}" for name in world.atoms] == [
        line for line in lines[1:] if line.startswith(">")]
    assert sum(map(len, world.atoms.values())) == sum(
        line[:1] not in ("", ">") for line in lines)

    blind, = kumiko.Model("joint").train(SAMPLE / "knp").facts(knp)
    assert blind.atoms["stem"] == world.atoms["stem"]
    assert not blind.atoms.get("accepted") and not blind.atoms.get("role")


def test_facts_of_plain_worlds() -> None:
    model = kumiko.Model(kumiko.Text("""
        predicate gain: Int x Word x Double;  predicate pick: Int;
        hidden: pick;  factor: if gain(i,_,g) add [pick(i)] * g;
    """))
    tables: dict[str, Any] = {"gain": [(0, "犬", 1.5)], "pick": [(0,)]}
    assert model.facts({"a": tables}, labels=True) == [
        kumiko.Facts("a", "a", tables)]
    assert not model.facts({"a": tables})[0].atoms.get("pick")
