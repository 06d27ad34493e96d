"""The network with its tokenizer: from documents to facts for the formulas."""

from __future__ import annotations

import functools
import json
import pathlib
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from tokenizers import Tokenizer

from .. import _model as core
from .._arguments import Data, Ids, Path
from .._messages import InputError, UsageError
from .._results import Atoms, Facts
from ._fitting import batches_of
from ._network import Network
from ._storage import file_error, read_tensors, write_tensors
from ._windows import CASES, Window, windows_of

WINDOW_SUBWORDS = 256
# A candidate that is less likely than this gets no fact.
LEAST_PROBABILITY = 1e-4


@functools.cache
def input_formulas() -> core.Model:
    return core.Model("<shipped>/joint/encoder-input.pml")


def read_worlds(data: Data, **options: Any) -> list[Facts]:
    """Takes the options of kumiko.Model.facts."""
    worlds = input_formulas().facts(data, **options)
    for name, count in Counter(world.id for world in worlds).most_common(1):
        if count > 1:
            raise InputError(f"{count} documents are called {name!r}; scores "
                             "find their document by its id, so give each "
                             "its own")
    return worlds


def no_scores(worlds: Sequence[Facts]) -> dict[str, Atoms]:
    return {world.id: {"neural": [], "neuralNone": []} for world in worlds}


def device_named(name: str) -> torch.device:
    try:
        return torch.empty(0, device=name).device
    except (RuntimeError, AssertionError) as error:
        raise UsageError(f"PyTorch cannot use the device {name!r}: "
                         f"{error}") from error


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware has it. Without that, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device)[0] >= 8
    on_cpu = getattr(getattr(torch, "cpu"), "_is_avx512_bf16_supported", None)
    return device.type == "cpu" and on_cpu is not None and bool(on_cpu())


class Encoder:
    """Gives each candidate for each case of each predicate a probability."""

    def __init__(self, network: Network, tokenizer: Tokenizer,
                 device: torch.device) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self.network, self.tokenizer = network.to(device).eval(), tokenizer
        self.bfloat16 = has_bfloat16(device)

    @classmethod
    def pretrained(cls, name: Path, device: str = "cpu") -> Encoder:
        """A model of the hub or of a folder, under an untrained scorer."""
        place = device_named(device)
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, trust_remote_code=False)
            encoder = transformers.AutoModel.from_pretrained(
                name, use_safetensors=True, trust_remote_code=False)
        except (OSError, ValueError, ImportError) as error:
            raise InputError(f"cannot load the encoder {name}: "
                             f"{error}") from error
        if not hasattr(tokenizer, "backend_tokenizer"):
            raise InputError(f"the encoder {name} has no fast tokenizer, "
                             "which alone says where each subword stands")
        return cls(Network(encoder.float()), tokenizer.backend_tokenizer,
                   place)

    @classmethod
    def load(cls, path: Path, device: str = "cpu") -> Encoder:
        return cls.with_notes(pathlib.Path(path), device)[0]

    @classmethod
    def with_notes(cls, path: pathlib.Path,
                   device: str) -> tuple[Encoder, dict[str, str]]:
        place = device_named(device)
        tensors, notes = read_tensors(path, "encoder")
        try:
            config = transformers.AutoConfig.for_model(
                **json.loads(notes["config"]))
            network = Network(transformers.AutoModel.from_config(
                config, trust_remote_code=False).float())
            network.load_state_dict(tensors)
            tokenizer = Tokenizer.from_str(notes["tokenizer"])
        except (KeyError, ValueError, RuntimeError) as error:
            raise file_error(
                path, "damaged_file",
                f"transformers {transformers.__version__} cannot build its "
                f"network: {error}") from error
        return cls(network, tokenizer, place), notes

    def save(self, path: pathlib.Path, notes: dict[str, str]) -> None:
        """Writes one file, which needs no hub to be loaded."""
        config = self.network.encoder.config.to_dict()
        config.pop("_name_or_path", None)
        write_tensors(path, "encoder", self.network.state_dict(), notes | {
            "config": json.dumps(config),
            "tokenizer": self.tokenizer.to_str()})

    def windows(self, world: Facts, labelled: bool) -> list[Window]:
        # RoBERTa keeps two of its positions for itself.
        positions = getattr(self.network.encoder.config,
                            "max_position_embeddings", WINDOW_SUBWORDS + 2) - 2
        return windows_of(world.atoms, self.tokenizer,
                          min(WINDOW_SUBWORDS, positions), labelled)

    def scores(self, data: Data, *, ids: Ids | None = None,
               format: str | None = None, encoding: str | None = None,
               threads: int | None = None) -> dict[str, Atoms]:
        """`neural` and `neuralNone` by world, as `with_` takes them."""
        return self.scores_of(read_worlds(data, ids=ids, format=format,
                                          encoding=encoding, threads=threads))

    def scores_of(self, worlds: Sequence[Facts]) -> dict[str, Atoms]:
        scores = no_scores(worlds)
        owned = [(world.id, window) for world in worlds
                 for window in self.windows(world, labelled=False)]
        windows = [window for _, window in owned]
        for batch in batches_of(windows, range(len(windows))):
            tables = self.probabilities([windows[index] for index in batch])
            for index, table in zip(batch, tables):
                add_facts(windows[index], table, scores[owned[index][0]])
        return scores

    def probabilities(self, windows: Sequence[Window]) -> list[NDArray[Any]]:
        """For each window, a table by query, candidate's node and case."""
        with torch.no_grad():
            table = self.network(self.network.batch(windows), self.bfloat16)
        ends = np.cumsum([len(window.queries) for window in windows])
        return np.split(table[..., :len(CASES)].exp().cpu().numpy(), ends[:-1])


def add_facts(window: Window, table: NDArray[Any], atoms: Atoms) -> None:
    is_kept = table >= LEAST_PROBABILITY
    is_kept[:, 0] = True
    for query, node, case in np.argwhere(is_kept).tolist():
        predicate = window.phrase(int(window.queries[query]))
        slot = CASES[case], float(f"{table[query, node, case]:.5g}")
        if node == 0:
            atoms["neuralNone"].append((predicate, *slot))
        else:
            atoms["neural"].append((predicate, window.phrase(node), *slot))
