"""Sample-and-learn runs against pgmpy's sampling alone, and how soon a sweep shows something.

pgmpy draws from the very networks that the sweep learns. Building its models is not timed, while
the sweep's time includes making each network, drawing, learning, the verdict and the comparison.
"""

import numpy as np
from pgmpy.factors.discrete import NoisyORCPD, TabularCPD
from pgmpy.models import DiscreteBayesianNetwork
from pgmpy.sampling import BayesianModelSampling

from benchmarks.browser import answer_to, button, first_paint, harness, link, timed_page
from benchmarks.measuring import timed
from benchmarks.report import at_most, duration, row, table, within
from noisyor_core import Network, sample, sweep
from noisyor_core.analysis.experiments.recovery import Recovery, Trial
from noisyor_core.analysis.experiments.sweep import Sweep
from noisyor_core.formats.scenario import Scenario
from pages.ui.experiments.settings import EXPERIMENTS

RUNS = 1000
ROWS = 2000


def planned(oracle: str) -> Sweep:
    return sweep(inputs=6, outputs=8, fan_in=2, rows=ROWS, runs=RUNS, oracle=oracle, start=False)


def our_seconds(oracle: str, workers: int | None) -> float:
    return timed(lambda: planned(oracle).run(workers))[1]


def pgmpy_model(network: Network) -> DiscreteBayesianNetwork:
    model = DiscreteBayesianNetwork()
    model.add_nodes_from(network.inputs)
    chances = [[1 - network.common_p_off], [network.common_p_off]]
    for name in network.inputs:
        model.add_cpds(TabularCPD(name, 2, chances, state_names={name: ["True", "False"]}))
    for name, eta in zip(network.outputs, network.eta.T, strict=True):
        parents = [network.inputs[i] for i in np.flatnonzero(eta != 1)]
        model.add_edges_from((parent, name) for parent in parents)
        model.add_cpds(NoisyORCPD(name, 1 - eta[eta != 1], parents))
    return model


def pgmpy_seconds(trial: Trial) -> float:
    network, rows, seed = trial
    sampler = BayesianModelSampling(pgmpy_model(network))
    frame, seconds = timed(
        lambda: sampler.forward_sample(rows, seed=seed, show_progress=False, n_jobs=1)
    )
    theirs, ours = frame[list(network.outputs)].to_numpy() == "True", sample(network, rows, seed)
    if np.abs(theirs.mean(axis=0) - ours.mean(axis=0)).max() > 0.1:
        raise RuntimeError("pgmpy draws from another distribution.")
    return seconds


def against_pgmpy() -> None:
    design = planned("likelihood").design
    assert isinstance(design, Recovery)
    peer = sum(pgmpy_seconds(design.trial(run, design.points[0])) for run in range(RUNS))
    title = f"{RUNS:,} runs of drawing and learning: 6 inputs, 8 outputs, k = 2, {ROWS:,} rows"
    table(title, "Oracle", "One core", f"÷ pgmpy's drawing ({duration(peer)})", "All cores")
    for oracle in "likelihood", "threshold", "aided":
        one, every = our_seconds(oracle, 1), our_seconds(oracle, None)
        row(oracle, duration(one), at_most(one / peer, 1 / 3), duration(every))


def first_points() -> None:
    """Each on a new server, from the click on Run."""
    table("The first points of each default experiment", "", "On a new server")
    with harness.chromium() as browser:
        for against, title in EXPERIMENTS.items():
            with harness.running_app() as url, timed_page(browser, url) as page:
                scenario = Scenario(sweep=f"against={against}&seed=1")
                first_paint(page, link("experiments", scenario), ".chart")
                answer = answer_to(page, button(page, "Run"), "[data-series] polyline")
                row(title, within(answer.sign_seconds, 1))


def main() -> None:
    first_points()
    against_pgmpy()


if __name__ == "__main__":
    main()
