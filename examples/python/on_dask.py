"""Analysis, inference and case-frame counting, spread over a Dask cluster.

usage: on_dask.py FOLDER_OF_TEXT_FILES
       on_dask.py MODEL.kumiko FOLDER_OF_KNP_FILES OUTPUT.frames

This starts a cluster on this machine. For a real one, connect the Client to
its scheduler; each worker needs kumiko, and must be able to read the files.
"""

import logging
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from distributed import Client, Nanny, Scheduler, SpecCluster

import kumiko

Item = TypeVar("Item")


def in_shards(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start:start + size] for start in range(0, len(items), size)]


def analyse(client: Client, analyser: kumiko.Analyser,
            shards: Sequence[Sequence[str]]
            ) -> Iterator[list[kumiko.Sentence]]:
    """The sentences of each text. The workers need MeCab's dictionary."""
    sent = client.scatter(analyser, broadcast=True, hash=False)
    tasks = [client.submit(kumiko.Analyser.analyse_many, sent, shard,
                           threads=1) for shard in shards]
    while tasks:
        yield from tasks.pop(0).result()


def infer(client: Client, model: kumiko.Model,
          shards: Sequence[Sequence[Path]]) -> Iterator[kumiko.Answer]:
    """The answers, in the order of the files."""
    # Each worker gets the model once. Dask supplies the parallelism.
    sent = client.scatter(model, broadcast=True, hash=False)
    tasks = [client.submit(kumiko.Model.infer, sent, shard, threads=1)
             for shard in shards]
    while tasks:
        yield from tasks.pop(0).result()


def count_shard(files: Sequence[Path]) -> kumiko.Text:
    with tempfile.TemporaryDirectory() as folder:
        part = Path(folder, "part.frames")
        kumiko.build_frames(files, part, threads=1)
        return kumiko.Text(part.read_text("utf-8"))


def count_frames(client: Client, shards: Sequence[Sequence[Path]],
                 output: Path) -> None:
    tasks = client.map(count_shard, shards)
    # One part at a time is in this process's memory.
    kumiko.merge_frames((task.result() for task in tasks), output)


@contextmanager
def local_cluster(workers: int) -> Iterator[Client]:
    # Even without a dashboard, each process serves HTTP on this address.
    private: dict[str, object] = {"host": "127.0.0.1", "dashboard": False,
                                  "dashboard_address": "127.0.0.1:0"}
    quiet = dict(private, nthreads=1, silence_logs=logging.WARNING)
    worker = {"cls": Nanny, "options": quiet}
    scheduler = {"cls": Scheduler, "options": dict(private, port=0)}
    with SpecCluster(dict.fromkeys(range(workers), worker), scheduler,
                     silence_logs=logging.WARNING) as cluster:
        with Client(cluster) as client:
            yield client


def main_for_text(folder: str) -> None:
    files = sorted(Path(folder).rglob("*.txt"))
    shards = in_shards([file.read_text("utf-8-sig") for file in files], 20)
    with local_cluster(2) as client:
        for file, sentences in zip(
                files, analyse(client, kumiko.Analyser(), shards)):
            for sentence in sentences:
                for predicate in sentence.predicates:
                    for argument in predicate.arguments:
                        print(file, predicate.lemma, argument.case,
                              argument.text)


def main_for_corpus(model: str, folder: str, output: str) -> None:
    shards = in_shards(sorted(Path(folder).rglob("*.knp")), 20)
    with local_cluster(2) as client:
        for answer in infer(client, kumiko.Model(model), shards):
            print(answer.id, answer.status, answer.score)
        count_frames(client, shards, Path(output))


if __name__ == "__main__":
    if len(sys.argv) == 2:
        main_for_text(sys.argv[1])
    elif len(sys.argv) == 4:
        main_for_corpus(*sys.argv[1:])
    else:
        sys.exit(__doc__)
