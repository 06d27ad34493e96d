"""kumiko.neural, on a tiny encoder with random weights."""

import copy
import gzip
import json
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file
from support import ROOT, SAMPLE, command
from tokenizers import Tokenizer, models, processors

import kumiko
from kumiko import neural
from kumiko.neural import _storage, _training, _windows
from kumiko.neural._encoder import read_worlds

KNP, TRAIN, TEST = SAMPLE / "knp", SAMPLE / "train.id", SAMPLE / "test.id"
ENCODER, FORMULAS = "encoder.safetensors", "formulas.kumiko"
CHECKPOINT = "checkpoint.safetensors"
POSITIONS = 50

# The command, which saves after each step and is killed in its fourth.
KILLED_RUN = """
import os, signal
from kumiko.neural import __main__, _fitting
take_step = _fitting.Fitting.take_step
def take_step_or_die(fitting):
    if fitting.step == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return take_step(fitting)
_fitting.Fitting.take_step = take_step_or_die
_fitting.CHECKPOINT_SECONDS = 0
__main__.main()
"""

torch.set_num_threads(1)


def text_of(names: list[str]) -> str:
    return "".join((KNP / f"{name}.knp").read_text("utf-8") for name in names)


def without_labels(text: str) -> kumiko.Text:
    return kumiko.Text(re.sub("<rel [^>]*>", "", text))


def one_document(copies: int) -> kumiko.Text:
    """The sentences of all the test documents, so many times over."""
    text = without_labels(text_of(TEST.read_text().split())).text * copies
    numbers = iter(range(1, len(text)))
    return kumiko.Text(re.sub(
        "# S-ID:.*", lambda _: f"# S-ID:long-{next(numbers)}", text))


@pytest.fixture(scope="module")
def tiny(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A folder as the hub's are, with a subword for each character."""
    folder = tmp_path_factory.mktemp("tiny")
    characters = sorted(set(text_of(TRAIN.read_text().split())))
    subwords = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *characters]
    tokenizer = Tokenizer(models.BPE(
        {subword: i for i, subword in enumerate(subwords)}, [],
        unk_token="[UNK]"))
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3),
                                                         ("[CLS]", 2))
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer).save_pretrained(folder)
    torch.manual_seed(0)
    transformers.BertModel(transformers.BertConfig(
        vocab_size=len(subwords), hidden_size=64, num_hidden_layers=4,
        num_attention_heads=2, intermediate_size=32,
        max_position_embeddings=POSITIONS)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def folder(tiny: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """It was trained from a copy of the tiny encoder, which is gone."""
    scratch = tmp_path_factory.mktemp("trained")
    shutil.copytree(tiny, scratch / "tiny")
    neural.train(KNP, scratch / "model", ids=TRAIN, encoder=scratch / "tiny",
                 epochs=60)
    shutil.rmtree(scratch / "tiny")
    return scratch / "model"


@pytest.fixture(scope="module")
def model(folder: Path) -> neural.Model:
    return neural.Model(folder)


def train_briefly(tiny: Path, output: Path, data: Any = KNP,
                  **options: Any) -> dict[str, torch.Tensor]:
    options = {"ids": TRAIN, "encoder": tiny, "epochs": 2, **options}
    neural.train(data, output, **options)
    weights: dict[str, torch.Tensor] = load_file(output / ENCODER)
    return weights


def are_equal(first: dict[str, torch.Tensor],
              second: dict[str, torch.Tensor]) -> bool:
    return all(torch.equal(first[name], second[name]) for name in first)


def test_a_stored_encoder_of_format_1_gives_its_old_scores() -> None:
    fixtures = ROOT / "tests" / "models" / "fixtures"
    old = json.loads(gzip.decompress(
        (fixtures / "neural-1.json.gz").read_bytes()))
    stored = neural.Model(fixtures / "neural-1")
    stored.encoder.bfloat16 = False

    def by_atom(scores: Any) -> dict[Any, float]:
        return {(world, name, *row[:-1]): row[-1] for world in scores
                for name, rows in scores[world].items() for row in rows}

    text = fixtures / "text.knp"
    assert by_atom(stored.encoder.scores(text)) == pytest.approx(
        by_atom(old["scores"]), abs=1e-4)
    assert [answer.score for answer in stored.infer(text)] == pytest.approx(
        old["answers"], abs=0.05)


def test_the_core_does_not_import_torch() -> None:
    subprocess.run([sys.executable, "-c", "import kumiko, sys; "
                    "assert 'torch' not in sys.modules"], check=True)


def test_it_learns(model: neural.Model, folder: Path) -> None:
    assert sorted(path.name for path in folder.iterdir()) == [ENCODER,
                                                              FORMULAS]
    assert ((folder / ENCODER).stat().st_mode
            == (folder / FORMULAS).stat().st_mode)
    scores = model.encoder.scores(KNP, ids=TEST)
    alone = kumiko.Model("<shipped>/joint/encoder-alone.pml")
    assert alone.test(KNP, ids=TEST, with_=scores).f > 70
    assert model.test(KNP, ids=TEST).f > 80


def test_the_formulas_read_the_scores(model: neural.Model) -> None:
    def relations(scores: Any) -> list[Any]:
        return [answer.sentences for answer
                in model.formulas.infer(KNP, ids=TEST, with_=scores)]

    scores = model.encoder.scores(KNP, ids=TEST)
    denials = {name: {"neural": [], "neuralNone": [
        (p, case, 1.0) for p, case, _ in atoms["neuralNone"]]}
        for name, atoms in scores.items()}
    assert relations(scores) != relations(denials)


def test_no_label_reaches_a_score(model: neural.Model) -> None:
    text = text_of(TEST.read_text().split())
    assert "<rel " in text
    assert (model.encoder.scores(kumiko.Text(text))
            == model.encoder.scores(without_labels(text)))


def test_held_out_documents_never_reach_the_encoder(
        tiny: Path, tmp_path: Path) -> None:
    names = TRAIN.read_text().split()
    held_out = [name for name in names if _training.is_held_out(name)]
    kept = kumiko.Text(text_of([n for n in names if n not in held_out]))
    assert held_out
    whole = train_briefly(tiny, tmp_path / "a")
    assert are_equal(whole, train_briefly(
        tiny, tmp_path / "b", [kept, without_labels(text_of(held_out))],
        extra=KNP, extra_ids=held_out))
    assert not are_equal(whole, train_briefly(
        tiny, tmp_path / "c", extra=KNP, extra_ids=TEST))


def test_a_killed_run_ends_as_an_unbroken_one(
        tiny: Path, tmp_path: Path, caplog: pytest.LogCaptureFixture) -> None:
    killed = subprocess.run([
        sys.executable, "-c", KILLED_RUN, "train", "--data", KNP, "--ids",
        TRAIN, "--encoder", tiny, "--epochs", "2", "--threads", "1", "-o",
        tmp_path / "a"])
    assert killed.returncode == -signal.SIGKILL
    stored = (tmp_path / "a" / CHECKPOINT).read_bytes()
    with pytest.raises(kumiko.UsageError, match="differs in epochs;"):
        train_briefly(tiny, tmp_path / "a", epochs=3)
    assert (tmp_path / "a" / CHECKPOINT).read_bytes() == stored

    with caplog.at_level("INFO", "kumiko"):
        resumed = train_briefly(tiny, tmp_path / "a")
    assert "going on from step 3" in caplog.messages
    assert are_equal(resumed, train_briefly(tiny, tmp_path / "b"))
    assert not (tmp_path / "a" / CHECKPOINT).exists()

    # A finished encoder is kept, whatever else is asked of the folder.
    stored = (tmp_path / "a" / ENCODER).read_bytes()
    train_briefly(tiny, tmp_path / "a", formulas=[
        "<shipped>/joint/local.pml", "<shipped>/joint/encoder-scores.pml"])
    with pytest.raises(kumiko.UsageError, match="differs in data;"):
        train_briefly(tiny, tmp_path / "a", ids=None)
    assert (tmp_path / "a" / ENCODER).read_bytes() == stored


def test_a_failed_write_leaves_the_old_file(
        tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def fill_the_disk(tensors: Any, path: Path, notes: Any) -> None:
        path.write_bytes(b"half")
        raise OSError("no space left")

    path = tmp_path / CHECKPOINT
    _storage.write_tensors(path, "checkpoint", {"step": torch.tensor(1)}, {})
    monkeypatch.setattr(_storage, "save_file", fill_the_disk)
    with pytest.raises(kumiko.InputError, match="no space left"):
        _storage.write_tensors(path, "checkpoint", {}, {})
    assert list(tmp_path.iterdir()) == [path]
    assert _storage.read_tensors(path, "checkpoint")[0]["step"] == 1


def test_text_in_memory_and_the_commands_agree(
        model: neural.Model, folder: Path, tmp_path: Path) -> None:
    text = without_labels(text_of(TEST.read_text().split()))
    source = tmp_path / "in.knp"
    source.write_text(text.text, "utf-8")
    with (tmp_path / "scores.jsonl").open("w") as scores:
        subprocess.run([sys.executable, "-m", "kumiko.neural", "scores",
                        folder, "--data", source, "--threads", "1"],
                       stdout=scores, check=True)
    arguments = ("infer", folder / FORMULAS, "--data", source)
    with_scores = (*arguments, "--with", tmp_path / "scores.jsonl")

    model.write(iter([text]), tmp_path / "out.knp")
    written = (tmp_path / "out.knp").read_text("utf-8")
    assert "<rel " in written and written == command(*with_scores).stdout
    lines = command(*with_scores, "--to", "jsonl").stdout.splitlines()
    assert ([answer.sentences for answer in model.infer(text)]
            == [json.loads(line)["sentences"] for line in lines])
    assert "neural" in command(*arguments, status=1).stderr


def test_a_long_document_is_scored_in_windows(model: neural.Model) -> None:
    text = one_document(copies=7)
    worlds, scores = read_worlds(text), model.encoder.scores(text)
    assert len(worlds) > 1
    for world in worlds:
        windows = model.encoder.windows(world, labelled=False)
        assert max(len(window.subwords) for window in windows) <= POSITIONS
        atoms = scores[world.id]
        sentence = {phrase: n for phrase, n in world.atoms["sentence"]}
        totals: dict[tuple[int, str], float] = defaultdict(float)
        for p, *_, case, probability in atoms["neural"] + atoms["neuralNone"]:
            totals[p, case] += probability
        assert totals == pytest.approx(
            {(p, case): 1 for p, in world.atoms["isPred"]
             for case in _windows.CASES}, abs=0.01)
        assert all(a < 0 or (a != p and sentence[a] <= sentence[p])
                   for p, a, _, _ in atoms["neural"])
    answer, = model.infer(text)
    assert all(sentence["relations"] for sentence in answer.sentences)


def test_windows_agree_with_the_facts(model: neural.Model) -> None:
    text = one_document(copies=1)
    world, = read_worlds(text)
    paths, = kumiko.Model("<shipped>/joint/encoder-input.pml", kumiko.Text(
        'factor: if path(p,a,_) add [role(p,a,"ガ")] * 1.0;')).facts(text)
    path = {(p, a): way for p, a, way in paths.atoms["path"]}
    surface = {token: word for token, word in world.atoms["tokenSurface"]}
    content = {phrase: token for phrase, token in world.atoms["contentToken"]}
    tokenizer, checked = model.encoder.tokenizer, 0
    for window in model.encoder.windows(world, labelled=False):
        for (query, node), kinds in zip(window.pairs, window.pair_kinds):
            p, a = window.phrase(window.queries[query]), window.phrase(node)
            if (p, a) not in path or node < _windows.OUTSIDERS:
                continue
            initial = tokenizer.token_to_id(surface[content[a]][0]) or 1
            assert window.subwords[window.spans[node, 1]] == initial
            kind = kinds[0] - _windows.OUTSIDERS
            if kind < _windows.PATH_KINDS - 1:
                down, up = divmod(kind, 2 * (_windows.MAX_STEPS + 1))
                assert path[p, a] == "↑" * (up // 2) + "↓" * (down // 2)
                checked += 1
    assert checked > 100


def test_plain_text_is_analysed_with_the_scores(
        model: neural.Model, folder: Path, tmp_path: Path) -> None:
    command("setup", "japanese", "--corpus", SAMPLE, "-o", tmp_path)
    # With this formula, every answer depends on the encoder.
    steered = copy.copy(model)
    steered.formulas = kumiko.Model(model.formulas, kumiko.Text("""
        factor: if neural(p,a,"ニ",v) & a < 0 & outside(p,a) & vacant(p,"ニ")
          add [role(p,a,"ニ")] * (1e9 * v);"""))
    analyser = neural.Analyser(steered, tmp_path)
    texts = ["次郎が撮った写真は美しい。去年、雑誌に載った。", "", "花子は本を読んだ。"]

    parser = kumiko.Analyser(tmp_path, parse_only=True)
    for text in texts[::2]:
        steered.write(kumiko.Text(parser.render(text, "knp")),
                      tmp_path / "out.knp")
        assert (sorted(re.findall("<rel .*?>", analyser.render(text, "knp")))
                == sorted(re.findall(
                    "<rel .*?>", (tmp_path / "out.knp").read_text("utf-8"))))
    assert neural.Analyser(folder, tmp_path).analyse("") == []
    assert (pickle.loads(pickle.dumps(analyser)).analyse_many(texts)
            == analyser.analyse_many(texts))

    # A long document is analysed in parts, and each gets its own scores.
    sentences = analyser.analyse(texts[2] * 300 + "\n\n" + texts[2])
    assert len(sentences) == 301
    assert all(any(argument.case == "ニ" and argument.begin is None
                   for argument in sentence.predicates[0].arguments)
               for sentence in sentences)


def test_data_without_predicates_or_documents(model: neural.Model) -> None:
    noun = "* -1D\n+ -1D\n犬 いぬ 犬 名詞 6 普通名詞 1 * 0 * 0 NIL\nEOS\n"
    answer, = model.infer(kumiko.Text(noun))
    assert answer.sentences[0]["relations"] == []
    with pytest.raises(kumiko.InputError, match="no document"):
        model.infer([])


def test_a_pipe_is_refused(model: neural.Model, tmp_path: Path) -> None:
    os.mkfifo(tmp_path / "pipe.knp")
    with pytest.raises(kumiko.UsageError, match="only once"):
        model.infer([KNP, tmp_path / "pipe.knp"])


def test_documents_of_one_id_are_refused(model: neural.Model) -> None:
    text = kumiko.Text(text_of(["sample43"]))
    with pytest.raises(kumiko.InputError, match="called 'sample43'"):
        model.infer([text, text])


def test_bad_files_are_refused(folder: Path, tmp_path: Path) -> None:
    def code_of(path: Path) -> str:
        with pytest.raises(kumiko.InputError, match=path.name) as caught:
            neural.Encoder.load(path)
        return caught.value.code

    path, tensors = tmp_path / ENCODER, {"step": torch.tensor(1)}
    assert code_of(path) == "cannot_read"
    path.write_bytes((folder / ENCODER).read_bytes()[:-1])
    assert code_of(path) == "damaged_file"
    torch.save(tensors, path)
    assert code_of(path) == "damaged_file"
    for kind, version, code in [("checkpoint", "1", "damaged_file"),
                                ("encoder", "1", "damaged_file"),
                                ("encoder", "2", "newer_format")]:
        save_file(tensors, path, {"kumiko": kind, "version": version})
        assert code_of(path) == code


def test_bad_requests_are_refused(tiny: Path, tmp_path: Path) -> None:
    requests: list[tuple[dict[str, Any], str]] = [
        ({"epochs": 0}, "epochs must"), ({"epoch": 1}, "did you mean"),
        ({"device": "abacus"}, "cannot use the device"),
        ({"extra_ids": TEST}, "no extra data"),
        ({"ids": ["sample43"]}, "too few"),
        ({"formulas": "joint"}, "do not read the encoder's scores"),
        ({"data": "-"}, "only once"),
        ({"encoder": tmp_path}, "cannot load the encoder"),
        ({"data": without_labels(text_of(TRAIN.read_text().split()))},
         "no annotated arguments")]
    for options, message in requests:
        with pytest.raises(kumiko.Error, match=message):
            train_briefly(tiny, tmp_path / "model", **options)
    with _training.locked(tmp_path / "model"):
        with pytest.raises(kumiko.InputError, match="another run"):
            train_briefly(tiny, tmp_path / "model")
