"""Weights as tables, and what a notebook shows."""

import pickle
import re
from html import unescape
from typing import Any

from support import RECIPES

import kumiko
from kumiko import Model, Text

MARKUP = "<b>&amp;'$x$"


def cells(shown: Any) -> list[str]:
    return [unescape(cell) for cell in re.findall(
        r"<t[dh]\b[^>]*>(.*?)</t[dh]>", shown._repr_html_())]


def test_weight_tables_hold_the_weights_of_the_text() -> None:
    model = Model(RECIPES / "global.pml").train(RECIPES / "train.atoms")
    listed = {}
    for block in model.weights(sort="size").text.split(">")[1:]:
        name, *lines = block.strip().replace('"', "").splitlines()
        listed[name] = [[*fields[:-1], float(fields[-1])]
                        for fields in map(str.split, lines)]
    assert {table.title: [list(row.values()) for row in table.rows]
            for table in model.weight_tables()} == listed
    top, = model.weight_tables(only="next", top=2)
    assert top.rows == model.weight_tables()["w_next"].rows[:2]


def test_a_long_table_is_shown_in_part_and_kept_whole() -> None:
    tables = Model(
        Text("predicate p: Int; hidden: p; factor: if q(i) add [p(i)] * w2(i);"
             "factor: if q(i) add [p(i)] * w(i);"),
        weights=Text(">w\n" + "".join(f"{i} 1\n" for i in range(80)))
    ).weight_tables()
    assert tables["w"].rows == [{"Int": i, "weight": 1} for i in range(80)]
    assert len(cells(tables["w"])) == 2 * 51
    assert "rows not shown: 30" in str(tables)


def test_results_show_as_tables_in_which_text_stays_text() -> None:
    data = {"word": [(0, MARKUP), (1, "b")], "number": [],
            "field": [(0, "Food"), (1, "Note")]}
    formulas = RECIPES / "global.pml"
    model = Model(formulas).train(data)
    assert {"Int x Field", "(hard)", "w_next"} <= set(cells(model))
    assert "100.0" in cells(model.test(data))
    assert "difference" in cells(kumiko.compare(
        formulas, local=True, data=RECIPES / "train.atoms", folds=2))
    for report in model.weight_tables(), model.explain(data, "field(0,Food)"):
        assert any(MARKUP in cell for cell in cells(report))
        assert "<b>" not in str(report._repr_html_())
        assert cells(pickle.loads(pickle.dumps(report))) == cells(report)


def test_a_mln_model_shows_its_formulas() -> None:
    model = Model(Text("n = {A, B}\nP(n)\n1.5 P(x)\n"), query="P")
    assert model.weight_tables()[0].rows == [
        {"formula": "P(x)", "weight": 1.5}]
    assert "P(x)" in cells(model)
