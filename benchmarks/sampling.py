"""Sampling 20 inputs by 30 outputs, against pyAgrum and a dense float32 NumPy sampler."""

import numpy as np
import pyagrum

import noisyor_core
from benchmarks.measuring import best_seconds
from benchmarks.report import at_least, duration, row, table
from noisyor_core import Network
from noisyor_core.model.distribution import q
from noisyor_core.model.sampling import Bits


def dense_sample(network: Network, rows: int) -> Bits:
    """The obvious vectorised sampler: one matrix product gives every Pr[Y_j = 0 | X]."""
    rng = np.random.default_rng(0)
    on = rng.random((rows, network.n_inputs), dtype=np.float32) >= network.biases.astype(np.float32)
    off_chances = np.exp(on.astype(np.float32) @ np.log(network.eta).astype(np.float32))
    return rng.random((rows, network.n_outputs), dtype=np.float32) >= off_chances


def pyagrum_network(network: Network) -> pyagrum.BayesNet:
    peer = pyagrum.BayesNet()  # type: ignore[no-untyped-call]
    for name, p_off in zip(network.inputs, network.biases.tolist(), strict=True):
        peer.add(name, 2)
        peer.cpt(name).fillWith([p_off, 1 - p_off])
    for name, leak in zip(network.outputs, network.leaks.tolist(), strict=True):
        peer.addNoisyORNet(pyagrum.LabelizedVariable(name, name, 2), leak)  # type: ignore[no-untyped-call]
    for i, j in np.argwhere(network.eta != 1):
        peer.addWeightedArc(network.inputs[i], network.outputs[j], 1 - network.eta[i, j])
    return peer


def compare(network: Network, rows: int) -> None:
    peer = pyagrum_network(network)
    off = pyagrum.getPosterior(peer, target=network.outputs[0])[0]
    assert abs(off - q(network, [0])) < 1e-6, "the peer must sample the same network"
    generator = pyagrum.BNDatabaseGenerator(peer)
    ours = best_seconds(lambda: noisyor_core.sample(network, rows, seed=0), 9)
    dense = best_seconds(lambda: dense_sample(network, rows), 9)
    theirs = best_seconds(lambda: generator.drawSamples(rows), 3)
    row(f"{rows:,}", duration(ours), at_least(theirs / ours, 30), at_least(dense / ours, 1))


def main() -> None:
    network = noisyor_core.random(20, 30, fan_in=3, eta=[0.1, 0.35, 0.6], seed=2027)
    faster = "Times faster than pyAgrum", "Than dense NumPy"
    table("Sampling 20 inputs and 30 outputs", "Rows", "Ours", *faster)
    for rows in 2_000, 10_000, 100_000:
        compare(network, rows)


if __name__ == "__main__":
    main()
