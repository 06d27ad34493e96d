"""Plain text, with models that `setup` trains on the sample corpus."""

import json
import pickle
import random
import shutil
import subprocess
from dataclasses import asdict

import on_dask
import pytest
from support import COMMAND, SAMPLE, command

import kumiko

STORY = "次郎は写真を撮って、母に見せた。\n母は手紙を読んだ。\n\n雨が降った。\n"
STEPS = ["words", "tags", "phrases", "names", "dependencies", "arguments"]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home") / "kumiko" / "japanese"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(folder.parents[1]))
        command("setup", "japanese", "--corpus", SAMPLE)
        yield folder


@pytest.fixture(scope="module")
def analyser(models):
    return kumiko.Analyser(models)


def saved(folder, text, name="in.txt"):
    (folder / name).write_bytes(text.encode())
    return folder / name


def roles(sentences):
    return {(predicate.lemma, argument.case, argument.text)
            for sentence in sentences for predicate in sentence.predicates
            for argument in predicate.arguments}


def heads(sentence):
    return {phrase.text: sentence.phrases[phrase.head].text
            for phrase in sentence.phrases[:-1]}


def assert_whole(text, sentences):
    """Each span is where it says, and only line ends and blanks are not."""
    covered = 0
    for sentence in sentences:
        assert not text[covered:sentence.begin].strip()
        covered = sentence.end
        for parts in (sentence.words, sentence.phrases):
            assert "".join(part.text for part in parts) == sentence.text
        arguments = [argument for predicate in sentence.predicates
                     for argument in predicate.arguments
                     if argument.begin is not None]
        for span in (sentence, *sentence.words, *sentence.phrases,
                     *sentence.names, *sentence.predicates, *arguments):
            assert text[span.begin:span.end] == span.text
    assert not text[covered:].strip()


def test_two_commands_find_an_omitted_argument(models):
    assert sorted(path.name for path in models.iterdir()) == sorted(
        f"{step}.kumiko" for step in STEPS)
    shown = subprocess.run([COMMAND, "analyse"], input=STORY, check=True,
                           capture_output=True, encoding="utf-8").stdout
    line, = (line for line in shown.splitlines() if "撮って [" in line)
    assert "ガ: 次郎は [0:3]" in line and "ヲ: 写真を [3:6]" in line
    assert shown == kumiko.analyse(STORY, to="text")


def test_without_models_the_message_names_the_command(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert "kumiko setup japanese" in command("analyse", status=1).stderr


def test_python_and_json_lines_agree(models, analyser, tmp_path):
    lines = command("analyse", saved(tmp_path, STORY), "--to", "jsonl").stdout
    sentences = analyser.analyse(STORY)
    assert [(each.id, each.line) for each in sentences] == [
        ("1-1", 1), ("1-2", 2), ("2-1", 4)]
    assert [json.loads(line)["phrases"] for line in lines.splitlines()] == [
        asdict(each)["phrases"] for each in sentences]
    assert [each.document for each in analyser.analyse(
        STORY, each_line=True)] == [1, 2, 3]


def test_an_argument_is_a_whole_compound(analyser):
    assert ("増える", "ガ", "来客数が") in roles(
        analyser.analyse("来客数が増えた。"))


def test_odd_text_loses_nothing_and_parses_without_crossings(analyser):
    pieces = ["次郎は", "写真を", "撮って", "、", "。", "ｶﾞｽ", " ", "　", "\t",
              "👨‍👩‍👧", "https://example.com/a?b=1", "「", "」", "（", "\n",
              "\r\n", "+", "*", "#", "EOS", '"', "\\", "<b>", "é", "\u2028",
              "母に", "見せた", "ABC", "3.5"]
    chance = random.Random(1)
    texts = ["".join(chance.choices(pieces, k=chance.randrange(60)))
             for _ in range(150)]
    for text, sentences in zip(texts, analyser.analyse_many(texts)):
        assert_whole(text, sentences)
        for sentence in sentences:
            up = [phrase.head for phrase in sentence.phrases]
            assert up[-1] == -1
            assert all(at < head for at, head in enumerate(up[:-1]))
            assert not any(up[inner] > head for at, head in enumerate(up)
                           for inner in range(at + 1, head))


def test_spaces_around_a_sentence_change_no_argument(analyser):
    lines = STORY.replace("。", "").split("\n")
    padded = "\n".join(line and f"　 {line}\t " for line in lines)
    found = analyser.analyse(padded)
    assert_whole(padded, found)
    assert roles(found) == roles(analyser.analyse("\n".join(lines)))


@pytest.mark.parametrize("piece", ["次郎は写真を撮って母に見せて", "（", "本、"])
def test_a_long_line_without_a_stop(analyser, piece):
    text = piece * (1000 // len(piece))
    assert_whole(text, analyser.analyse(text))


def test_threads_change_no_byte(analyser):
    text = STORY * 200
    assert analyser.render(text, "knp", threads=1) == analyser.render(
        text, "knp", threads=4)


def test_knp_output_reads_back_with_the_same_text(models, tmp_path):
    text = saved(tmp_path, STORY + '+ * "EOS" <a> #\\ を見た。\nEOS\n# S-ID:x\n')
    command("analyse", text, "-o", tmp_path / "out.knp")
    again = command("infer", models / "arguments.kumiko", "--data",
                    tmp_path / "out.knp").stdout
    assert again.count("<rel ") == (
        tmp_path / "out.knp").read_text("utf-8").count("<rel ") > 0


def test_a_formula_joins_the_layer_that_it_names(models, analyser):
    rule = kumiko.Text("""
        task: japanese_dependencies;
        factor: if across(p,h) & h > p + 1: !depends(p,h,l);
    """)
    text = "次郎は写真を撮った。"
    assert heads(analyser.analyse(text)[0])["次郎は"] == "撮った。"
    ruled = kumiko.Analyser(models, rule).analyse(text)
    assert heads(ruled[0])["次郎は"] == "写真を"
    no_objects = kumiko.Text('factor: if isPred(p): !role(p,a,"ヲ");')
    assert roles(kumiko.Analyser(no_objects).analyse(text)) == {
        ("撮る", "ガ", "次郎は")}


def test_a_given_parse_keeps_its_heads(analyser):
    words = ["次郎", "は", "写真", "を", "撮っ", "て", "見せ", "た"]
    for head, name in (5, "撮って"), (7, "見せた"):
        conllu = "".join(
            f"{number}\t{word}\t_\t_\t_\t_\t{up}\tdep\t_\t_\n"
            for number, (word, up) in enumerate(
                zip(words, [head, 1, 5, 3, 7, 5, 0, 7]), 1))
        sentence, = analyser.analyse(conllu)
        assert heads(sentence)["次郎は"] == name


def test_the_page_keeps_text_as_text(models, tmp_path):
    command("analyse", saved(tmp_path, "<script>x</script>を見た。"),
            "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "見た" in page and "<script>x" not in page


def knp_of(*phrases):
    """A sentence of (words, head, tags); a verb is the word with no slash."""
    lines = ["# S-ID:a-1"]
    for words, head, tags in phrases:
        lines += [f"* {head}D", f"+ {head}D {tags}".strip()]
        for word in words.split("/"):
            tag = ("助詞 9 格助詞 1 * 0 * 0" if word in "がを" else
                   "名詞 6 普通名詞 1 * 0 * 0" if "/" in words else
                   "動詞 2 * 0 母音動詞 1 基本形 2")
            lines.append(f"{word} {word} {word} {tag} NIL")
    return "\n".join([*lines, "EOS\n"])


def test_eval_scores_other_words_by_their_offsets(tmp_path):
    labels = ('<rel type="ガ" target="犬" sid="a-1" id="0"/>'
              '<rel type="ヲ" target="餌" sid="a-1" id="1"/>')
    swapped = labels.replace('id="1"', 'id="0"')
    rest = [("餌/を", 2, ""), ("食べる", -1, labels)]
    gold = saved(tmp_path, knp_of(("子犬/が", 2, ""), *rest), "gold.knp")
    system = saved(tmp_path, knp_of(("子/犬/が", 1, ""), rest[0],
                                    ("食べる", -1, swapped)), "system.knp")
    scores = kumiko.evaluate(gold, system)
    layers = {next(iter(row.values())): row
              for table in scores for row in table.rows}
    assert round(layers["words"]["P"]) == 67
    assert round(layers["words"]["R"]) == 80
    assert layers["phrases"]["F"] == 100
    assert layers["bunsetsu heads"]["F"] == 50
    assert (scores.precision, scores.recall) == (50, 50)
    other = saved(tmp_path, knp_of(("子/猫/が", 2, ""), *rest), "other.knp")
    with pytest.raises(kumiko.InputError, match="same text"):
        kumiko.evaluate(gold, other)


def test_setup_counts_frames_in_plain_text(tmp_path):
    text = saved(tmp_path, "".join(
        f"猫が{number}匹の魚を盗んだ。\n" for number in range(9)))
    command("setup", "japanese", "--corpus", SAMPLE, "--text", text,
            "-o", tmp_path / "models")
    assert "魚:9" in command("frames", "show", "盗む", "--frames",
                            tmp_path / "models/arguments.kumiko").stdout


def test_a_failed_setup_leaves_the_models(models, tmp_path):
    copy = shutil.copytree(models, tmp_path / "copy")
    command("setup", "japanese", "--corpus", SAMPLE, "-o", copy,
            "--text", tmp_path / "absent.txt", status=1)
    assert {path.name: path.read_bytes() for path in copy.iterdir()} == {
        path.name: path.read_bytes() for path in models.iterdir()}


def test_a_pickle_needs_no_set_up(analyser, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    copy = pickle.loads(pickle.dumps(analyser))
    assert copy.analyse(STORY) == analyser.analyse(STORY)


def test_dask_gives_the_analyses_of_one_run(analyser):
    texts = STORY.split("\n") * 3
    with on_dask.local_cluster(2) as client:
        spread = list(on_dask.analyse(client, analyser,
                                      on_dask.in_shards(texts, 4)))
    assert spread == analyser.analyse_many(texts)
