"""Signatures, errors as values, data in memory, and plans that are kept."""

import inspect
import pickle
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from support import RECIPES, SAMPLE, command

import kumiko
from kumiko import Model, Text

FORMULAS = RECIPES / "global.pml"
TRAIN = RECIPES / "train.atoms"
TEST = RECIPES / "test.atoms"
TAGGER = Text("""
type Tag: Noun, Verb;
predicate word: Int x Word; predicate tag: Int x Tag; hidden: tag;
factor: if word(i,s) add [tag(i,t)] * w(s,t);
factor one: if word(i,_): |t: tag(i,t)| == 1;
""")
WORLDS: dict[str, Any] = {
    "a": {"word": [(0, "dogs"), (1, "bark")],
          "tag": [(0, "Noun"), (1, "Verb")]},
    "b": {"word": [(0, 7), (1, "won")], "tag": [(0, "Noun"), (1, "Verb")]},
}
WORLDS_AS_TEXT = """>> a\n>word\n0 dogs\n1 bark\n>tag\n0 Noun\n1 Verb
>> b\n>word\n0 7\n1 won\n>tag\n0 Noun\n1 Verb\n"""
ONLY_FOR_THE_COMMAND = {"help", "json", "markdown", "latex", "csv", "html",
                        "profile", "output"}


def keywords_of(function: Callable[..., object]) -> list[str]:
    return [name for name, parameter
            in inspect.signature(function).parameters.items()
            if parameter.kind is parameter.KEYWORD_ONLY]


@pytest.mark.parametrize("name, functions", [
    ("train", [Model, Model.train]),
    ("infer", [Model, Model.write]),
    ("explain", [Model, Model.explain]),
    ("weights", [Model.weights]),
    ("check", [kumiko.check]),
    ("audit", [kumiko.audit]),
    ("eval", [kumiko.evaluate]),
    ("compare", [kumiko.compare]),
    ("errors", [kumiko.errors]),
    ("suggest", [kumiko.suggest]),
])
def test_each_option_of_a_command_is_a_keyword(
        name: str, functions: list[Callable[..., object]]) -> None:
    usage = command(name, "--help").stdout
    options = {option.replace("-", "_") for option in
               re.findall(r"^  (?:-\w,)?--([\w-]+)", usage, re.MULTILINE)}
    keywords = {keyword.rstrip("_") for function in functions
                for keyword in inspect.signature(function).parameters}
    assert "threads" in options
    assert options - ONLY_FOR_THE_COMMAND - keywords == set()


def test_no_keyword_is_ignored(tmp_path: Path) -> None:
    model = Model(FORMULAS)
    calls: list[tuple[Callable[..., object], list[object]]] = [
        (Model, [FORMULAS]), (model.train, [TRAIN]), (model.infer, [TEST]),
        (model.write, [TEST, tmp_path / "out"]), (model.test, [TEST]),
        (model.explain, [TEST]), (model.decode, ["field", {}]),
        (model.weights, []), (kumiko.check, [FORMULAS]),
        (kumiko.audit, [FORMULAS]), (kumiko.evaluate, [TEST, TEST]),
        (kumiko.compare, [FORMULAS]), (kumiko.errors, [FORMULAS]),
        (kumiko.suggest, [FORMULAS]),
        (kumiko.build_frames, [SAMPLE / "knp", tmp_path / "out"]),
        (kumiko.merge_frames, [[], tmp_path / "out"]),
    ]
    for function, arguments in calls:
        keywords = keywords_of(function)
        needed: dict[str, object] = (
            {"data": TEST} if "data" in keywords else {})
        # A baseline is read as the systems are, where bytes are a path.
        for keyword in set(keywords) - {"against"}:
            with pytest.raises((TypeError, kumiko.UsageError),
                               match="cannot hold a bytes|takes no value"):
                function(*arguments, **(needed | {keyword: b"bad"}))


def test_errors_lists_what_the_command_does() -> None:
    local = RECIPES / "local.pml"
    report = kumiko.errors(FORMULAS, against=local, show="mended", data=TRAIN,
                           test=TEST, top=3)
    assert report["Mistakes"].rows
    assert str(report) == command(
        "errors", FORMULAS, "--against", local, "--show", "mended",
        "--data", TRAIN, "--test", TEST, "--top", "3").stdout.rstrip()


def test_an_error_has_its_codes_and_places() -> None:
    with pytest.raises(kumiko.InputError) as raised:
        Model(Text("predicate on: Int; hidden: on;\n"
                   "factor: on(1, 2);\nfactor: on(1, 2, 3);"))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.place) == ("wrong_arguments",
                                         kumiko.Place("<text 1>", 2, 9))
    assert [each.place.line for each in error.diagnostics] == [2, 3]
    assert error.diagnostics[1].message in str(error) == str(raised.value)


def test_rules_name_options_as_keywords() -> None:
    slips: list[tuple[Callable[[], object], str]] = [
        (lambda: Model(TAGGER).train(WORLDS, tune="w"),
         "`tune` needs `dev` or `dev_ids`"),
        (lambda: kumiko.compare(TAGGER, data=WORLDS, folds=2, tune="w"),
         "`tune` needs .*`dev_ids`"),
        (lambda: kumiko.check(TAGGER, with_=WORLDS),
         "`with_` and `ids` need `data`"),
    ]
    for slip, message in slips:
        with pytest.raises(kumiko.UsageError, match=message) as raised:
            slip()
        assert (raised.value.code, raised.value.place) == ("bad_request", None)


@pytest.mark.parametrize("name", ["check", "audit"])
def test_check_and_audit_print_as_the_commands(name: str) -> None:
    report = getattr(kumiko, name)(FORMULAS, data=TRAIN)
    assert f"{report}\n" == command(name, FORMULAS, "--data", TRAIN).stdout


def test_an_audit_takes_a_model_and_worlds_in_memory() -> None:
    model = Model(TAGGER).train(WORLDS)
    rule = Text("factor verbFirst: if word(0,_): tag(0,Verb);")
    report = kumiko.audit(model, rule, data=WORLDS, only="verbFirst")
    assert str(report) == str(kumiko.audit(
        model, rule, data=Text(WORLDS_AS_TEXT), only="verbFirst"))
    assert report[0].rows[0]["broken"] == 2


def test_worlds_in_memory_equal_their_file(tmp_path: Path) -> None:
    (tmp_path / "w.atoms").write_text(WORLDS_AS_TEXT)
    results = []
    data: Any
    for data in (WORLDS, tmp_path / "w.atoms"):
        model = Model(TAGGER).train(data, dev_ids=["b"])
        model.save(tmp_path / "m.kumiko")
        model.write(data, tmp_path / "out.atoms")
        results.append(((tmp_path / "m.kumiko").read_bytes(),
                        model.infer(data, best=2), str(model.test(data)),
                        str(kumiko.evaluate(data, tmp_path / "out.atoms",
                                            hidden="tag"))))
    assert results[0] == results[1]


def test_no_call_needs_a_temporary_file(monkeypatch: pytest.MonkeyPatch,
                                        tmp_path: Path) -> None:
    monkeypatch.setenv("TMPDIR", str(tmp_path / "absent"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    trained = Model(TAGGER).train(WORLDS, ids=["a", "b"])
    model = Model(TAGGER, weights=trained.weights())
    assert model.test(Text(WORLDS_AS_TEXT)).f == 100
    assert kumiko.evaluate(WORLDS, WORLDS, hidden="tag").f == 100
    assert kumiko.compare(TAGGER, data=WORLDS, folds=2)[-1].rows


def test_a_word_list_in_memory_lasts_until_training(tmp_path: Path) -> None:
    words = tmp_path / "words.txt"
    words.write_text("太郎 人\n本 道具\n", "utf-8")
    in_memory = Model("pas-local", word_list=Text(words.read_text("utf-8")))
    copy = pickle.loads(pickle.dumps(in_memory))
    assert copy.train(SAMPLE / "knp").weights() == Model(
        "pas-local", word_list=words).train(SAMPLE / "knp").weights()


def test_kept_plans_follow_options_and_weights() -> None:
    model = Model(FORMULAS).train(TRAIN, epochs=1)
    choices: list[dict[str, Any]] = [
        {}, {"marginals": True}, {"margins": True}, {"solver": "glpk"},
        *({"best": count} for count in range(2, 20))]
    for _ in range(2):
        fresh = [Model(model).infer(TEST, **options) for options in choices]
        assert [model.infer(TEST, **options)
                for options in choices * 2] == fresh * 2
        with pytest.raises(kumiko.InputError):
            model.infer({"word": [0]})
        assert model.infer(TEST) == fresh[0]
        model.train(TRAIN, learner="lbfgs")
        assert model.infer(TEST) != fresh[0]


def test_check_expands_a_model() -> None:
    whole = str(kumiko.check("pas-global", without="tags", expand=True))
    assert "factor oneFiller" in whole and "features tags" not in whole
    assert (str(kumiko.check(kumiko.Text(whole)))
            == str(kumiko.check("pas-global", without="tags")))
