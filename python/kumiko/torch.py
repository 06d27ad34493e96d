"""A PyTorch layer that trains a network through formulas.

It is plain autograd over arrays. See docs/torch.md.
"""

from __future__ import annotations

import enum
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy
from numpy.typing import ArrayLike, NDArray

from ._arguments import Names, refuses_unknown_keywords
from ._arrays import as_reals, from_buffer
from ._messages import UsageError, missing_extra
from ._model import Model
from ._padding import Padding, refuse_nan
from ._weight_arrays import Ranges, as_text, weight_arrays

try:
    import torch
    from torch import Tensor
    from torch.autograd.function import once_differentiable
except ModuleNotFoundError as missing:
    raise missing_extra("torch", missing) from missing

__all__ = ["Layer", "Solution"]

Array: TypeAlias = Tensor | ArrayLike
Arrays: TypeAlias = Mapping[str, Array]

# The gradient of marginals is a central difference with this step, which
# leaves about nine digits (Domke 2010).
STEP = 1e-5


class Solution(NamedTuple):
    """The best answers, with each world's score and status."""

    atoms: Any
    score: Tensor
    status: list[str]


class _Quantity(enum.IntEnum):
    """In the order of workbench/objectives.h."""

    BEST, PARTITION, MARGINALS, LIKELIHOOD, HINGE, LAWFUL, SAMPLES = range(7)


class Layer(torch.nn.Module):
    """The distribution of a model's `hidden` predicate, or of a list of them.

    Each method takes an array for each observed predicate, as Model.decode
    does, and `lengths` or `mask` for the padding along the argument `axis` of
    the hidden predicate. The model's weights are the layer's parameters, and
    `ranges` gives a range for each of their Int arguments. With
    `zero_infinity`, a world without an answer has the value 0.
    """

    @refuses_unknown_keywords
    def __init__(
            self, model: Model, hidden: str | Sequence[str], *,
            axis: int | None = None, ranges: Ranges | None = None,
            zero_infinity: bool = False, standard_error: float = 0.01,
            time_limit: float | None = None, threads: int | None = None,
    ) -> None:
        super().__init__()
        self.model = Model.__new__(Model)
        # Training the model later must not change this layer.
        self.model.__dict__.update(model.__dict__)
        self.hidden = [hidden] if isinstance(hidden, str) else list(hidden)
        self.zero_infinity = zero_infinity
        #: Of each world in the last call, such as "exact" or "infeasible".
        self.status: list[str] = []
        self._is_single = isinstance(hidden, str)
        self._padding = Padding(self.model, self.hidden[0], axis)
        self._options = {"standard_error": standard_error,
                         "time_limit": time_limit, "threads": threads}
        self._arrays, values = weight_arrays(model, ranges or {})
        #: An array for each weight of the formulas, with an axis an argument.
        self.weights = torch.nn.ParameterDict({
            array.key: torch.nn.Parameter(torch.tensor(
                start, dtype=torch.get_default_dtype()))
            for array, start in zip(self._arrays, values)})

    def log_likelihood(
            self, arrays: Arrays, gold: Array | Arrays, *,
            lengths: Array | None = None, mask: Array | Arrays | None = None,
    ) -> Tensor:
        """Of the answers that agree with the gold, in which -1 is unknown."""
        call = _Call(self, arrays, lengths, mask, gold)
        return call.value(_Quantity.LIKELIHOOD)

    def forward(self, arrays: Arrays, gold: Array | Arrays,
                **padding: Any) -> Tensor:
        return self.log_likelihood(arrays, gold, **padding)

    def hinge(
            self, arrays: Arrays, gold: Array | Arrays, *, cost: float = 1,
            lengths: Array | None = None, mask: Array | Arrays | None = None,
    ) -> Tensor:
        """By how much the gold fails to win by `cost` for each wrong atom."""
        if not 0 <= cost < numpy.inf:
            raise UsageError(f"`cost` must be at least 0, and not {cost}")
        call = _Call(self, arrays, lengths, mask, gold, cost=cost)
        return call.value(_Quantity.HINGE)

    def log_partition(
            self, arrays: Arrays, *,
            lengths: Array | None = None, mask: Array | Arrays | None = None,
    ) -> Tensor:
        """The logarithm of the sum of exp(score) over all lawful answers."""
        return _Call(self, arrays, lengths, mask).value(_Quantity.PARTITION)

    def log_satisfied(
            self, arrays: Arrays, *, given: Names | None = None,
            lengths: Array | None = None, mask: Array | Arrays | None = None,
    ) -> Tensor:
        """The log-probability that all hard formulas hold, if those given do.

        By default, the first `|...| == 1` of each predicate is given.
        """
        names = [given] if isinstance(given, str) else given
        call = _Call(self, arrays, lengths, mask,
                     granted=None if names is None else list(names))
        return call.value(_Quantity.LAWFUL)

    def marginals(
            self, arrays: Arrays, *,
            lengths: Array | None = None, mask: Array | Arrays | None = None,
    ) -> Any:
        """Each atom's probability, which has a gradient too."""
        call = _Call(self, arrays, lengths, mask, outputs=self.hidden)
        return self._named(_Marginals.apply(call, *call.tensors))

    def solve(
            self, arrays: Arrays, *,
            lengths: Array | None = None, mask: Array | Arrays | None = None,
    ) -> Solution:
        """The best answers. Their scores have gradients."""
        call = _Call(self, arrays, lengths, mask, outputs=self.hidden)
        score = call.value(_Quantity.BEST)
        return Solution(self._named(call.atoms()), score, self.status)

    def decode(
            self, arrays: Arrays, *,
            lengths: Array | None = None, mask: Array | Arrays | None = None,
    ) -> Any:
        """The best answers, as 0 and 1."""
        with torch.no_grad():
            return self.solve(arrays, lengths=lengths, mask=mask).atoms

    def sample(
            self, arrays: Arrays, count: int | None = None, *,
            lengths: Array | None = None, mask: Array | Arrays | None = None,
    ) -> Any:
        """An answer for each world, or `count` along a new first axis.

        PyTorch's seed decides them.
        """
        if count is not None and count < 1:
            raise UsageError(f"`count` must be at least 1, and not {count}")
        call = _Call(self, arrays, lengths, mask, outputs=self.hidden,
                     samples=count or 1)
        call.run(_Quantity.SAMPLES)
        return self._named([
            atoms if count is None else
            atoms.reshape(count, len(self.status), *atoms.shape[1:])
            for atoms in call.atoms()])

    def to_model(self) -> Model:
        """A copy of the model with the present weights."""
        values = [_as_array("", weight) for weight in self._signed_weights()]
        if not values:
            return Model(self.model)
        return Model(self.model, weights=as_text(self._arrays, values))

    def _signed_weights(self) -> list[Tensor]:
        """An optimiser's step may have taken a `Double+` below zero."""
        weights = [self.weights[array.key] for array in self._arrays]
        for array, weight in zip(self._arrays, weights):
            if array.sign != 0:
                weight.data[weight.data * array.sign < 0] = 0
        return weights

    def _named(self, results: Sequence[Tensor]) -> Any:
        return results[0] if self._is_single else list(results)


def _as_array(name: str, array: Array) -> NDArray[Any]:
    """A copy, since a gradient may be asked for after the tensor changed."""
    if isinstance(array, Tensor) and not array.is_complex():
        return as_reals(name, array.detach().to(
            "cpu", torch.float64, copy=True).numpy())
    return numpy.array(as_reals(name, array))


class _Call:
    """One batch, as the engine takes it, and the way back to tensors."""

    def __init__(self, layer: Layer, arrays: Arrays, lengths: Array | None,
                 mask: Array | Arrays | None,
                 gold: Array | Arrays | None = None, **request: Any) -> None:
        self.layer = layer
        padding = layer._padding.of_batch(
            None if lengths is None else _as_array("lengths", lengths),
            {name: _as_array(name, own) for name, own in mask.items()}
            if isinstance(mask, Mapping) else
            None if mask is None else _as_array("mask", mask))
        self.inputs = {name: padding.of_facts(name, _as_array(name, array))
                       for name, array in arrays.items()}
        padding.refuse_unused_masks(self.inputs)
        if gold is not None and not isinstance(gold, Mapping):
            gold = dict(zip(layer.hidden, [gold] if layer._is_single
                            else gold, strict=True))  # type: ignore[arg-type]
        weights = layer._signed_weights()
        values = [refuse_nan(array.name, _as_array(array.name, weight)).ravel()
                  for array, weight in zip(layer._arrays, weights)]
        self.request = layer._options | {
            "inputs": self.inputs, "outputs": [], "bonuses": {}, "cost": 1,
            "granted": None,
            "boxes": [array.box for array in layer._arrays],
            "weights": numpy.concatenate(values) if values else numpy.empty(0),
            "gold": {name: padding.of_gold(name, _as_array(name, labels))
                     for name, labels in (gold or {}).items()},
        } | request
        self.tensors = [*arrays.values(), *weights]
        given = [one for one in self.tensors if isinstance(one, Tensor)]
        reals = [one for one in given if one.is_floating_point()]
        self.device = ((reals + given)[0].device if given
                       else torch.device("cpu"))
        # Sums of many scores need more digits than half precision has.
        self.dtype = (torch.float64 if any(one.dtype == torch.float64
                                           for one in reals)
                      else torch.float32)

    def run(self, quantity: _Quantity, has_gradients: bool = False,
            **request: Any) -> tuple[NDArray[Any], list[NDArray[Any]]]:
        """Gives each world's value, and the engine's gradients."""
        if quantity == _Quantity.SAMPLES:
            request["seed"] = int(torch.randint(2 ** 31, ()))
        values, status, self._atoms, gradients = (
            self.layer.model._native.objective(self.request | request | {
                "quantity": int(quantity), "has_gradients": has_gradients}))
        if "bonuses" not in request:
            self.layer.status = status
        return numpy.frombuffer(values), [*map(numpy.frombuffer, gradients)]

    def value(self, quantity: _Quantity) -> Tensor:
        has_gradients = torch.is_grad_enabled() and any(
            isinstance(one, Tensor) and one.requires_grad
            for one in self.tensors)
        value: Tensor = _Value.apply(self, quantity, has_gradients,
                                     *self.tensors)
        return value

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self.device, self.dtype)

    def atoms(self) -> list[Tensor]:
        return [self.tensor(from_buffer(*atoms)) for atoms in self._atoms]

    def weighted(self, gradients: list[NDArray[Any]], shares: NDArray[Any],
                 wanted: Sequence[bool]) -> list[Tensor | None]:
        """Each tensor's gradient, with a share for each world."""
        parts = [part.reshape(len(shares), -1) if part.size else None
                 for part in gradients]
        if (of_weights := parts.pop()) is not None:
            ends = numpy.cumsum([array.size for array in self.layer._arrays])
            parts += numpy.split(of_weights, ends[:-1], axis=1)
        found: list[Tensor | None] = [None] * len(self.tensors)
        for i, (part, own) in enumerate(zip(parts, self.tensors)):
            if wanted[i] and part is not None and isinstance(own, Tensor):
                is_shared = own.numel() != part.size
                total = shares @ part if is_shared else shares[:, None] * part
                found[i] = torch.from_numpy(total.reshape(own.shape)).to(own)
        return found


class _Value(torch.autograd.Function):
    """The engine gives each world's gradient together with its value."""

    @staticmethod
    def forward(ctx: Any, *args: Any, **kwargs: Any) -> Tensor:
        call: _Call
        call, quantity, has_gradients = args[:3]
        values, ctx.gradients = call.run(quantity, has_gradients)
        ctx.call, ctx.is_lost = call, numpy.isinf(values)
        if call.layer.zero_infinity:
            values[ctx.is_lost] = 0
        return call.tensor(values)

    @staticmethod
    @once_differentiable  # type: ignore[misc]
    def backward(ctx: Any, *outer: Tensor) -> tuple[Tensor | None, ...]:
        shares = _as_array("", outer[0])
        shares[ctx.is_lost] = 0
        return (None, None, None, *ctx.call.weighted(
            ctx.gradients, shares, ctx.needs_input_grad[3:]))


class _Marginals(torch.autograd.Function):
    """Marginals are the gradient of log Z by the atoms' scores.

    So their own gradient, along some direction, is how the gradient of log Z
    changes when those scores move that way.
    """

    @staticmethod
    def forward(ctx: Any, *args: Any, **kwargs: Any) -> tuple[Tensor, ...]:
        ctx.call = args[0]
        ctx.call.run(_Quantity.MARGINALS)
        return tuple(ctx.call.atoms())

    @staticmethod
    @once_differentiable  # type: ignore[misc]
    def backward(ctx: Any, *outer: Tensor) -> tuple[Tensor | None, ...]:
        call: _Call = ctx.call
        # A loss such as log(p) has no gradient where p is certainly 0.
        directions = [numpy.nan_to_num(_as_array("", one), posinf=0, neginf=0)
                      for one in outer]
        sizes = numpy.max([abs(one).max(tuple(range(1, one.ndim)), initial=0)
                           for one in directions], axis=0)
        sizes[sizes == 0] = 1

        def gradients_at(step: float) -> list[NDArray[Any]]:
            bonuses = {name: numpy.ascontiguousarray((one.T * step / sizes).T)
                       for name, one in zip(call.layer.hidden, directions)}
            return call.run(_Quantity.PARTITION, True, outputs=[],
                            bonuses=bonuses)[1]

        changes = [above - below for above, below
                   in zip(gradients_at(STEP), gradients_at(-STEP))]
        return (None, *call.weighted(changes, sizes / (2 * STEP),
                                     ctx.needs_input_grad[1:]))
