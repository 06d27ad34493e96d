"""A pretrained encoder under the joint model. See docs/neural.md."""

try:
    from ._encoder import Encoder
    from ._model import Analyser, Model
    from ._training import train
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"kumiko.neural needs {missing.name}: install kumiko with its extra "
        "[neural]", name=missing.name) from missing

__all__ = ["Analyser", "Encoder", "Model", "train"]
