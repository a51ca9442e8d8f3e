"""Annealed importance sampling (Neal, 2001), for rows beyond both exact sums.

Independent chains start from independent inputs, and Gibbs sweeps bring in the evidence by
degrees. Plain Gibbs sampling sticks to the first explanation that it finds. Here similar inputs
trade places, the chains' weights share the chance out among the explanations that are left, and
their spread gives the errors.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, log_expit, logit, logsumexp

from noisyor_core.model.inference.evidence import NEVER, Evidence, Indices, log_fired
from noisyor_core.model.network import Floats

_UPDATES = 6e7  # of one edge in one chain: about two seconds
_CHAINS = 12, 1024
_SWEEPS = 24, 120
_SUREST_START = 0.002
_ALIKE = 0.5  # the cosine between two inputs' strengths from which they are rivals


class Estimate(NamedTuple):
    log_likelihood: Floats
    log_likelihood_error: Floats
    chances: Floats
    """Rows by the inputs' chances of being on, and then the probes' of staying off."""
    errors: Floats


class _Turn(NamedTuple):
    """Inputs that share no child, and so can be drawn at once, in all rows."""

    nodes: Indices
    rivals: Indices | None
    """If given, each node trades places with its rival, and `theta` is their difference."""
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
    unseen = 0.5 / chains  # chains that all agree may still have missed something this rare
    return Estimate(
        total[:, 0] - np.log(chains) - bias + evidence.priors()[0].sum(axis=1),
        np.hypot(without_one.std(axis=1) * np.sqrt(chains - 1), unseen),
        mean[..., 0],
        np.hypot(errors, unseen),
    )


class _Sampler:
    """All rows as one network: a node is an input in a row, and a cell an output that is on."""

    def __init__(self, evidence: Evidence, chains: int, rng: np.random.Generator) -> None:
        self.rng, self.shape = rng, (*evidence.log_on.shape, chains)
        self.odds = (evidence.log_on - evidence.log_off).reshape(-1, 1)
        rows, outputs = np.nonzero(evidence.on)
        # Multiples of 2^-40 are added and taken away with no rounding.
        theta = np.ceil(np.minimum(evidence.theta, 40) * 2.0**40) / 2.0**40
        self.rows, self.outputs = rows, outputs
        nodes, cells, weights = self._edges(theta)
        self.wiring = csr_array((weights, (cells, nodes)), (len(rows), len(self.odds)))
        self.cells_of_rows = _adder(rows, len(evidence.on))
        # A leak too small to matter lets a chain pass through states that explain nothing.
        least = np.maximum(1e-7 * (self.wiring.minimum(1) @ expit(self.odds)), 1e-300)
        self.leaks = np.maximum(evidence.leak_theta[outputs, None], least)
        theta *= evidence.on.any(axis=0)
        first, second = _rivals(-np.expm1(-theta))
        self.turns = [
            *self._turns(theta, np.arange(len(theta)), None),
            *self._turns(theta[first] - theta[second], first, second),
        ]

    def _edges(self, theta: Floats) -> tuple[Indices, Indices, Floats]:
        """For each edge into a cell: its row of `theta` counted over all rows, its cell, its θ."""
        edges = csr_array(theta.T)[self.outputs].tocoo()
        return self.rows[edges.row] * len(theta) + edges.col, edges.row, edges.data

    def _turns(self, theta: Floats, inputs: Indices, rivals: Indices | None) -> Iterator[_Turn]:
        n_rows, n_inputs, _ = self.shape
        moved = np.zeros((len(theta), n_inputs * (rivals is not None)), dtype=bool)
        if rivals is not None:  # two trades at once must not share an input either
            moved[np.arange(len(theta)), [inputs, rivals]] = True
        colours = np.tile(_colours(np.hstack([theta != 0, moved])), n_rows)
        moves, cells, weights = self._edges(theta)
        for colour in np.unique(colours):
            own, chosen = np.flatnonzero(colours == colour), colours[moves] == colour
            sources = np.searchsorted(own, moves[chosen])
            rows, places = np.divmod(own, len(theta))
            others = None if rivals is None else rows * n_inputs + rivals[places]
            edges = sources, cells[chosen], weights[chosen, None], _adder(sources, len(own))
            yield _Turn(rows * n_inputs + inputs[places], others, *edges)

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
        for nodes, rivals, sources, cells, theta, adder in self.turns:
            was, own_odds = self.on[nodes], odds[nodes]
            if rivals is not None:
                can_trade, own_odds = was != self.on[rivals], own_odds - odds[rivals]
                theta = theta * can_trade[sources]
            others = self.load[cells] - theta * was[sources]
            leaks = self.leaks[cells]
            gain = adder @ np.log(np.expm1(-(others + theta) - leaks) / np.expm1(-others - leaks))
            chances = expit(own_odds + heat * gain)
            drawn = self.rng.random(chances.shape) < chances
            if rivals is None:
                used[nodes] = chances
            else:
                drawn = np.where(can_trade, drawn, was)
                self.on[rivals] = drawn ^ can_trade
            self.on[nodes], self.load[cells] = drawn, others + theta * drawn[sources]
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


def _rivals(strengths: Floats) -> tuple[Indices, Indices]:
    """Each input with the one that is most like it, where they are alike enough."""
    units = (strengths / np.linalg.norm(strengths, axis=1, keepdims=True).clip(1e-30)).astype("f4")
    pairs = []
    for start in range(1, len(units), 1000):
        # Only earlier inputs count, so that a group of rivals is joined as a tree.
        likeness = np.tril(units[start : start + 1000] @ units.T, start - 1)
        alike = np.flatnonzero(likeness.max(axis=1) > _ALIKE)
        pairs.append(np.array([start + alike, likeness[alike].argmax(axis=1)]))
    first, second = np.hstack([np.zeros((2, 0), dtype=np.intp), *pairs])
    return first, second


def _colours(is_edge: np.ndarray) -> Indices:
    """Give each input the first colour that no other parent of its children has."""
    is_edge = is_edge[:, is_edge.any(axis=0)]
    taken = np.zeros(is_edge.shape[::-1], dtype=bool)
    colours = np.zeros(len(is_edge), dtype=np.intp)
    for i, children in enumerate(is_edge):
        colours[i] = taken[children].any(axis=0).argmin()
        taken[children, colours[i]] = True
    return colours
