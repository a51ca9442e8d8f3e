"""The rows that the unaided likelihood learner needs, found by running it."""

import math
from functools import cache

from noisyor_core.analysis.rows import RECOVERY
from noisyor_core.certify.runs import Method, assumptions_for, run_learner
from noisyor_core.model.equivalence import equivalent
from noisyor_core.model.network import Network
from noisyor_core.model.sampling import sample
from noisyor_core.paper.classes import NetworkClass

_FARTHEST = 8  # half-doublings from the guess


def is_recovered(network: Network, chosen: NetworkClass, rows: int, seed: int) -> bool:
    """Whether the learner ends with this very network, on one sample."""
    told, draws = assumptions_for(network, chosen), sample(network, rows, seed)
    found = run_learner(draws, told, network.outputs, Method(aided=False))
    return equivalent(network, found.network)


def simulated_rows(
    network: Network, chosen: NetworkClass, guess: float, runs: int, seed: int = 0
) -> float | None:
    """Where the share of exact runs passes 90%; None if that is not within 16 times the guess.

    The rows go up or down among the powers of √2, and the last step is interpolated. The guess
    only says where to start.
    """

    def rows(step: float) -> float:
        return math.sqrt(2) ** step

    @cache
    def surplus(step: int) -> float:
        seeds = range(seed * runs, (seed + 1) * runs)
        exact = sum(is_recovered(network, chosen, math.ceil(rows(step)), each) for each in seeds)
        return exact / runs - RECOVERY

    start = round(2 * math.log2(guess))
    towards = -1 if surplus(start) >= 0 else 1
    for step in range(start, start + towards * _FARTHEST, towards):
        here, there = surplus(step), surplus(step + towards)
        if (here >= 0) != (there >= 0):
            return rows(step + towards * here / (here - there))
    return None
