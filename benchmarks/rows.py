"""The predicted rows for 90% exact recovery, against runs of the unaided learner.

The networks are drawn from a seed, and the biases are fixed in advance. The simulation walks a
ladder of rows that does not depend on the prediction, which only says where to start.
"""

from collections.abc import Iterable, Iterator
from time import process_time
from typing import Any

import click
import numpy as np

from benchmarks.measuring import timed
from benchmarks.report import at_least, duration, mostly, row, table
from noisyor_core import Network, example, random
from noisyor_core.analysis.rows import rows_by_likelihood, rows_curve
from noisyor_core.analysis.trials import simulated_rows
from noisyor_core.paper.classes import NetworkClass, network_class

RUNS = 100
BIASES = (np.arange(250) + 0.5) / 250

CLASSES: list[dict[str, Any]] = [
    {"fan_in": 1, "eta": "1/4,1/2"},
    {"fan_in": 2, "eta": 0},
    {"fan_in": 2, "eta": 0.25},
    {"fan_in": 2, "eta": 0.6},
    {"fan_in": 3, "eta": 0.25},
    {"fan_in": 4, "eta": 0.1},
    {"fan_in": 2, "eta": "0.1,0.5", "class_": "per-output"},
    {"fan_in": 2, "eta": "0.1,0.5", "class_": "per-input"},
    {"fan_in": 2, "eta": "0,0.5"},
    {"fan_in": 2, "eta": 0.2, "class_": "strong-weak", "weak": 0.9},
]


def pairs(seed: int) -> Iterator[tuple[str, Network, NetworkClass]]:
    for number, options in enumerate(CLASSES):
        chosen = network_class(**options, inputs=5)
        for place, (p_off, leak) in enumerate([(0.4, 0), (0.7, 0.05), (0.95, 0)]):
            own_seed = seed + 10 * number + place
            network = random(5, 6, **options, p_off=p_off, leak=leak, seed=own_seed)
            yield str(chosen), network, chosen
    for name, p_off in [("triangle", 0.17), ("star", 0.05), ("plain-or", 0.05), ("chain", 0.99)]:
        yield name, example(name).replace(p_off=p_off), network_class(like=example(name))
    for network in example("broken-tie"), random(20, 24, 2, 0.25, p_off=0.7, seed=seed):
        yield f"{network.n_outputs} outputs", network, network_class(like=network)


def hard_pairs(seed: int) -> Iterator[tuple[str, Network, NetworkClass]]:
    """Where the normal law or the independence of the rivals should hold least well."""
    tailed = Network(np.c_[example("triangle").eta, [1, 1, 0.25]], p_off=1 / 9)
    for name, network in {
        "A handful of rows: one plain OR edge": Network([[0]], p_off=0.3),
        "Rare events: one plain OR edge": Network([[0]], p_off=0.999),
        "A tie at a bad bias that a fourth output breaks": tailed,
        "Many rivals alike: one cause of 12 outputs": Network(np.full((1, 12), 0.5)),
        "Many rivals alike: three causes of 12 outputs": Network(np.full((3, 12), 0.5), 0.8),
        "Many rivals a round: fan-in 6": random(7, 5, 6, 0.25, p_off=0.8, seed=seed),
    }.items():
        yield name, network, network_class(like=network)


def against_simulation(
    title: str, cases: Iterable[tuple[str, Network, NetworkClass]], seed: int
) -> list[float]:
    table(title, "Network", "p", "Predicted", "Simulated", "Predicted / simulated")
    ratios = []
    for name, network, chosen in cases:
        bias = f"{network.p_off:.3g}"
        if (predicted := rows_by_likelihood(network, chosen)) is None:
            row(name, bias, "none: it has a twin", "", "")
            continue
        simulated = simulated_rows(network, chosen, predicted, RUNS, seed) or np.inf
        ratios.append(predicted / simulated)
        row(name, bias, f"{predicted:,}", f"{simulated:,.0f}", f"{ratios[-1]:.2f}")
    return ratios


def against_the_time_to_simulate() -> None:
    """Every tenth bias is simulated, helped by the prediction as its guess, and stands for ten."""
    network = example("diseases")
    chosen = network_class(like=network)
    needed, ours = timed(lambda: rows_curve(network, chosen)(BIASES), process_time)
    sampled = zip(BIASES[5::10].tolist(), needed[5::10].tolist(), strict=True)
    _, theirs = timed(
        lambda: [simulated_rows(network.replace(p_off=p), chosen, n, RUNS) for p, n in sampled],
        process_time,
    )
    table("The time for a curve of rows", "", "Predicted", "Simulated", "Ratio")
    row(
        f"The default network at {len(BIASES)} biases, from empty caches",
        duration(ours),
        f"{duration(10 * theirs)}, from a tenth of them",
        f"faster by {at_least(10 * theirs / ours, 1000)}",
    )


@click.command(help=__doc__)
@click.option("--seed", default=2027, show_default=True)
def main(seed: int) -> None:
    against_the_time_to_simulate()
    ratios = against_simulation("Rows against bias", pairs(seed), seed)
    close = sum(0.5 <= ratio <= 2 for ratio in ratios)
    row(f"Within a factor of two, of {len(ratios)}", "", "", "", mostly(close, len(ratios), 0.9))
    against_simulation("Rows in hard cases", hard_pairs(seed), seed)


if __name__ == "__main__":
    main()
