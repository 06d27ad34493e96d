"""Threads, forks, Ctrl-C and Dask."""

import _thread
import itertools
import logging
import random
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import on_dask
import pytest
from support import RECIPES, SAMPLE

import kumiko

TRAIN = RECIPES / "train.atoms"


def interrupt(endless_job: Callable[[], object]) -> None:
    """The timer can only fire if the job has released the GIL."""
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            endless_job()
    finally:
        timer.cancel()


@pytest.mark.parametrize("options", [
    {"epochs": 100_000},
    {"learner": "lbfgs", "starts": 10_000},
])
def test_ctrl_c_stops_training_and_spares_the_model(
        options: dict[str, Any]) -> None:
    model = kumiko.Model(RECIPES / "global.pml").train(TRAIN, epochs=1)
    weights = model.weights()
    interrupt(lambda: model.train([TRAIN] * 100, **options))
    assert model.weights() == weights


def test_ctrl_c_offers_the_finished_epochs(
        caplog: pytest.LogCaptureFixture) -> None:
    class AtSecondEpoch(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.getMessage().startswith("epoch 2:"):
                _thread.interrupt_main()

    model = kumiko.Model(RECIPES / "global.pml")
    logger, handler = logging.getLogger("kumiko"), AtSecondEpoch()
    logger.addHandler(handler)
    with caplog.at_level(logging.INFO), pytest.raises(KeyboardInterrupt):
        model.train([TRAIN] * 10, epochs=100_000)
    logger.removeHandler(handler)
    assert "attribute 'interrupted'" in caplog.text
    partial = model.interrupted
    assert partial and partial.training and not model.trained
    model.train([TRAIN] * 10, epochs=len(partial.training["Epochs"].rows))
    assert model.weights() == partial.weights()
    assert model.interrupted is None


def test_ctrl_c_stops_one_hard_world() -> None:
    max_cut = kumiko.Model(kumiko.Text("""
        predicate edge: Int x Int x Double; predicate left: Int; hidden: left;
        factor: if edge(i,j,s) add [left(i) <=> left(j)] * s;"""))
    draw = random.Random(1)
    world = {"edge": [(i, j, draw.gauss(0, 1))
                      for i, j in itertools.combinations(range(70), 2)]}
    interrupt(lambda: max_cut.infer(world, time_limit=1e6))


def test_ctrl_c_stops_a_small_array_whose_shape_is_known() -> None:
    max_cut = kumiko.Model(kumiko.Text("""
        predicate edge: Int x Int x Double; predicate left: Int; hidden: left;
        factor: if edge(i,j,s) & i < j add [left(i) <=> left(j)] * s;"""))
    draw = random.Random(1)
    hard = [[draw.gauss(0, 1) for _ in range(70)] for _ in range(70)]
    assert max_cut.decode("left", {"edge": [[[0] * 70] * 70]}).shape == (1, 70)
    interrupt(lambda: max_cut.decode("left", {"edge": [hard]}, time_limit=1e6))


@pytest.mark.parametrize("background", [
    "pass",
    "while True: work()",
    "model.train([data] * 100, epochs=100_000)",
])
def test_a_forked_worker_gives_the_same_results(background: str) -> None:
    subprocess.run([sys.executable, "-c", f"""if True:
        import kumiko, os, signal, threading
        data = {str(TRAIN)!r}
        model = kumiko.Model({str(RECIPES / "global.pml")!r})
        def work():
            copy = kumiko.Model(model)
            copy.train(data, learner="lbfgs", max_passes=3, threads=4)
            return copy.weights(), copy.infer(data, threads=4)
        def keep_busy():
            {background}
        expected = work()
        threading.Thread(target=keep_busy, daemon=True).start()
        for _ in range(8):
            work()
            if (child := os.fork()) == 0:
                signal.alarm(100)
                os._exit(work() != expected)
            assert os.waitpid(child, 0)[1] == 0
        os._exit(0)"""], check=True)


def test_python_can_exit_while_a_daemon_thread_trains() -> None:
    subprocess.run([sys.executable, "-c", f"""if True:
        import kumiko, threading, time
        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(0.2)
        import json; json.keeps_the_exit_waiting = Slow()
        model = kumiko.Model({str(RECIPES / "global.pml")!r})
        threading.Thread(target=model.train, args=[[{str(TRAIN)!r}] * 100],
                         kwargs=dict(epochs=100_000), daemon=True).start()
        time.sleep(0.2)"""], check=True)


def test_threads_share_a_model() -> None:
    model = kumiko.Model(RECIPES / "global.pml").train(TRAIN)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.infer, [TRAIN] * 16)) == [
            model.infer(TRAIN)] * 16


def test_dask_gives_the_result_of_one_run(tmp_path: Path) -> None:
    files = sorted((SAMPLE / "knp").iterdir())
    model = kumiko.Model("pas-global").train(files)
    shards = on_dask.in_shards(files, 9)
    with on_dask.local_cluster(2) as client:
        answers = list(on_dask.infer(client, model, shards))
        on_dask.count_frames(client, shards, tmp_path / "spread.frames")
    assert answers == model.infer(files)
    kumiko.build_frames(files, tmp_path / "whole.frames")
    assert (tmp_path / "spread.frames").read_bytes() == (
        tmp_path / "whole.frames").read_bytes()
