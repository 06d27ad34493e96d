"""Data frames in and out, beside the same data as rows and as files."""

import pickle
import random
import subprocess
import sys
from typing import Any

import pandas
import pytest
from pandas import DataFrame
from support import RECIPES, SAMPLE

import kumiko
from kumiko import Model, Text

COLUMNS = {"word": ["token", "text"], "number": ["token"],
           "field": ["token", "label"]}
PICK = Text("""
    predicate gain: Item x Double;  predicate banned: Item;
    predicate pick: Item;  hidden: pick;
    domain pick(i) if gain(i,_) & !banned(i);
    factor: if gain(i,g) add [pick(i)] * g;
    factor: |i: pick(i)| <= 1;
""")


def frames_of(split: str) -> dict[str, Any]:
    rows: dict[str, list[list[Any]]] = {name: [] for name in COLUMNS}
    for line in (RECIPES / f"{split}.atoms").read_text().splitlines():
        if line.startswith(">>"):
            world = line[3:]
        elif line.startswith(">"):
            table = rows[line[1:]]
        elif line[:1].isdigit():
            token, *rest = line.split()
            table.append([world, int(token), *(x.strip('"') for x in rest)])
    return {name: DataFrame(rows[name], columns=["world", *columns])
            for name, columns in COLUMNS.items()}


@pytest.fixture(scope="module")
def model() -> Model:
    return Model(RECIPES / "global.pml").train(RECIPES / "train.atoms")


def picks(data: Any) -> dict[str, list[Any]]:
    return {answer.id: [item for item, in answer.atoms["pick"]]
            for answer in Model(PICK).infer(data)}


def test_every_call_takes_frames_as_it_takes_files(model: Model) -> None:
    train, test = frames_of("train"), frames_of("test")
    train_file, test_file = RECIPES / "train.atoms", RECIPES / "test.atoms"
    formulas = RECIPES / "global.pml"
    assert Model(formulas).train(train).weights() == model.weights()
    assert model.infer(test) == model.infer(test_file)
    assert str(model.test(test)) == str(model.test(test_file))
    assert kumiko.check(formulas, data=test)[0].notes["worlds"] == 10
    assert (kumiko.audit(formulas, data=test)[0].rows
            == kumiko.audit(formulas, data=test_file)[0].rows)
    assert (kumiko.compare(formulas, local=True, data=train, test=test)[-1]
            == kumiko.compare(formulas, local=True, data=train_file,
                              test=test_file)[-1])
    assert (str(model.explain(test, "field(1,Food)", world="test-2"))
            == str(model.explain(test_file, "field(1,Food)", world="test-2")))
    last = test["word"].world.drop_duplicates().tail(2)
    assert [a.id for a in model.infer(test, ids=last)] == list(last)


def test_answers_come_back_in_the_form_that_went_in(model: Model) -> None:
    test = frames_of("test")
    answers = model.infer(iter([test]), marginals=True, margins=True)
    field = answers.to_pandas()["field"]
    assert field.dtypes.equals(test["field"].dtypes)
    assert field.values.tolist() == [
        [a.id, *atom] for a in answers for atom in a.atoms["field"]]
    system = test | answers.to_pandas()
    assert kumiko.evaluate(test, system, hidden="field").f == model.test(
        test).f
    marginals = answers.to_pandas("marginals")["field"]
    assert list(marginals) == ["world", "token", "label", "probability"]
    sums = marginals.groupby(["world", "token"]).probability.sum()
    assert sums.tolist() == pytest.approx([1] * len(field))
    assert len(answers.to_pandas("margins")["field"].margin) == len(field)
    assert pickle.loads(pickle.dumps(answers)).to_pandas()["field"].equals(
        field)


def test_columns_without_a_frame_of_their_own(model: Model) -> None:
    test = frames_of("test")
    del test["field"]

    def columns(data: Any) -> list[str]:
        return list(model.infer(data).to_pandas()["field"])

    assert columns(test) == ["world", "token", "Field"]
    assert columns(test | {"field": DataFrame(columns=["at", "is"])}) == [
        "world", "at", "is"]
    assert columns(RECIPES / "test.atoms") == ["world", "Int", "Field"]
    assert columns({"word": [(0, "salt")]}) == ["Int", "Field"]


def test_numbered_worlds_and_constants_stay_numbers() -> None:
    gain = DataFrame({"item": [7, 2 ** 60 + 1, 9], " World": [5, 5, 3],
                      "gain": [1.0, 2.0, 1.0]})
    banned = DataFrame({"WORLD": [3.0], "item": [7]})
    pick = Model(PICK).infer({"gain": gain, "banned": banned}).to_pandas()
    assert pick["pick"].to_dict("list") == {" World": [5, 3],
                                            "item": [2 ** 60 + 1, 9]}


@pytest.mark.parametrize("seed", range(5))
def test_rows_find_their_worlds_in_any_order(seed: int) -> None:
    draw = random.Random(seed)
    rows = [(draw.choice("abcdefg"), f"i{n}", draw.random())
            for n in range(30)]
    banned = [item for _, item, _ in draw.sample(rows, 10)]
    expected = picks({
        world: {"gain": [row[1:] for row in rows if row[0] == world],
                "banned": banned} for world, _, _ in rows})
    gain = DataFrame(rows, columns=["world", "item", "gain"])
    for shared in (DataFrame({"item": banned}), pandas.Series(banned), banned,
                   iter(banned)):
        found = picks({"banned": shared, "gain": gain})
        assert list(found.items()) == list(expected.items())
    for other in (gain.set_index("world"), gain.set_index("item", drop=False),
                  gain.set_index(["world", "item"]).gain,
                  gain.convert_dtypes(), gain.astype("category"),
                  gain.astype(object), gain[::-1]):
        assert picks({"gain": other, "banned": banned}) == expected


def test_a_frame_is_a_table_of_one_world() -> None:
    gain = DataFrame({"item": ["茶", "x"], "gain": [2, 1]})
    assert picks({"gain": gain, "banned": gain[:0].item}) == {"1": ["茶"]}
    assert picks({"a": {"gain": gain, "banned": ["茶"]}}) == {"a": ["x"]}
    with pytest.raises(kumiko.UsageError, match="'a' has a name already"):
        picks({"a": {"gain": gain.assign(world="b")}})


@pytest.mark.parametrize("column, values", [
    ("item", ["a", None]), ("item", ["a", float("nan")]),
    ("item", pandas.array(["a", None], "string")),
    ("item", pandas.Categorical(["a", None])),
    ("item", pandas.Categorical([1, None])),
    ("gain", [1.0, float("nan")]), ("gain", pandas.array([1, None], "Int64")),
    ("world", ["a", None]), ("world", ["a", ""])])
def test_a_missing_value_is_refused(column: str, values: Any) -> None:
    gain = DataFrame({"world": "w", "item": ["a", "b"], "gain": 1.0}, [4, 8])
    with pytest.raises(kumiko.InputError) as caught:
        picks({"gain": gain.assign(**{column: values}), "banned": []})
    assert f"no value in column '{column}' at index 8" in str(caught.value)
    assert caught.value.code == "bad_data"


def test_a_mln_model_takes_and_gives_frames() -> None:
    model = Model(Text("Sick(who)\nCoughs(who)\n2 Coughs(x) => Sick(x)\n"),
                  query="Sick")
    found = model.infer({"Coughs": DataFrame({"name": ["Ann"]})})
    assert found.to_pandas()["Sick"].to_dict("list") == {"name": ["Ann"]}


def test_sampled_marginals_come_with_their_errors() -> None:
    answers = kumiko.Answers([
        kumiko.Answer("a", "optimal", marginals={"p": {(1,): 0.5}}),
        kumiko.Answer("b", "optimal", marginals={"p": {(2,): 0.25}},
                      errors={"p": {(2,): 0.01}})], {"p": ["Int"]})
    assert answers.to_pandas("marginals")["p"].values.tolist() == [
        ["a", 1, 0.5, 0], ["b", 2, 0.25, 0.01]]


def test_other_mistakes(model: Model) -> None:
    gain = DataFrame({"world": "w", "item": ["a"], "gain": 1.0})
    with pytest.raises(TypeError, match="a frame for each predicate"):
        picks(gain)
    with pytest.raises(TypeError, match="'item' of 'gain' must hold numbers"):
        picks({"gain": gain.assign(item=pandas.Timestamp(2020, 1, 1))})
    with pytest.raises(kumiko.InputError, match="two world columns"):
        picks({"gain": gain.assign(World="v")})
    with pytest.raises(kumiko.InputError, match="gain"):
        picks({"gain": gain.assign(more=1), "banned": []})
    with pytest.raises(kumiko.UsageError, match="marginals=True"):
        model.infer(RECIPES / "test.atoms").to_pandas("marginals")
    with pytest.raises(kumiko.UsageError, match="documents"):
        Model("pas-local").train(SAMPLE / "knp", epochs=1).infer(
            SAMPLE / "knp" / "sample43.knp").to_pandas()


def test_scores_and_weights_as_frames(model: Model) -> None:
    scores = model.test(RECIPES / "test.atoms")
    assert scores.to_pandas().to_dict("records") == scores[0].rows
    weights = model.weight_tables()["w_next"].to_pandas()
    assert list(weights) == ["Field_1", "Field_2", "weight"]


def test_pandas_is_never_required() -> None:
    script = f"""if True:
        import sys
        sys.modules["pandas"] = None
        import kumiko
        model = kumiko.Model(kumiko.Text({PICK.text!r}))
        print(model.infer([{{"gain": [("a", 1)], "banned": []}}])[0].atoms)
        model._repr_html_(), model.weight_tables()"""
    assert subprocess.check_output(
        [sys.executable, "-c", script], text=True
    ) == "{'pick': [('a',)]}\n"
