"""Sample-and-learn runs against pgmpy's sampling alone, and how soon a sweep shows something.

pgmpy draws from the very networks that the sweep learns. Building its models is not timed, while
the sweep's time includes making each network, drawing, learning, the verdict and the comparison.
"""

import subprocess
import sys
from time import perf_counter

import numpy as np
from pgmpy.factors.discrete import NoisyORCPD, TabularCPD
from pgmpy.models import DiscreteBayesianNetwork
from pgmpy.sampling import BayesianModelSampling

from noisyor_core import Network, sample, sweep
from noisyor_core.analysis.experiments.recovery import Recovery, Trial
from noisyor_core.analysis.experiments.sweep import Sweep
from noisyor_core.api.sweep import DEFAULTS

RUNS = 1000
ROWS = 2000

_COLD_START = """
from noisyor_core import sweep
begun = sweep({against!r}, start=False)
for step, _ in enumerate(begun.steps()):
    if step == 0 or begun.runs_done:
        print(len(begun.table), flush=True)
    if begun.runs_done:
        break
"""


def planned(oracle: str) -> Sweep:
    return sweep(inputs=6, outputs=8, fan_in=2, rows=ROWS, runs=RUNS, oracle=oracle, start=False)


def our_seconds(oracle: str, workers: int | None) -> float:
    start = perf_counter()
    planned(oracle).run(workers)
    return perf_counter() - start


def pgmpy_model(network: Network) -> DiscreteBayesianNetwork:
    model = DiscreteBayesianNetwork()
    model.add_nodes_from(network.inputs)
    chances = [[1 - network.p_off], [network.p_off]]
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
    start = perf_counter()
    frame = sampler.forward_sample(rows, seed=seed, show_progress=False, n_jobs=1)
    seconds = perf_counter() - start
    theirs, ours = frame[list(network.outputs)].to_numpy() == "True", sample(network, rows, seed)
    if np.abs(theirs.mean(axis=0) - ours.mean(axis=0)).max() > 0.1:
        raise RuntimeError("pgmpy draws from another distribution.")
    return seconds


def cold_seconds(against: str) -> list[float]:
    """From starting a new interpreter to the first points, and to one whole run."""
    command = [sys.executable, "-c", _COLD_START.format(against=against)]
    start = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        return [perf_counter() - start for _ in process.stdout or ()]


def main() -> None:
    design = planned("likelihood").design
    assert isinstance(design, Recovery)
    peer = sum(pgmpy_seconds(design.trial(run, design.points[0])) for run in range(RUNS))
    print(f"{RUNS:,} runs: 6 inputs, 8 outputs, k = 2, {ROWS:,} rows")
    print(f"{'pgmpy, drawing only, one core':44}{peer:7.2f} s")
    for workers in (1, None):
        for oracle in ("likelihood", "threshold", "aided"):
            seconds = our_seconds(oracle, workers)
            label = f"draw and learn, {oracle}, {'one core' if workers else 'all cores'}"
            print(f"{label:44}{seconds:7.2f} s  {seconds / peer:5.2f} of pgmpy's time")
    print("\nFrom a new interpreter: first points, first whole run")
    for against in DEFAULTS:
        first, whole = cold_seconds(against)
        print(f"{against:10}{first:7.2f} s{whole:7.2f} s")


if __name__ == "__main__":
    main()
