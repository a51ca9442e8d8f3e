"""One case, by name: some outputs are seen to be on or off."""

import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.model.inference import posterior, why_impossible
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import some_of
from noisyor_core.showing import Shown

_STATES = dict.fromkeys(["1", "1.0", "on", "true", "yes"], True)
_STATES |= dict.fromkeys(["0", "0.0", "off", "false", "no"], False)
_UNKNOWN = {"none", "nan", "<na>", "na", "?", "unknown"}


@dataclass(frozen=True)
class Inference(Shown):
    """What the outputs that were seen say about everything else."""

    network: Network
    given: dict[str, bool]
    inputs: dict[str, float]
    """Pr[on] of each input."""
    outputs: dict[str, float]
    """Pr[on] of each output that was not given."""
    exact: bool
    inputs_error: dict[str, float]
    """Standard errors, which are 0 where a chance is exact."""
    outputs_error: dict[str, float]
    log_likelihood: float
    """The natural logarithm of the chance of what was given."""

    @property
    def standard_error(self) -> float:
        """The largest among all the chances."""
        return max([0.0, *self.inputs_error.values(), *self.outputs_error.values()])

    def __str__(self) -> str:
        """A table of the chances, each beside its chance before anything was seen."""
        before = infer_case(self.network, {})
        width = max(map(len, ["Output", *self.inputs, *self.outputs]))
        seen = [f"{name} {'on' if is_on else 'off'}" for name, is_on in self.given.items()]
        how = "exact" if self.exact else "sampled, ± one standard error"
        lines = [f"Given {some_of(seen, 20) if seen else 'nothing'} ({how})."]
        for layer, chances, errors, priors in (
            ("Input", self.inputs, self.inputs_error, before.inputs),
            ("Output", self.outputs, self.outputs_error, before.outputs),
        ):
            lines += ["", f"{layer:{width}}  Before  Pr[on]"] if chances else []
            for name, chance in chances.items():
                error = f" ± {errors[name]:.4f}" if errors[name] else ""
                lines.append(f"{name:{width}}  {priors[name]:.4f}  {chance:.4f}{error}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"Inference(inputs={self.inputs}, outputs={self.outputs}, exact={self.exact})"


def infer_case(network: Network, given: Mapping[str, Any]) -> Inference:
    """Evidence that cannot happen is an InputError that says why."""
    states = _states(network, given)
    on = np.array([states.get(name, False) for name in network.outputs])
    unknown = np.array([name not in states for name in network.outputs])
    asked = np.flatnonzero(unknown).tolist()
    found = posterior(network, on[None], unknown[None], outputs=asked)
    if found.log_likelihood[0] == -np.inf:
        reason = why_impossible(network, on, ~on & ~unknown)
        raise InputError(f"That cannot happen in this network. {reason}")
    others = [network.outputs[j] for j in asked]
    return Inference(
        network,
        states,
        dict(zip(network.inputs, found.inputs[0].tolist(), strict=True)),
        dict(zip(others, found.outputs[0].tolist(), strict=True)),
        bool(found.exact[0]),
        dict(zip(network.inputs, found.inputs_error[0].tolist(), strict=True)),
        dict(zip(others, found.outputs_error[0].tolist(), strict=True)),
        float(found.log_likelihood[0]),
    )


def _states(network: Network, given: Any) -> dict[str, bool]:
    if not hasattr(given, "items"):  # a row of a DataFrame will do
        raise InputError(
            f"given must map outputs to 1 or 0, such as {{{network.outputs[0]!r}: 1}}, "
            f"not {reprlib.repr(given)}."
        )
    states, outputs = {}, set(network.outputs)
    for name, value in given.items():
        if name not in outputs:
            raise InputError(_no_such_output(network, name))
        word = str(value).strip().lower()
        if word in _STATES:
            states[name] = _STATES[word]
        elif word not in _UNKNOWN:
            raise InputError(f"{name} must be 1 (on) or 0 (off), not {reprlib.repr(value)}.")
    return states


def _no_such_output(network: Network, name: object) -> str:
    if name in network.inputs:
        return f"{name} is an input, and inputs are hidden. Only outputs can be given."
    close = get_close_matches(str(name)[:200], network.outputs, 1)
    hint = f"Did you mean {close[0]!r}?" if close else f"There are {some_of(network.outputs)}."
    return f"The network has no output {reprlib.repr(name)}. {hint}"
