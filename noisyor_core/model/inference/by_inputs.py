"""Sum over every state of the inputs. One matrix product serves all rows."""

import numpy as np

from noisyor_core.model.distribution import subset_products
from noisyor_core.model.inference.evidence import Evidence, log_fired
from noisyor_core.model.network import Floats

_INPUTS_AT_ONCE = 10  # with _CELLS_AT_ONCE, keeps the tables in the processor's cache
_CELLS_AT_ONCE = 1 << 17
_NEGLIGIBLE = -100.0  # exp is many times slower where it underflows


def cost(n_inputs: int, n_outputs: int, n_probes: int, rows: int = 1) -> float:
    """Roughly, in seconds."""
    a_row = 6e-9 + 5e-11 * (2 * n_inputs + n_outputs + n_probes)
    return 1e-4 + 2.0 ** min(n_inputs, 99) * (1e-8 * (n_outputs + 2) + rows * a_row)


def sum_over_inputs(evidence: Evidence, probes: Floats) -> tuple[Floats, Floats]:
    """Each row's log-likelihood, and the chance given the row that each probe stays off."""
    n_inputs, rows = len(evidence.theta), len(evidence.on)
    low = min(n_inputs, _INPUTS_AT_ONCE)
    facts = np.hstack([evidence.log_off, evidence.log_on, evidence.on])
    # A column of ones comes first, and collects the sum of the weights.
    probes = np.hstack([np.ones((n_inputs, 1)), probes])
    silent_low, silent_high = subset_products(probes[:low].T).T, subset_products(probes[low:].T).T
    peak, sums = np.full((rows, 1), -np.inf), np.zeros((rows, probes.shape[1]))
    step = _CELLS_AT_ONCE >> low
    for high, silent in enumerate(silent_high):
        states = np.arange(high << low, (high + 1) << low)[:, None] >> np.arange(n_inputs) & 1
        fired = log_fired(states.astype(float) @ evidence.theta + evidence.leak_theta)
        terms = np.hstack([1 - states, states, fired]).T
        for block in (slice(start, start + step) for start in range(0, rows, step)):
            joint = facts[block] @ terms
            top = np.maximum(peak[block], joint.max(axis=1, keepdims=True))
            joint -= top
            weights = np.exp(np.maximum(joint, _NEGLIGIBLE, out=joint), out=joint)
            sums[block] = sums[block] * np.exp(peak[block] - top) + weights @ silent_low * silent
            peak[block] = top
    return peak[:, 0] + np.log(sums[:, 0]), sums[:, 1:] / sums[:, :1]
