"""Annealed importance sampling (Neal, 2001), for rows beyond both exact sums.

Independent chains start from independent inputs, and Gibbs sweeps bring in the evidence by
degrees. Plain Gibbs sampling sticks to the first explanation that it finds; here the chains'
weights share the chance out among rival explanations, and their spread gives the errors.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, log_expit, logit, logsumexp

from noisyor_core.model.inference.evidence import NEVER, Evidence, Indices, log_fired
from noisyor_core.model.network import Floats

_UPDATES = 6e7  # of one edge in one chain: about two seconds
_CHAINS = 8, 1024
_SWEEPS = 24, 120
_SUREST_START = 0.002


class Estimate(NamedTuple):
    log_likelihood: Floats
    log_likelihood_error: Floats
    chances: Floats
    """Rows by the inputs' chances of being on, and then the probes' of staying off."""
    errors: Floats


class _Turn(NamedTuple):
    """Inputs that share no child, and so can be drawn at once, in all rows."""

    nodes: Indices
    sources: Indices
    """For each edge, its place in `nodes`."""
    cells: Indices
    theta: Floats
    adder: Any


def effort(edges: float) -> tuple[int, int]:
    """The chains and sweeps that a table affords, with this many edges into cells that are on."""
    each = _UPDATES / max(edges, 1)
    sweeps = int(np.clip(np.sqrt(each), *_SWEEPS))
    return int(np.clip(each / sweeps, *_CHAINS)), sweeps


def estimate(evidence: Evidence, probes: Floats, chains: int, sweeps: int, seed: int) -> Estimate:
    """Errors are standard errors, by the jackknife over chains."""
    sampler = _Sampler(evidence, chains, np.random.default_rng(seed))
    # A short run from the prior finds the explanations. Starting from those keeps weights even.
    sampler.anneal(sampler.odds, sweeps // 3)
    found = sampler.sweep(sampler.odds, 1).mean(axis=1, keepdims=True)
    log_weights = sampler.anneal(logit(found.clip(_SUREST_START, 1 - _SUREST_START)), sweeps)
    readings = sweeps // 4
    values = sum(sampler.read(probes) for _ in range(readings)) / np.float64(readings)

    total = logsumexp(log_weights, axis=1, keepdims=True)
    shares = np.exp(log_weights - total)
    rest = np.maximum(1 - shares, 1e-12)
    mean = values @ shares[..., None]
    errors = ((mean - values) * (shares / rest)[:, None]).std(axis=2) * np.sqrt(chains - 1)
    without_one = np.log(rest * chains / (chains - 1))
    bias = (chains - 1) * without_one.mean(axis=1)
    return Estimate(
        total[:, 0] - np.log(chains) - bias + evidence.priors()[0].sum(axis=1),
        without_one.std(axis=1) * np.sqrt(chains - 1),
        mean[..., 0],
        errors,
    )


class _Sampler:
    """All rows as one network: a node is an input in a row, and a cell an output that is on."""

    def __init__(self, evidence: Evidence, chains: int, rng: np.random.Generator) -> None:
        self.rng, self.shape = rng, (*evidence.log_on.shape, chains)
        self.odds = (evidence.log_on - evidence.log_off).reshape(-1, 1)
        rows, outputs = np.nonzero(evidence.on)
        # Multiples of 2^-40 are added and taken away with no rounding.
        theta = np.ceil(np.minimum(evidence.theta, 40) * 2.0**40) / 2.0**40
        edges = csr_array(theta.T)[outputs].tocoo()
        nodes = rows[edges.row] * len(theta) + edges.col
        self.wiring = csr_array((edges.data, (edges.row, nodes)), (len(rows), len(self.odds)))
        self.cells_of_rows = _adder(rows, len(evidence.on))
        # A leak too small to matter lets a chain pass through states that explain nothing.
        least = np.maximum(1e-7 * (self.wiring.minimum(1) @ expit(self.odds)), 1e-300)
        self.leaks = np.maximum(evidence.leak_theta[outputs, None], least)
        colours = np.tile(_colours(theta[:, evidence.on.any(axis=0)] > 0), len(evidence.on))
        self.turns = []
        for colour in range(colours.max() + 1):
            own, chosen = np.flatnonzero(colours == colour), colours[nodes] == colour
            sources = np.searchsorted(own, nodes[chosen])
            weights, adder = edges.data[chosen, None], _adder(sources, len(own))
            self.turns.append(_Turn(own, sources, edges.row[chosen], weights, adder))

    def anneal(self, start: Floats, sweeps: int) -> Floats:
        """Move from inputs with these log-odds to the posterior. Gives each chain's log-weight."""
        start = np.where(np.abs(self.odds) > -NEVER / 2, self.odds, start)  # certain inputs stay so
        self.on = self.rng.random((len(start), self.shape[2])) < expit(start)
        self.load = self.wiring @ self.on.astype(float)
        if_on, if_off = (log_expit(sign * self.odds) - log_expit(sign * start) for sign in (1, -1))
        log_weights, heats = np.zeros(self.shape[::2]), np.linspace(0, 1, sweeps + 1) ** 2
        for heat, rise in zip(heats[1:], np.diff(heats), strict=True):
            prior = np.where(self.on, if_on, if_off).reshape(self.shape).sum(axis=1)
            log_weights += rise * (prior + self.cells_of_rows @ log_fired(self.load + self.leaks))
            self.sweep((1 - heat) * start + heat * self.odds, heat)
        return log_weights

    def sweep(self, odds: Floats, heat: float) -> Floats:
        """Draw each input afresh, given the others. Gives the chances that were used."""
        used = np.empty(self.on.shape)
        for nodes, sources, cells, theta, adder in self.turns:
            others = self.load[cells] - theta * self.on[nodes][sources]
            silent = -others - self.leaks[cells]
            gain = adder @ np.log(np.expm1(silent - theta) / np.expm1(silent))
            used[nodes] = chances = expit(odds[nodes] + heat * gain)
            self.on[nodes] = drawn = self.rng.random(chances.shape) < chances
            self.load[cells] = others + theta * drawn[sources]
        return used

    def read(self, probes: Floats) -> Floats:
        """Sweep once, and give what `Estimate.chances` holds, for each chain."""
        inputs = self.sweep(self.odds, 1).reshape(self.shape)
        theta = -np.log(np.maximum(probes.T, 1e-300))
        return np.hstack([inputs, np.exp(-theta @ self.on.reshape(self.shape).astype(float))])


def _adder(groups: Indices, count: int) -> Any:
    """The matrix that sums the rows of each group."""
    places = np.arange(len(groups))
    return csr_array((np.ones(len(groups)), (groups, places)), (count, len(groups)))


def _colours(is_edge: np.ndarray) -> Indices:
    """Give each input the first colour that no other parent of its children has."""
    taken = np.zeros(is_edge.shape[::-1], dtype=bool)
    colours = np.zeros(len(is_edge), dtype=np.intp)
    for i, children in enumerate(is_edge):
        colours[i] = taken[children].any(axis=0).argmin()
        taken[children, colours[i]] = True
    return colours
