"""Inference and case-frame counting, spread over a Dask cluster.

usage: on_dask.py MODEL.kumiko FOLDER_OF_KNP_FILES OUTPUT.frames

This starts a cluster on this machine. For a real one, connect the Client to
its scheduler; each worker needs kumiko, and must be able to read the files.
"""

import logging
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from distributed import Client, Nanny, Scheduler, SpecCluster

import kumiko


def in_shards(files: Sequence[Path], size: int) -> list[Sequence[Path]]:
    return [files[start:start + size] for start in range(0, len(files), size)]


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


def main(model: str, folder: str, output: str) -> None:
    shards = in_shards(sorted(Path(folder).rglob("*.knp")), 20)
    with local_cluster(2) as client:
        for answer in infer(client, kumiko.Model(model), shards):
            print(answer.id, answer.status, answer.score)
        count_frames(client, shards, Path(output))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
