"""Seeded draws by Equation 1: Y_j = OR over its parents of (X_i AND R_ij).

Only PCG64's raw stream is used, which NumPy promises never to change, so a seed gives the same
draws everywhere. Rows are made in batches of a fixed size, so more rows extend fewer.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noisyor_core.limits import check_cells, refuse_above
from noisyor_core.model.network import Floats, Network, check_network
from noisyor_core.model.numbers import whole_number

Bits = NDArray[np.bool_]

MAX_COINS = 50_000_000_000

_BATCH_ROWS = 2048
_BATCH_COINS = 1 << 24  # a network with very many edges takes shorter batches


class Story(NamedTuple):
    """Draws with everything that is normally hidden. Each array has one row a draw."""

    inputs: Bits
    edges: Bits
    """R_ij, whether the edge would pass a signal, in the order of `np.argwhere(eta != 1)`."""
    leaks: Bits
    outputs: Bits


def sample(network: Network, rows: int = 1000, seed: int | None = None) -> Bits:
    """Draw the outputs, as a bool array of rows by outputs."""
    rows = _checked_rows(network, rows)
    draws = np.empty((rows, network.n_outputs), dtype=bool)
    start, batches = 0, _batches(network, seed)
    while start < rows:
        batch = next(batches).outputs[: rows - start]
        draws[start : start + len(batch)] = batch
        start += len(batch)
    return draws


def sample_story(network: Network, rows: int, seed: int | None) -> Story:
    """The draws that `sample` gives for this seed, with their hidden causes."""
    rows = _checked_rows(network, rows)
    stream = _batches(network, seed)
    batches = [next(stream)]
    while len(batches) * len(batches[0].outputs) < rows:
        batches.append(next(stream))
    return Story(*(np.concatenate(parts)[:rows] for parts in zip(*batches, strict=True)))


def _checked_rows(network: Network, rows: int) -> int:
    check_network(network)
    rows = whole_number(rows, "rows")
    check_cells(rows * network.n_outputs)
    coins = rows * (network.n_inputs + int(np.count_nonzero(network.eta != 1)))
    refuse_above(MAX_COINS, coins, "coins to toss (rows × inputs and edges)", "Draw fewer rows.")
    return rows


def _batches(network: Network, seed: int | None) -> Iterator[Story]:
    stream = np.random.PCG64(None if seed is None else whole_number(seed, "seed"))
    sources, ends = np.nonzero(network.eta != 1)
    n_inputs, n_edges = network.n_inputs, len(sources)
    is_leaky = network.leaks.any()
    chances = np.concatenate(
        [
            1 - network.biases,
            1 - network.eta[sources, ends],
            network.leaks if is_leaky else [],
        ]
    )
    rows = min(_BATCH_ROWS, 8 * max(1, _BATCH_COINS // 8 // max(1, len(chances))))
    slots = _edge_slots(ends, network.n_outputs)
    no_leaks = np.zeros((network.n_outputs, rows), dtype=bool)
    fired = np.zeros((n_edges + 1, rows), dtype=bool)  # the spare row pads short lists of parents
    for coins in _tosses(stream, chances, rows):
        inputs, edges = coins[:n_inputs], coins[n_inputs : n_inputs + n_edges]
        leaks = coins[n_inputs + n_edges :] if is_leaky else no_leaks
        np.logical_and(inputs[sources], edges, out=fired[:n_edges])
        outputs = leaks.copy()
        for slot in slots:
            outputs |= fired[slot]
        yield Story(inputs.T, edges.T, leaks.T, outputs.T)


def _edge_slots(ends: NDArray[np.intp], n_outputs: int) -> NDArray[np.intp]:
    """Entry (r, j) is output j's r-th edge, or the number of edges where it has no more."""
    order = np.argsort(ends, kind="stable")
    rank = np.arange(len(ends)) - np.searchsorted(ends[order], ends[order])
    slots = np.full((rank.max(initial=-1) + 1, n_outputs), len(ends))
    slots[rank, ends[order]] = order
    return slots


def _tosses(stream: np.random.PCG64, chances: Floats, rows: int) -> Iterator[Bits]:
    """Toss each coin `rows` times, again and again.

    One random byte settles 255 tosses in 256. Only those that land on the chance's own first
    byte need more digits, so it is as exact as a float for an eighth of the random bits.
    """
    first_byte = np.minimum(chances * 256, 255).astype(np.uint8)
    remainder = chances * 256 - first_byte
    while True:
        words = stream.random_raw(len(chances) * rows // 8)
        first = words.astype("<u8", copy=False).view(np.uint8).reshape(len(chances), rows)
        heads = first < first_byte[:, None]
        close = np.flatnonzero(first == first_byte[:, None])
        uniform = (stream.random_raw(len(close)) >> 11) * 2.0**-53
        heads.ravel()[close] = uniform < remainder[close // rows]
        yield heads
