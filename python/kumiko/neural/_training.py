"""Trains the encoder and then the formulas, into one folder."""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
import pathlib
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch

from .. import _model as core
from .._arguments import (Data, File, Ids, Path, Text,
                          refuses_unknown_keywords)
from .._messages import InputError, UsageError, log
from .._results import Facts
from ._encoder import Encoder, no_scores, read_worlds
from ._fitting import Fitting
from ._model import Model, lasting
from ._storage import (CHECKPOINT_FILE, ENCODER_FILE, FORMULAS_FILE,
                       file_error, read_tensors, write_tensors)

HELD_OUT_ONE_IN = 10
HELD_OUT_EPOCHS = 2


@refuses_unknown_keywords
def train(
        data: Data, output: Path, *, ids: Ids | None = None,
        extra: Data | None = None, extra_ids: Ids | None = None,
        format: str | None = None, encoding: str | None = None,
        encoder: Path = "FacebookAI/xlm-roberta-base",
        formulas: File | Sequence[File] = "joint-neural",
        epochs: int = 7, learning_rate: float = 1e-4, seed: int = 1,
        device: str = "cpu", threads: int | None = None,
) -> Model:
    """Trains into the folder `output`, and goes on from what that holds.

    `extra` is a further corpus, which only the first epochs of the encoder
    read. A folder with a finished encoder gets only new formulas.
    """
    if epochs < 1 or not 0 < learning_rate < 1 or not 0 <= seed < 2 ** 32:
        raise UsageError("epochs must be 1 or more, the learning rate between "
                         "0 and 1, and the seed from 0 to 4294967295")
    if extra is None and extra_ids is not None:
        raise UsageError("there are ids of extra data, but no extra data")
    if isinstance(formulas, (str, os.PathLike, Text)):
        formulas = [formulas]
    joint = core.Model(*formulas, format=format)
    data = lasting(data)
    reading: dict[str, Any] = {"format": format, "encoding": encoding,
                               "threads": threads}
    worlds = read_worlds(data, ids=ids, labels=True, **reading)
    kept = [world for world in worlds if not is_held_out(world.document)]
    held_out = [world for world in worlds if is_held_out(world.document)]
    if not kept or not held_out:
        raise InputError(
            f"{len(ids_of(worlds))} documents are too few to hold one in "
            f"{HELD_OUT_ONE_IN} out for the formulas")
    if not any(world.atoms["required"] for world in kept):
        raise InputError("the data has no annotated arguments to learn from")
    require_scores_are_read(joint, data, kept, reading)
    added = [] if extra is None else read_worlds(
        extra, ids=extra_ids, labels=True, **reading)
    in_data = set(ids_of(worlds))
    added = [world for world in added if world.document not in in_data]

    folder = pathlib.Path(output)
    with locked(folder):
        scores = fit_encoder(
            folder, by_id(kept), by_id(added), device,
            {"encoder": os.fspath(encoder), "epochs": epochs,
             "learning rate": learning_rate, "seed": seed},
        ).scores(data, ids=ids_of(held_out), **reading)
        log("training the formulas without scores", False)
        joint.train(data, ids=ids_of(kept), with_=no_scores(kept), seed=seed,
                    **reading)
        log("training them on the held-out documents, with scores", False)
        joint.train(data, ids=ids_of(held_out), with_=scores, seed=seed,
                    epochs=HELD_OUT_EPOCHS, **reading)
        joint.save(folder / FORMULAS_FILE)
    return Model(folder, device=device)


def require_scores_are_read(joint: core.Model, data: Data, worlds: list[Facts],
                            reading: dict[str, Any]) -> None:
    """Tries the formulas on one document, before hours go into the encoder."""
    document = worlds[0].document
    scores = no_scores([w for w in worlds if w.document == document])
    tried = joint.facts(data, ids=[document], with_=scores, labels=True,
                        **reading)
    if "neural" not in tried[0].atoms:
        raise UsageError("the formulas do not read the encoder's scores; add "
                         "<shipped>/joint/encoder-scores.pml to them")


def is_held_out(document: str) -> bool:
    """Whether the encoder leaves it out. The formulas must learn from scores
    for text that is new to the encoder, where it makes its real mistakes."""
    return zlib.crc32(document.encode()) % HELD_OUT_ONE_IN == 0


def ids_of(worlds: list[Facts]) -> list[str]:
    return list(dict.fromkeys(world.document for world in worlds))


def by_id(worlds: list[Facts]) -> list[Facts]:
    """So that a run can go on after its files were renamed or reordered."""
    return sorted(worlds, key=lambda world: world.id)


@contextmanager
def locked(folder: pathlib.Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise file_error(folder, "cannot_write",
                         f"cannot make the folder: {error.strerror}") from None
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise file_error(folder, "cannot_write",
                             "another run is training into it") from None
        yield
    finally:
        os.close(handle)


def digest_of(worlds: list[Facts]) -> str:
    digest = hashlib.sha256()
    for world in worlds:
        tables = {name: sorted(rows) for name, rows in world.atoms.items()}
        digest.update(json.dumps(tables, sort_keys=True).encode())
    return digest.hexdigest()


def require_same_run(path: pathlib.Path, notes: dict[str, str],
                     recipe: dict[str, Any]) -> None:
    stored = json.loads(notes.get("recipe", "{}"))
    changed = [key for key in recipe if stored.get(key) != recipe[key]]
    if changed:
        raise UsageError(f"{path} is from a run that differs in "
                         f"{', '.join(changed)}; train into another folder")


def fit_encoder(folder: pathlib.Path, worlds: list[Facts], extra: list[Facts],
                device: str, settings: dict[str, Any]) -> Encoder:
    """The folder's encoder, once all that is left of its training is done."""
    recipe = settings | {"data": digest_of(worlds),
                         "extra data": digest_of(extra)}
    finished, checkpoint = folder / ENCODER_FILE, folder / CHECKPOINT_FILE
    if finished.exists():
        encoder, notes = Encoder.with_notes(finished, device)
        require_same_run(finished, notes, recipe)
        log(f"{finished} is trained already", False)
        return encoder

    torch.manual_seed(settings["seed"])
    encoder = Encoder.pretrained(settings["encoder"], device)
    windows, extra_windows = (
        [window for world in part for window in encoder.windows(world, True)]
        for part in (worlds, extra))
    fitting = Fitting(encoder.network, windows, extra_windows,
                      settings["epochs"], settings["learning rate"],
                      settings["seed"], encoder.bfloat16)
    if checkpoint.exists():
        state, notes = read_tensors(checkpoint, "checkpoint")
        require_same_run(checkpoint, notes, recipe)
        fitting.restore(state)
        del state
        log(f"going on from step {fitting.step}", False)
    notes = {"recipe": json.dumps(recipe)}
    fitting.run(lambda: write_tensors(checkpoint, "checkpoint",
                                      fitting.state(), notes))
    encoder.save(finished, notes)
    checkpoint.unlink(missing_ok=True)
    return encoder
