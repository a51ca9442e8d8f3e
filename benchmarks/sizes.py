"""The small and the large input of every feature."""

from noisyor_core import random
from noisyor_core.formats.scenario import Scenario

DEFAULT = Scenario()
TENFOLD = Scenario(random(40, 60, fan_in=3, eta=0.25, seed=2027), rows=40_000)


def described(scenario: Scenario) -> str:
    network = scenario.network
    return f"{network.n_inputs} inputs, {network.n_outputs} outputs, {scenario.rows:,} rows"
