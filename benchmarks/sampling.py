"""Sampling 20 inputs by 30 outputs, against pyAgrum and a dense float32 NumPy sampler."""

from collections.abc import Callable
from timeit import repeat

import numpy as np
import pyagrum

import noisyor_core
from noisyor_core import Network
from noisyor_core.model.distribution import q
from noisyor_core.model.sampling import Bits


def dense_sample(network: Network, rows: int) -> Bits:
    """The obvious vectorised sampler: one matrix product gives every Pr[Y_j = 0 | X]."""
    rng = np.random.default_rng(0)
    on = rng.random((rows, network.n_inputs), dtype=np.float32) >= np.float32(network.p_off)
    off_chances = np.exp(on.astype(np.float32) @ np.log(network.eta).astype(np.float32))
    return rng.random((rows, network.n_outputs), dtype=np.float32) >= off_chances


def pyagrum_network(network: Network) -> pyagrum.BayesNet:
    peer = pyagrum.BayesNet()
    for name in network.inputs:
        peer.add(name, 2)
        peer.cpt(name).fillWith([network.p_off, 1 - network.p_off])
    for name in network.outputs:
        peer.addNoisyOR(pyagrum.LabelizedVariable(name, name, 2), 0.0)
    for i, j in np.argwhere(network.eta != 1):
        peer.addWeightedArc(network.inputs[i], network.outputs[j], 1 - network.eta[i, j])
    return peer


def best_time(work: Callable[[], object], times: int) -> float:
    return min(repeat(work, number=1, repeat=times))


def compare(network: Network, rows: int) -> str:
    peer = pyagrum_network(network)
    off = pyagrum.getPosterior(peer, target=network.outputs[0])[0]
    assert abs(off - q(network, [0])) < 1e-6, "the peer must sample the same network"
    generator = pyagrum.BNDatabaseGenerator(peer)
    ours = best_time(lambda: noisyor_core.sample(network, rows, seed=0), 9)
    dense = best_time(lambda: dense_sample(network, rows), 9)
    theirs = best_time(lambda: generator.drawSamples(rows), 2)
    return (
        f"{rows:>9,} rows: {ours * 1000:6.2f} ms, {theirs / ours:4.0f} times faster than pyAgrum, "
        f"{dense / ours:.1f} times faster than dense NumPy"
    )


def main() -> None:
    network = noisyor_core.random(20, 30, fan_in=3, eta=[0.1, 0.35, 0.6], seed=2027)
    for rows in (2_000, 10_000, 100_000, 1_000_000):
        print(compare(network, rows))


if __name__ == "__main__":
    main()
