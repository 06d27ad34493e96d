"""A pretrained encoder under the joint model. See docs/neural.md."""

from .._messages import missing_extra

try:
    from ._encoder import Encoder
    from ._model import Analyser, Model
    from ._training import train
except ModuleNotFoundError as missing:
    raise missing_extra("neural", missing) from missing

__all__ = ["Analyser", "Encoder", "Model", "train"]
