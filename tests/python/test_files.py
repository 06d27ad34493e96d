"""What calls from Python may do to files."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest
from support import RECIPES, SAMPLE

import kumiko

TRAIN = RECIPES / "train.atoms"


def test_no_output_replaces_an_input(tmp_path: Path) -> None:
    data, weights, frames = (tmp_path / name for name in ("a.atoms", "w", "f"))
    shutil.copy(TRAIN, data)
    trained = kumiko.Model(RECIPES / "local.pml").train(data)
    weights.write_text(trained.weights().text)
    model = kumiko.Model(RECIPES / "local.pml", weights=weights)
    kumiko.build_frames(SAMPLE / "knp", frames)
    before = [path.read_bytes() for path in (data, weights, frames)]
    slips: list[Callable[[], object]] = [
        lambda: model.write(data, data),
        lambda: model.write(data, weights),
        lambda: model.save(weights),
        lambda: model.explain(data, world="train-1", lp=weights),
        lambda: kumiko.merge_frames([frames], frames),
    ]
    for slip in slips:
        with pytest.raises(kumiko.UsageError, match="overwrite the input"):
            slip()
    assert [path.read_bytes() for path in (data, weights, frames)] == before


def test_a_call_may_replace_what_an_earlier_one_read(tmp_path: Path) -> None:
    model = kumiko.Model(RECIPES / "local.pml").train(TRAIN)
    answers = tmp_path / "answers"
    answers.mkdir()
    for name in ("train.atoms", "test.atoms"):
        shutil.copy(RECIPES / name, answers)
    assert kumiko.evaluate(RECIPES, answers, threads=4).f == 100
    model.write(RECIPES, answers, threads=4)
    assert kumiko.evaluate(RECIPES, answers).f < 100


def test_a_full_disk_raises_and_spares_the_old_file(tmp_path: Path) -> None:
    old = tmp_path / "m.kumiko"
    old.write_text("old")
    done = subprocess.run([sys.executable, "-c", f"""if True:
        import kumiko, resource
        model = kumiko.Model({str(RECIPES / "global.pml")!r})
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        model.save({str(old)!r})"""], capture_output=True, text=True)
    assert "InputError" in done.stderr and "File too large" in done.stderr
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "old"


def test_control_characters_are_shown_in_messages() -> None:
    with pytest.raises(kumiko.InputError, match="␛c.pml"):
        kumiko.Model("\x1bc.pml")


def test_a_long_number_keeps_its_digits() -> None:
    model = kumiko.Model(kumiko.Text("""
        type Id: ...; predicate seen: Id; predicate on: Id; hidden: on;
        factor: if seen(i) add [on(i)] * 1.0;"""))
    answer, = model.infer({"seen": [10 ** 20 + 1]})
    assert answer.atoms["on"] == [(str(10 ** 20 + 1),)]
