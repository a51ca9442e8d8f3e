"""Inference against pyAgrum, one large case, and how far sampled answers can be trusted."""

from time import process_time

import numpy as np
import pyagrum

from benchmarks.measuring import best_seconds, timed
from benchmarks.report import at_least, duration, row, table, within
from benchmarks.sampling import pyagrum_network
from noisyor_core import Network, infer, sample, score
from noisyor_core.model.inference import annealing, posterior
from noisyor_core.model.inference.evidence import fold, prior_of
from noisyor_core.model.random_networks import random_free_network

_PEER_ROWS = 100


def against_pyagrum(seed: int) -> None:
    network = random_free_network(8, 64, seed, children=(10, 30))
    draws = sample(network, 10_000, seed)
    peer = pyagrum.LazyPropagation(pyagrum_network(network))  # type: ignore[no-untyped-call]

    def theirs() -> list[list[float]]:
        chances = []
        for cells in draws[:_PEER_ROWS].astype(int).tolist():
            peer.setEvidence(dict(zip(network.outputs, cells, strict=True)))
            chances.append([peer.posterior(name)[1] for name in network.inputs])
        return chances

    ours = best_seconds(lambda: infer(network, draws), 7) / len(draws)
    expected, seconds = timed(theirs, process_time)
    found = np.column_stack(list(infer(network, draws).inputs.values()))[:_PEER_ROWS]
    faster = at_least(seconds / _PEER_ROWS / ours, 500)
    row(seed, f"{ours * 1e6:.1f} µs", faster, f"{np.abs(found - expected).max():.0e}")


def one_case(children: tuple[int, int], on: int, off: int) -> None:
    network = random_free_network(600, 2000, seed=on, children=children, p_on=(0.001, 0.02))
    # The outputs that are on come from a few causes, as a patient's do.
    fed = np.flatnonzero((network.eta[:4] < 1).any(axis=0))
    chosen = np.random.default_rng(0).permutation(fed)[:on]
    rest = np.setdiff1d(np.arange(2000), chosen)[:off]
    given = {network.outputs[j]: j in chosen for j in [*chosen, *rest]}
    found, seconds = timed(lambda: infer(network, given=given), process_time)
    how = "exact" if found.exact else f"± {found.standard_error:.3f}"
    spent = within(seconds, 1.5) if on == 15 else duration(seconds)
    row("{} to {}".format(*children), on, off, spent, how)


def whole_table(inputs: int, outputs: int, rows: int) -> None:
    network = random_free_network(inputs, outputs, seed=inputs)
    draws = sample(network, rows, seed=1)
    _, inferring = timed(lambda: infer(network, draws), process_time)
    found, scoring = timed(lambda: score(network, draws), process_time)
    how = "exact" if found.exact else f"± {found.standard_error:.1g}"
    row(inputs, outputs, f"{rows:,}", duration(inferring / rows), duration(scoring / rows), how)


def trust(name: str, network: Network, chains: int, sweeps: int) -> None:
    """Sample where the exact answer is known."""
    draws = sample(network.replace(p_off=0.7), 200 if chains < 100 else 30, seed=9)
    truth = posterior(network, draws)
    evidence, unleaked = fold(prior_of(network), draws, ~draws)
    found = annealing.estimate(evidence, network.eta[:, :0], chains, sweeps, seed=9)
    miss = found.log_likelihood + unleaked - truth.log_likelihood
    is_open = (truth.inputs > 0.01) & (truth.inputs < 0.99)
    covered = (abs(found.chances - truth.inputs) <= 2 * found.errors)[is_open]
    mean = f"{miss.mean():+.3f} ± {np.linalg.norm(found.log_likelihood_error) / len(miss):.3f}"
    row(
        name,
        chains,
        f"{covered.mean():.0%}",
        f"{abs(found.chances - truth.inputs).max():.2f}",
        mean,
    )


def main() -> None:
    table(
        "A table of 8 inputs and 64 outputs", "Seed", "A row", "Faster than pyAgrum", "Differs by"
    )
    for seed in 101, 102:
        against_pyagrum(seed)
    table("One case of 600 inputs and 2,000 outputs", "Children", "On", "Off", "CPU", "Answer")
    for children in (5, 15), (40, 100):
        for on, off in (15, 1985), (15, 50), (20, 50), (40, 50):
            one_case(children if on < 40 or children[0] > 5 else (12, 20), on, off)
    table("Larger tables", "Inputs", "Outputs", "Rows", "infer, a row", "score, a row", "Score")
    for size in (12, 40, 20_000), (20, 100, 300), (40, 200, 500), (200, 1000, 300):
        whole_table(*size)
    heads = "Chains", "Chances within 2 errors", "Worst miss", "Miss of the score"
    table("Sampled against exact", "Network", *heads)
    wiring = random_free_network(15, 30, seed=21, children=(3, 8)).eta
    for name, network in {
        "Random": random_free_network(15, 40, seed=22),
        "Plain OR": Network(np.floor(wiring), 0.7),
        "Three rivals": Network(np.repeat([[0.2], [0.25], [0.3]], 25, axis=1), 0.99, 0.001),
    }.items():
        for edges in 1e9, 500:
            trust(name, network, *annealing.effort(edges))


if __name__ == "__main__":
    main()
