"""How few rows the learner needs, and how far its verdict can be trusted, told the class and p.

Every run has a random network and draws of its own. The unaided learner sees the same ones.
"""

from collections import Counter
from typing import NamedTuple

import click

from benchmarks import outside_tables
from benchmarks.report import mostly, rarely, row, table
from noisyor_core import Network, equivalent, random, sample
from noisyor_core.certify.runs import Method, Result, run_learner
from noisyor_core.model.sampling import Bits
from noisyor_core.paper.classes import network_class
from noisyor_core.paper.queries import Assumptions

P_OFF = 0.6
FIRST_SEED = 700_000
TRUST_ROWS = (10, 60, 250, 1_000, 2_000, 4_000, 32_000)
OUTSIDE_ROWS = 20_000
AIDS = (True, False)


class Setting(NamedTuple):
    inputs: int
    outputs: int
    fan_in: int
    eta: float
    few_rows: int
    rows_to_certify: int

    def __str__(self) -> str:
        return f"{self.inputs} × {self.outputs}, k = {self.fan_in}, η = {self.eta}"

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
    return run_learner(draws, assumptions, method=Method(aided=aided))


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


def few_rows(seeds: range) -> None:
    runs, total = len(seeds), 0
    heads = "Rows", "Exact", "Unaided", "Certified on the rows it asks for", "On half of them"
    table(f"Few rows, told the class: {runs} runs a line", "Inputs × outputs", *heads)
    for each in SETTINGS:
        aided, unaided = (outcomes(each, each.few_rows, seeds, aid)["exact"] for aid in AIDS)
        again = (f"{settled(each, seeds, share):.0%}" for share in (1, 0.5))
        row(each, each.few_rows, mostly(aided, runs, 0.85), f"{unaided / runs:.1%}", *again)
        total += aided
    row("All four", "", mostly(total, runs * len(SETTINGS), 0.9), "", "", "")


def enough_rows(seeds: range) -> None:
    runs = len(seeds)
    heads = "Rows", "Exact", "Unaided", "Certified", "Unaided"
    table(f"Enough rows, told the class: {runs} runs a line", "Inputs × outputs", *heads)
    for each in SETTINGS:
        aided, unaided = (outcomes(each, each.rows_to_certify, seeds, aid) for aid in AIDS)
        exact = aided["exact"]
        row(
            each,
            f"{each.rows_to_certify:,}",
            mostly(exact, runs, 0.99) if each is SETTINGS[0] else f"{exact / runs:.1%}",
            f"{unaided['exact'] / runs:.1%}",
            mostly(aided["certified"], runs, 0.9),
            f"{unaided['certified'] / runs:.1%}",
        )


def trust(seeds: range) -> None:
    runs = len(seeds) * len(SETTINGS)
    heads = "Wrong and certified", "Unaided", "Called a misfit", "Unaided"
    table("Trust, told the class: the four settings together", "Rows", *heads)
    for rows in TRUST_ROWS:
        both = [
            sum((outcomes(s, rows, seeds, aid) for s in SETTINGS), Counter[str]()) for aid in AIDS
        ]
        wrong = (rarely(found["wrong and certified"], runs, 0.01) for found in both)
        row(f"{rows:,}", *wrong, *(rarely(found["misfit"], runs, 0.02) for found in both))


def outside_the_class(seeds: range) -> None:
    weights = [outside_tables.ETA], [0.1, 0.3, 0.5]
    title = f"Verdicts on {OUTSIDE_ROWS:,} rows from outside the class"
    table(title, "", *(f"Told η in {eta}" for eta in weights))
    classes = [network_class(outside_tables.FAN_IN, eta) for eta in weights]
    for make in (
        outside_tables.unequal_biases,
        outside_tables.more_weights,
        outside_tables.noisy_copies,
    ):
        cells = []
        for told in (Assumptions(each, outside_tables.P_OFF) for each in classes):
            found = Counter(learned(make(OUTSIDE_ROWS, seed).draws, told).verdict for seed in seeds)
            cells.append(", ".join(f"{n} {verdict}" for verdict, n in found.most_common()))
        row(make.__name__.replace("_", " "), *cells)


@click.command(help=__doc__)
@click.option("--runs", default=400, show_default=True)
def main(runs: int) -> None:
    for part in few_rows, enough_rows, trust, outside_the_class:
        part(range(FIRST_SEED, FIRST_SEED + runs))


if __name__ == "__main__":
    main()
