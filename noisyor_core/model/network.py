"""The two-layer noisy-OR network. The paper's (Section 2) is this with its numbers tied."""

import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noisyor_core.errors import InputError
from noisyor_core.limits import MAX_INPUTS, MAX_NAME_LENGTH, MAX_OUTPUTS, refuse_above
from noisyor_core.model.numbers import Number, counted, probability
from noisyor_core.showing import Shown

Floats = NDArray[np.float64]
Chances = float | tuple[float, ...]
"""One chance for a whole layer, or one for each of its nodes."""

DEFAULT_P_OFF = 0.6


@dataclass(frozen=True, init=False, eq=False)
class Network(Shown):
    """Hidden inputs, each off with chance `p_off`, wired to observed outputs.

    `eta[i, j]` is the chance that input i, when on, fails to fire output j: 1 is no edge and
    0 is a plain OR. `leak` is the chance that an output fires with no cause. `p_off` may be a
    list with one number for each input, and `leak` one with a number for each output. A network
    is immutable and hashable; `==` compares names too, where `equivalent` ignores inputs' names.

    >>> Network([[0.5, 1], ["1/4", 0]], p_off=0.6).outputs
    ('Y1', 'Y2')
    """

    eta: Floats
    p_off: Chances
    leak: Chances
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]

    def __init__(
        self,
        eta: ArrayLike | Sequence[Sequence[Number]],
        p_off: Number | Iterable[Number] = DEFAULT_P_OFF,
        leak: Number | Iterable[Number] = 0.0,
        inputs: Iterable[str] | None = None,
        outputs: Iterable[str] | None = None,
    ) -> None:
        table = _table(eta)
        inputs = checked_names(inputs, len(table), "input")
        outputs = checked_names(outputs, table.shape[1], "output")
        self.__dict__.update(
            eta=_weights(table, inputs, outputs),
            p_off=_chances(p_off, "The bias (p_off)", inputs, "input"),
            leak=_chances(leak, "The leak", outputs, "output"),
            inputs=inputs,
            outputs=outputs,
        )

    @property
    def n_inputs(self) -> int:
        return len(self.inputs)

    @property
    def n_outputs(self) -> int:
        return len(self.outputs)

    @property
    def fan_in(self) -> int:
        """The largest number of parents of any output."""
        return int((self.eta != 1).sum(axis=0).max())

    @property
    def weights(self) -> tuple[float, ...]:
        """The distinct weights on edges, in rising order."""
        return tuple(np.unique(self.eta[self.eta != 1]).tolist())

    @property
    def biases(self) -> Floats:
        """Each input's chance of being off."""
        return np.full(self.n_inputs, self.p_off, dtype=float)

    @property
    def leaks(self) -> Floats:
        """Each output's chance of firing with no cause."""
        return np.full(self.n_outputs, self.leak, dtype=float)

    @property
    def is_tied(self) -> bool:
        """Whether all inputs share one bias and all outputs one leak, as the paper needs."""
        return not any(isinstance(_shortest(each), tuple) for each in (self.p_off, self.leak))

    @property
    def common_p_off(self) -> float:
        """The paper's one bias p. Unequal biases are an InputError."""
        return _common(self.p_off, "one bias p for all inputs")

    @property
    def common_leak(self) -> float:
        """The one leak of all outputs. Unequal leaks are an InputError."""
        return _common(self.leak, "one leak for all outputs")

    def tied(self) -> "Network":
        """A copy in which unequal biases, and unequal leaks, give way to their mean."""
        p_off, leak = (
            float(f"{np.mean(each):.6g}") if isinstance(each, tuple) else each
            for each in map(_shortest, (self.p_off, self.leak))
        )
        return self.replace(p_off=p_off, leak=leak)

    def replace(self, **changes: Any) -> "Network":
        """A copy with some of the constructor's arguments changed."""
        return Network(**(vars(self) | changes))

    def subnetwork(self, outputs: Iterable[int]) -> "Network":
        """The network induced by these outputs, in this order. Every input is kept."""
        kept = list(outputs)
        leak = self.leaks[kept] if isinstance(self.leak, tuple) else self.leak
        names = [self.outputs[j] for j in kept]
        return self.replace(eta=self.eta[:, kept], leak=leak, outputs=names)

    def _identity(self) -> tuple:
        return (
            self.eta.tobytes(),
            _shortest(self.p_off),
            _shortest(self.leak),
            self.inputs,
            self.outputs,
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


def check_network(value: object, what: str = "network") -> None:
    """Refuse an argument that should be a Network."""
    if not isinstance(value, Network):
        hint = " Read a file with load_network." if isinstance(value, str | PathLike) else ""
        raise InputError(f"{what} must be a Network, not {reprlib.repr(value)}.{hint}")


def check_size(n_inputs: int, n_outputs: int) -> None:
    """Refuse a network that is empty or too large, before its matrix is made."""
    if n_outputs == 0:
        raise InputError("A network needs at least one output.")
    refuse_above(MAX_INPUTS, n_inputs, "inputs", "Use fewer inputs.")
    refuse_above(MAX_OUTPUTS, n_outputs, "outputs", "Use fewer outputs.")


def checked_names(names: Iterable[str] | None, count: int, layer: str) -> tuple[str, ...]:
    """The names of the "input" or "output" layer; X1, X2, … or Y1, Y2, … if there are none."""
    if names is None:
        letter = "X" if layer == "input" else "Y"
        return tuple(f"{letter}{number}" for number in range(1, count + 1))
    if not np.iterable(names):
        raise InputError(f"{layer}s must be a list of names, not {reprlib.repr(names)}.")
    names = tuple(names)
    if len(names) != count:
        raise InputError(f"There are {counted(len(names), 'name')} for {counted(count, layer)}.")
    for number, name in enumerate(names, start=1):
        if not isinstance(name, str) or not name.strip():
            shown = reprlib.repr(name)
            raise InputError(f"The name of {layer} {number} must be text, not {shown}.")
        where = f"characters in the name of {layer} {number}"
        refuse_above(MAX_NAME_LENGTH, len(name), where, "Shorten it.")
        if any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in name):
            raise InputError(f"The {layer} name {name!r} holds a line break or control character.")
    for name, times in Counter(names).items():
        if times > 1:
            raise InputError(f"{times} {layer}s are named {name!r}. Give each its own name.")
    return tuple(map(str, names))


def _chances(given: Any, what: str, names: Sequence[str], layer: str) -> Chances:
    if isinstance(given, str | bytes | Mapping | Set) or not np.iterable(given):
        return probability(given, what)
    values = list(islice(given, MAX_INPUTS + 1))
    if len(values) != len(names):
        raise InputError(
            f"{what} has {counted(len(values), 'number')} for {counted(len(names), layer)}. "
            "Give one number, or one for each."
        )
    pairs = zip(values, names, strict=True)
    return tuple(probability(value, f"{what} of {name}") for value, name in pairs)


def _shortest(chances: Chances) -> Chances:
    """One number, if it serves the whole layer."""
    if not isinstance(chances, tuple) or len(set(chances)) > 1:
        return chances
    return chances[0] if chances else DEFAULT_P_OFF


def _common(chances: Chances, needed: str) -> float:
    one = _shortest(chances)
    if isinstance(one, tuple):
        raise InputError(
            f"The paper needs {needed}, and this network's run from {min(one):.3g} to "
            f"{max(one):.3g}. Make them equal."
        )
    return one


def _table(eta: Any) -> NDArray:
    try:
        table = np.asarray(eta)
    except ValueError:
        raise InputError(
            "The rows of weights (eta) differ in length: each needs one per output."
        ) from None
    if table.ndim != 2:
        raise InputError(
            f"The weights (eta) must be a table of inputs by outputs, not {reprlib.repr(eta)}."
        )
    check_size(*table.shape)
    return table


def _weights(table: NDArray, inputs: Sequence[str], outputs: Sequence[str]) -> Floats:
    if table.dtype.kind in "iuf" and ((table >= 0) & (table <= 1)).all():
        weights = np.abs(table, dtype=np.float64, order="C")
    else:
        weights = np.empty(table.shape)
        for (i, j), cell in np.ndenumerate(table.astype(object)):
            weights[i, j] = probability(cell, f"The weight from {inputs[i]} to {outputs[j]}")
    weights.flags.writeable = False
    return weights
