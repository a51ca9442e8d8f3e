"""Certificates on small structured networks that slightly break the paper's assumptions.

Random networks hide these cases: with many outputs, a stand-in for a bias or a leak seldom fits.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import click
import numpy as np
from numpy.random import Generator

from benchmarks.report import rarely, row, table
from noisyor_core import Network, learn, sample
from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.certify.findings import Findings
from noisyor_core.certify.unseen import unseen
from noisyor_core.model.sampling import Bits
from noisyor_core.paper.tally import Tally

SHAPES = {
    "overlapping": ["11100", "00111"],
    "hub": ["111111", "110000", "000011"],
    "nested": ["11111", "11100"],
    "apart": ["111000", "000111"],
}
ROWS = (1_000, 3_000, 10_000, 30_000)
FIRST_SEED = 800_000


class Case(NamedTuple):
    target: Network
    told: dict[str, Any]
    rows: int | None = None


def _tied(edges: Bits, rng: Generator) -> Network:
    return Network(np.where(edges, rng.uniform(0.1, 0.6), 1), rng.uniform(0.6, 0.92))


def unequal_biases(edges: Bits, rng: Generator) -> Case:
    """Half the time they are near powers of one p, which identical inputs imitate best."""
    powers = rng.uniform(0.9, 0.96) ** (1 + rng.permutation(3)[: len(edges)])
    biases = powers if rng.random() < 0.5 else rng.uniform(0.6, 0.95, len(edges))
    return Case(_tied(edges, rng).replace(p_off=biases), {})


def unequal_leaks(edges: Bits, rng: Generator) -> Case:
    """Near multiples of what one parent does, which inputs with one child imitate best."""
    tied = _tied(edges, rng)
    parent = 1 - (1 - tied.common_p_off) * (1 - tied.weights[0]) * rng.uniform(0.9, 1.1)
    return Case(tied.replace(leak=1 - parent ** rng.integers(0, 3, tied.n_outputs)), {})


def leak_not_given(edges: Bits, rng: Generator) -> Case:
    """Told the true p and η, and half the time the fan-in, of a network with a leak of 1 to 10%."""
    target = _tied(edges, rng).replace(leak=rng.uniform(0.01, 0.1))
    told = {"p_off": target.p_off, "eta": target.weights, "fan_in": [None, 3][rng.integers(2)]}
    return Case(target, told)


def weak_edge(edges: Bits, rng: Generator) -> Case:
    tied = _tied(edges, rng).replace(leak=rng.choice([0, 0.03]))
    eta = tied.eta.copy()
    eta.flat[rng.choice(np.flatnonzero(~edges))] = 0.85
    return Case(tied.replace(eta=eta), {})


def rare_cause(edges: Bits, rng: Generator) -> Case:
    tied = _tied(edges, rng).replace(leak=rng.choice([0, 0.03]))
    extra = np.where(rng.permutation(tied.n_outputs) < 3, tied.weights[0], 1)
    biases = [*tied.biases, 1 - 10 ** rng.uniform(-2.7, -1.3)]
    return Case(Network([*tied.eta, extra], biases, tied.leak), {})


def faint_but_in_the_class(edges: Bits, rng: Generator) -> Case:
    return Case(Network(np.where(edges, 0.9, 1), 0.95), {}, 20_000)


def in_the_class(edges: Bits, rng: Generator) -> Case:
    """The control: a learner that certifies nothing is never wrong."""
    return Case(_tied(edges, rng).replace(leak=rng.choice([0, 0.03])), {})


Family = Callable[[Bits, Generator], Case]
INSIDE: tuple[Family, ...] = (leak_not_given, faint_but_in_the_class, in_the_class)
FAMILIES: tuple[Family, ...] = (unequal_biases, unequal_leaks, weak_edge, rare_cause, *INSIDE)


def graph(edges: Bits) -> list[bytes]:
    return sorted(map(bytes, edges[edges.any(axis=1)]))


def is_as_stated(findings: Findings, target: Network) -> bool:
    """Whether all that the network lacks is among what its caveat says could have gone unseen."""
    assert findings.table is not None
    limits = unseen(findings.network, 1, Moments(Tally(findings.table.draws)))
    edges, found = target.eta != 1, graph(findings.network.eta != 1)
    is_weak = (target.eta == target.weights[-1]) & (target.eta > limits.eta)
    is_rare = (target.biases == target.biases.max()) & (1 - target.biases < limits.p_on)
    has_caveat = any("unseen" in each for each in findings.caveats)
    return has_caveat and found in (graph(edges & ~is_weak), graph(edges[~is_rare]))


def outcomes(family: Family, model: str, seeds: range) -> Counter[str]:
    """How many runs had each verdict, and how many certificates were "wrong" or "as stated"."""
    found: Counter[str] = Counter()
    for seed in seeds:
        rng = np.random.default_rng(seed)
        shape = [*SHAPES.values()][seed % len(SHAPES)]
        target, told, rows = family(np.array([[*each] for each in shape]) == "1", rng)
        draws = sample(target, rows or int(rng.choice(ROWS)), seed)
        findings = learn(draws, model=model, **told)
        is_exact = graph(findings.network.eta != 1) == graph(target.eta != 1)
        found.update({findings.verdict: 1, "exact": is_exact})
        if findings.verdict == "certified" and not is_exact:
            found["as stated" if is_as_stated(findings, target) else "wrong"] += 1
    return found


@click.command(help=__doc__)
@click.option("--runs", default=200, show_default=True)
@click.option("--seed", default=FIRST_SEED, show_default=True)
@click.option("--model", "models", multiple=True, default=("auto", "paper"), show_default=True)
def main(runs: int, seed: int, models: tuple[str, ...]) -> None:
    heads = "Exact", "Certified", "Lacks only what it says it may", "Wrong and certified", "Misfit"
    for model in models:
        table(f"Trust on small structured networks, model {model}: {runs} runs a line", "", *heads)
        for family in FAMILIES:
            found = outcomes(family, model, range(seed, seed + runs))
            row(
                family.__name__.replace("_", " "),
                *(found[each] for each in ("exact", "certified", "as stated")),
                rarely(found["wrong"], runs, 0.01),
                rarely(found["misfit"], runs, 0.02) if family in INSIDE else found["misfit"],
            )


if __name__ == "__main__":
    main()
