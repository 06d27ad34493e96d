"""`kumiko errors`, against eval's counts and against planted mistakes."""

import random
import re
from pathlib import Path

import pytest
from folder import CORPUS, ENGLISH, Folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Folder:
    made = Folder(tmp_path_factory.mktemp("errors"))
    made.run("""
        for model in pas-local joint; do
          kumiko train $model --data knp --ids train.id --epochs 3 \\
              -o $model.kumiko
          kumiko infer $model.kumiko --data knp --ids test.id -o $model.out
        done""")
    return made


def test_the_counts_are_those_of_eval(folder: Folder) -> None:
    for model in ("pas-local", "joint"):
        scores, = folder.tables(
            f"kumiko eval --gold knp --system {model}.out").values()
        ran, read = (
            folder.tables(f"kumiko errors {system} --data knp --ids test.id")
            for system in (f"{model}.kumiko", f"{model}.out"))
        assert ran["Mistakes"] == read["Mistakes"] != []
        assert ran["By kind"] == read["By kind"]
        for row in scores:
            if row["category"] != "all" or row["label"] == "all":
                continue
            faults = [mistake["fault"] for mistake in ran["Mistakes"]
                      if mistake["label"] == row["label"]]
            assert [len(faults) - faults.count(other)
                    for other in ("spurious", "missed")] == [
                row["gold"] - row["correct"], row["system"] - row["correct"]]


def test_a_model_that_keeps_to_its_sentence_misses_the_author(
        folder: Folder) -> None:
    found = folder.tables(f"kumiko errors pas-local {CORPUS} --find 著者 "
                          "--kind exophora --case ガ")
    assert "著者" in {mistake["gold"] for mistake in found["Mistakes"]}
    kind, = found["By kind"]
    assert (kind["kind"], kind["label"], kind["%"]) == ("exophora", "ガ", 100)
    assert kind["missed"] == len(found["Mistakes"])


def test_mended_less_broken_is_the_change_in_errors(folder: Folder) -> None:
    def count(arguments: str) -> int:
        return len(folder.tables(
            f"kumiko errors {arguments} --data knp")["Mistakes"])

    both = "joint.out --against pas-local.out --show"
    assert count(f"{both} mended") - count(f"{both} broken") == (
        count("pas-local.out") - count("joint.out")) > 0


def test_a_planted_cause_comes_first_and_its_counts_are_right(
        tmp_path: Path) -> None:
    """The formulas never look at `rare`, which turns most tags round."""
    dice = random.Random(1)
    text = ""
    wrong = rare_and_wrong = rare = 0
    for world in range(60):
        rows: dict[str, list[str]] = {"word": [], "rare": [], "on": []}
        for at in range(8):
            is_rare = dice.random() < 0.15
            is_wrong = dice.random() < (0.8 if is_rare else 0.05)
            rows["word"].append(f"{at} w{dice.randrange(5)}")
            rows["rare"] += [str(at)] * is_rare
            rows["on"] += [str(at)] * (not is_wrong)
            wrong += is_wrong
            rare += is_rare
            rare_and_wrong += is_rare and is_wrong
        text += f">> w{world}\n" + "".join(
            "\n".join([f">{name}", *lines, ""])
            for name, lines in rows.items())
    folder = Folder(tmp_path)
    folder.write("d.atoms", text)
    folder.write("m.pml", """
        hidden: on;
        define unusual(i) if rare(i) & word(i,_);
        factor: if word(i,_) add [on(i)] * 1;
        factor: if unusual(i) add [on(i)] * 0.5;""")
    folder.run("kumiko infer m.pml --data d.atoms -o out.atoms")
    for system in ("m.pml", "out.atoms"):
        command = f"kumiko errors {system} --data d.atoms"
        found = folder.tables(command)
        first, *others = found["By fact"]
        assert first == pytest.approx({
            "fact": "rare(x1)", "errors": rare_and_wrong, "slots": rare,
            "%": 100 * rare_and_wrong / rare,
            "excess": rare_and_wrong - rare * wrong / 480})
        assert all(other["fact"].startswith("word(x1, ") for other in others)
        assert len(found["Mistakes"]) == wrong
        narrowed = folder.tables(f"{command} --fact 'rare(x1)' --examples 3")
        assert len(narrowed["Mistakes"]) == 3
        assert narrowed["In all"][0]["errors"] == rare_and_wrong


def test_facts_are_about_phrases_and_never_about_their_numbers(
        folder: Folder) -> None:
    facts = [row["fact"] for row in folder.tables(
        "kumiko errors pas-local.out --data knp --top 50")["By fact"]]
    assert any("(p, a" in fact for fact in facts)
    assert not any(re.match(r"(dep|path)\(p, \d", fact) for fact in facts)

    folder.write("tokens.pml", """
        factor: if isPred(p) & tokenPhrase(t,a) & tokenPos(t,k) & a < p
                add [role(p,a,r)] * w(k,r);""")
    assert "no slot has" in folder.run(
        f"kumiko errors pas-local tokens.pml {CORPUS} --epochs 1 "
        """--fact 'tokenPos(p, "名詞")'""", status=2)


def test_a_word_has_the_facts_of_its_first_and_next_character(
        folder: Folder) -> None:
    def sentence(*words: str) -> str:
        return "# S-ID:one-1\n* -1D\n+ -1D\n" + "".join(
            f"{word} {word} {word} 名詞 6 普通名詞 1 * 0 * 0 NIL\n"
            for word in words) + "EOS\n"

    folder.write("cut.knp", sentence("ｶﾞｽ", "\u3000", "山", "川", "海"))
    folder.write("joined.knp", sentence("ｶﾞｽ", "\u3000", "山川", "海"))
    command = "kumiko errors joined.knp --data cut.knp"
    kind, = folder.tables(command)["By kind"]
    assert (kind["label"], kind["missed"], kind["spurious"]) == (None, 2, 1)
    for fact, words in [('character(x1, "山")', {"山", "山川"}),
                        ('character(x2, "海")', {"川", "山川"})]:
        assert words == {mistake["label"] for mistake in folder.tables(
            f"{command} --fact '{fact}'")["Mistakes"]}


def test_a_wrong_tag_is_shown_beside_the_right_one(folder: Folder) -> None:
    gold = '>> a\n>word\n0 "Big"\n1 "EGGS"\n>tag\n0 Size\n1 Food\n'
    folder.write("gold.atoms", gold)
    folder.write("tags.atoms", gold.replace("1 Food", "1 Unit"))
    command = "kumiko errors tags.atoms --data gold.atoms --label Food --find"
    assert folder.tables(f"{command} 'ｅｇｇｓ big'")["Mistakes"] == [{
        "id": "a", "kind": "tag", "label": "Food", "fault": "missed",
        "about": "EGGS", "gold": 'tag(1, "Food")', "answer": 'tag(1, "Unit")',
        "sentence": "Big EGGS"}]
    assert folder.tables(f"{command} bigeggs")["Mistakes"] == []


def test_other_tasks(folder: Folder) -> None:
    folder.write("en.conllu", ENGLISH)
    folder.write("swapped.conllu", ENGLISH.replace("ARG1", "ARG2", 1))
    found = folder.tables("kumiko errors swapped.conllu --data en.conllu")
    assert [(row["label"], row["fault"], row["about"], row["gold"])
            for row in found["Mistakes"]] == [
        ("ARG1", "missed", "1:bit", "2:men"),
        ("ARG2", "spurious", "1:bit", None)]

    folder.write("t.mln", "Word(doc)\nTopic(doc)\n2 Word(d) => Topic(d)\n"
                          "-1 Topic(d)\n")
    folder.write("t.db", "".join(f"Word({doc})\n" for doc in "ABCDE")
                 + "Topic(A)\nTopic(F)\n")
    found = folder.tables("kumiko errors t.mln --data t.db --query Topic")
    assert [row["fault"] for row in found["Mistakes"]] == [
        "missed", *["spurious"] * 4]


@pytest.mark.parametrize("model, measure", [
    ("ja-dependencies", "phrase links"), ("ja-phrases", "bunsetsu")])
def test_a_parser_is_judged_by_its_own_layer(
        folder: Folder, model: str, measure: str) -> None:
    folder.run(f"""
        head -1 train.id > few.id
        kumiko train {model} --data knp --ids few.id --epochs 1 -o p.kumiko
        kumiko infer p.kumiko --data knp --ids test.id -o {model}.out""")
    scores, = folder.tables(
        f"kumiko eval --gold knp --system {model}.out").values()
    row, = (row for row in scores if row["label"] == measure)
    for system in ("p.kumiko", f"{model}.out"):
        found = folder.tables(f"kumiko errors {system} --data knp "
                              f"--ids test.id --kind '{measure}'")
        faults = [mistake["fault"] for mistake in found["Mistakes"]]
        assert len(faults) - faults.count("spurious") == (
            row["gold"] - row["correct"]) > 0
        assert found["By fact"]


@pytest.mark.parametrize("options, message", [
    ("--show broken", "--against"),
    ("--kind zero", "there are dep, exophora"),
    ("--label が", "nothing here has 'が'"),
    ("--fact 'nothing(p)'", "no slot has nothing(p)"),
])
def test_a_filter_that_cannot_match_is_refused(
        folder: Folder, options: str, message: str) -> None:
    assert message in folder.run(
        f"kumiko errors joint.out --data knp {options}", status=2)
