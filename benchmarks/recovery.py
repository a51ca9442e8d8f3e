"""How few rows the learner needs, and how far its verdict can be trusted, told the class and p.

Every run has a random network and draws of its own. The unaided learner sees the same ones.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks import outside_tables
from noisyor_core import Network, equivalent, random, sample
from noisyor_core.learning.oracles import LikelihoodOracle
from noisyor_core.learning.queries import Assumptions
from noisyor_core.learning.runs import Result, run
from noisyor_core.learning.tally import Tally
from noisyor_core.model.classes import network_class
from noisyor_core.model.sampling import Bits

P_OFF = 0.6
SEEDS = range(700_000, 700_400)
TRUST_ROWS = (10, 60, 250, 1_000, 2_000, 4_000, 32_000)
OUTSIDE_ROWS = 20_000


class Setting(NamedTuple):
    inputs: int
    outputs: int
    fan_in: int
    eta: float
    few_rows: int
    rows_to_certify: int

    def __str__(self) -> str:
        return f"{self.inputs:2} × {self.outputs:2}, k = {self.fan_in}, η = {self.eta:<4}"

    def target(self, seed: int) -> Network:
        return random(self.inputs, self.outputs, self.fan_in, self.eta, P_OFF, seed=seed)

    def learn(self, draws: Bits, aided: bool = True) -> Result:
        return learned(draws, Assumptions(network_class(self.fan_in, self.eta), P_OFF), aided)


SETTINGS = (
    Setting(6, 8, 2, 0.5, few_rows=500, rows_to_certify=4_000),
    Setting(8, 10, 2, 0.25, few_rows=250, rows_to_certify=1_000),
    Setting(6, 8, 3, 0.25, few_rows=500, rows_to_certify=2_000),
    Setting(12, 16, 3, 0.25, few_rows=500, rows_to_certify=4_000),
)


def learned(draws: Bits, assumptions: Assumptions, aided: bool = True) -> Result:
    return run(LikelihoodOracle(Tally(draws), assumptions), assumptions, aided=aided)


def outcomes(setting: Setting, rows: int, seeds: range, aided: bool = True) -> Counter[str]:
    """How many runs had each verdict, were "exact", and were "wrong and certified"."""
    found: Counter[str] = Counter()
    for seed in seeds:
        target = setting.target(seed)
        result = setting.learn(sample(target, rows, seed + seeds.stop), aided)
        exact = equivalent(result.network, target)
        found[result.verdict] += 1
        found["exact"] += exact
        found["wrong and certified"] += not exact and result.verdict == "certified"
    return found


def settled(setting: Setting, seeds: range, share: float) -> float:
    """Of the runs undecided on few rows, those certified on this share of the rows they ask for."""
    again = []
    for seed in seeds:
        target = setting.target(seed)
        first = setting.learn(sample(target, setting.few_rows, seed + seeds.stop))
        if first.verdict == "undecided" and first.rows_needed:
            draws = sample(target, round(share * first.rows_needed), seed + 2 * seeds.stop)
            again.append(setting.learn(draws).verdict == "certified")
    return sum(again) / len(again)


def percent(count: int, runs: int = len(SEEDS)) -> str:
    return f"{count / runs:6.1%}"


def both_ways(setting: Setting, rows: int, *figures: str) -> str:
    aided, unaided = (outcomes(setting, rows, SEEDS, aided) for aided in (True, False))
    shown = (f"{each} {percent(aided[each])} ({percent(unaided[each])})" for each in figures)
    return f"{setting} {rows:6,} rows: {', '.join(shown)}"


def report() -> Iterator[str]:
    yield f"{len(SEEDS)} runs a line. In brackets: unaided.\n\nFew rows"
    yield from (both_ways(each, each.few_rows, "exact") for each in SETTINGS)
    yield "\nRows to certify"
    yield from (both_ways(each, each.rows_to_certify, "exact", "certified") for each in SETTINGS)
    yield "\nTrust"
    for setting in SETTINGS:
        yield from (both_ways(setting, n, "wrong and certified", "misfit") for n in TRUST_ROWS)
    yield "\nCertified on fresh draws, after `undecided` on few rows"
    for setting in SETTINGS:
        whole, half = (settled(setting, SEEDS, share) for share in (1, 0.5))
        yield f"{setting} {whole:.0%} with the rows asked for, {half:.0%} with half as many"
    yield f"\nOutside the class, {OUTSIDE_ROWS:,} rows"
    for eta in [outside_tables.ETA], [0.1, 0.3, 0.5]:
        told = Assumptions(network_class(outside_tables.FAN_IN, eta), outside_tables.P_OFF)
        yield f"Told {told}"
        for make in (
            outside_tables.unequal_biases,
            outside_tables.more_weights,
            outside_tables.noisy_copies,
        ):
            found = Counter(learned(make(OUTSIDE_ROWS, seed).draws, told).verdict for seed in SEEDS)
            yield f"  {make.__name__:15}" + ", ".join(
                f"{v} {percent(n)}" for v, n in found.most_common()
            )


def main() -> None:
    for line in report():
        print(line, flush=True)


if __name__ == "__main__":
    main()
