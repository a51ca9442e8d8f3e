"""What is left to sum over, once the outputs that are off are folded into the inputs' priors."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noisyor_core.model.network import Floats, Network
from noisyor_core.model.sampling import Bits

Indices = NDArray[np.intp]

NEVER = -1e30
"""Stands for ln 0, which a matrix product would turn into NaN."""


def log(chances: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.maximum(np.log(chances), NEVER)


def log_fired(theta: Floats) -> Floats:
    """ln Pr[an output is on], from the sum of θ over its leak and its active parents."""
    return log(-np.expm1(-theta))


class Evidence(NamedTuple):
    """Rows of outputs that are known to be on, and each row's prior for the inputs."""

    log_off: Floats
    log_on: Floats
    """Rows by inputs, like `log_off`: the weights of an input's two states."""
    on: Bits
    """Rows by outputs."""
    theta: Floats
    """Inputs by outputs: −ln η, which adds up over active parents."""
    leak_theta: Floats

    def rows(self, chosen: Indices | slice) -> "Evidence":
        log_off, log_on, on = self.log_off[chosen], self.log_on[chosen], self.on[chosen]
        return Evidence(log_off, log_on, on, self.theta, self.leak_theta)

    def part(self, inputs: Indices, outputs: Indices) -> "Evidence":
        return Evidence(
            self.log_off[:, inputs],
            self.log_on[:, inputs],
            self.on[:, outputs],
            self.theta[inputs[:, None], outputs],
            self.leak_theta[outputs],
        )

    def priors(self) -> tuple[Floats, Floats]:
        """The logarithm of each input's whole weight, and the share of it that is on."""
        total = np.logaddexp(self.log_off, self.log_on)
        return total, np.exp(self.log_on - total)


def prior_of(network: Network) -> Evidence:
    """The network before anything is seen."""
    biases = network.biases[None]
    with np.errstate(divide="ignore"):
        leak_theta = np.minimum(-np.log1p(-network.leaks), -NEVER)
    nothing = np.zeros((1, network.n_outputs), dtype=bool)
    return Evidence(log(biases), log(1 - biases), nothing, -log(network.eta), leak_theta)


def fold(prior: Evidence, on: Bits, off: Bits) -> tuple[Evidence, Floats]:
    """Weigh each input's being on by the chance that its edges to `off` all fail.

    Also gives the logarithm of the chance that none of those outputs leaks.
    """
    silent = off.astype(float)
    log_on = prior.log_on - silent @ prior.theta.T
    log_off = np.broadcast_to(prior.log_off, log_on.shape)
    return Evidence(log_off, log_on, on, prior.theta, prior.leak_theta), -silent @ prior.leak_theta


def unexplained(evidence: Evidence) -> Bits:
    """Rows by outputs: it is on, yet has no leak, and no parent that can be on."""
    sealed = np.flatnonzero(evidence.leak_theta == 0)
    possible = (evidence.log_on > NEVER / 2).astype(np.float32)
    found = np.zeros(evidence.on.shape, dtype=bool)
    found[:, sealed] = possible @ (evidence.theta[:, sealed] > 0).astype(np.float32) == 0
    return found & evidence.on


def fold_lone_outputs(row: Evidence) -> Evidence:
    """Of one row, keep the outputs that are on and join inputs. The others weigh on one input."""
    on = np.flatnonzero(row.on[0])
    theta, leak_theta = row.theta[:, on], row.leak_theta[on]
    is_lone = (theta > 0).sum(axis=0) == 1
    parents, lone = np.nonzero(theta * is_lone)
    off_gain = np.bincount(parents, log_fired(leak_theta[lone]), len(theta))
    on_gain = np.bincount(parents, log_fired(leak_theta[lone] + theta[parents, lone]), len(theta))
    kept = ~is_lone
    return Evidence(
        row.log_off + off_gain,
        row.log_on + on_gain,
        row.on[:, on[kept]],
        theta[:, kept],
        leak_theta[kept],
    )


def islands(is_edge: Bits, small: int) -> Iterator[tuple[Indices, Indices]]:
    """Groups of inputs and outputs with no edge between them. The last few stay as one."""
    left = np.asarray(is_edge.any(axis=0))
    while left.any():
        outputs = left.copy()
        if left.sum() > small:
            outputs[left.argmax() + 1 :] = False
            size = 0
            while size < (size := outputs.sum()):
                outputs |= is_edge[is_edge[:, outputs].any(axis=1)].any(axis=0)
        yield np.flatnonzero(is_edge[:, outputs].any(axis=1)), np.flatnonzero(outputs)
        left &= ~outputs
