"""Why evidence cannot happen, in words."""

import numpy as np

from noisyor_core.model.inference.evidence import (
    fold,
    prior_of,
    unexplained,
)
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import some_of
from noisyor_core.model.sampling import Bits


def why_impossible(network: Network, on: Bits, off: Bits) -> str:
    """The reason that one row has no chance at all."""
    evidence, _ = fold(prior_of(network), on[None], off[None])
    never_fails = network.eta == 0
    for j in np.flatnonzero(off):
        if network.leaks[j] == 1:
            return f"{network.outputs[j]} cannot be off: its leak is 1."
        for i in np.flatnonzero(never_fails[:, j] & (network.biases == 0)):
            cause = network.inputs[i]
            return f"{network.outputs[j]} cannot be off: {cause} is always on, and always fires it."
    j = unexplained(evidence)[0].argmax()
    parents = network.eta[:, j] < 1
    against = np.flatnonzero(off & never_fails[parents].any(axis=0))
    if len(against):
        silent = some_of([network.outputs[each] for each in against])
        reason = f"with {silent} off, none of its causes can be on"
    else:
        reason = "its causes are never on" if parents.any() else "it has no cause"
    return f"{network.outputs[j]} cannot be on: it has no leak, and {reason}."
