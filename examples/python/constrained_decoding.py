"""Decodes a tagger's scores under the rules of semantic role labelling.

The scores are simulated: they favour a planted answer, and are noisy. With
PyTorch, pass `logits.detach().cpu().numpy()` in their place.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import kumiko

ROLES = ["A0", "A1", "A2", "TMP", "LOC"]
CORE_ROLES = ROLES[:3]
LONGEST = 30


def load_decoder() -> kumiko.Model:
    return kumiko.Model(Path(__file__).with_name("roles.pml"), global_={
        "opens": [(f"B-{role}", f"I-{role}") for role in ROLES],
        "core": [f"B-{role}" for role in CORE_ROLES],
    })


def simulate_tagger(tags: list[str],
                    sentences: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Scores by sentence, token and tag, and the right tags' numbers."""
    random = np.random.default_rng(1)
    gold = np.full((sentences, LONGEST), tags.index("O"))
    scores = random.normal(size=(sentences, LONGEST, len(tags)))
    for number, length in enumerate(random.integers(10, LONGEST + 1,
                                                    sentences)):
        cuts = np.sort(random.choice(length + 1, 6, replace=False))
        for role, (start, end) in zip(random.permutation(ROLES),
                                      cuts.reshape(3, 2)):
            gold[number, start] = tags.index(f"B-{role}")
            gold[number, start + 1:end] = tags.index(f"I-{role}")
        scores[number, length:] = np.nan  # Padding.
    return scores + 3 * np.eye(len(tags))[gold], gold


def main() -> None:
    decoder = load_decoder()
    scores, gold = simulate_tagger(decoder.types["Tag"], 1000)

    chosen = decoder.decode("tag", {"score": scores})

    is_token = ~np.isnan(scores[:, :, 0])
    for name, array in (("Token by token", scores), ("Decoded", chosen)):
        is_right = (array.argmax(axis=2) == gold)[is_token]
        print(f"{name}: {is_right.mean():.1%} of the tags are right")


if __name__ == "__main__":
    main()
