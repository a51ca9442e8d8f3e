"""Estimates in plain words, for the command and the page alike."""

import math
from collections.abc import Collection, Iterable

from noisyor_core.free.results import Interval
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import some_of
from noisyor_core.paper.queries import Assumptions

LABELS = {
    "p_off": "p = Pr[input is off]",
    "eta": "η = Pr[edge fails]",
    "leak": "leak",
    "fan_in": "fan-in",
}


def assumed(assumptions: Assumptions, estimated: Collection[str]) -> str:
    """All that a verdict takes for granted. An estimate is a finding, and is stated apart."""
    if_estimated = {
        "eta": f"fan-in at most {assumptions.network_class.fan_in}, one weight for all edges",
        "p_off": "one p for all inputs",
        "leak": "one leak for all outputs",
    }
    if if_estimated.keys().isdisjoint(estimated):
        return str(assumptions)
    parts = (if_estimated[k] if k in estimated else v for k, v in assumptions.clauses().items())
    return f"{', '.join(parts)}; of graphs that fit alike, the simpler"


def stated(name: str, estimate: Interval) -> tuple[str, str]:
    """The value, to as many places as its interval warrants, and how sure it is.

    >>> stated("p_off", Interval(0.74881, 0.74539, 0.75223))
    ('≈ 0.749', '95% interval 0.745 to 0.752')
    """
    places = min(6, max(2, math.ceil(0.3 - math.log10(max(estimate.high - estimate.low, 1e-6)))))
    value, low, high = (f"{x:.{places}f}".rstrip("0").rstrip(".") for x in estimate)
    if name == "fan_in":
        return f"≈ {value}", "the most parents found" if low == high else f"{low} to {high} may fit"
    if (estimate.low, estimate.high) == (0, 1):
        return f"taken as {value}", "this table does not fix it"
    return f"≈ {value}", f"95% interval {low} to {high}"


def could_be_unseen(eta: float, p_on: float) -> str:
    """Both limits are rounded to the safe side.

    >>> could_be_unseen(0.918, 0.0231)[:71]
    'An edge with η above 0.91, or a cause that is on in under 2.4% of rows,'
    """
    return (
        f"An edge with η above {math.floor(100 * eta) / 100:g}, or a cause that is on in under "
        f"{math.ceil(1000 * p_on) / 10:g}% of rows, could have gone unseen."
    )


def setting_of(network: Network) -> str:
    """A network's numbers, to three figures."""

    def listed(label: str, values: Iterable[float]) -> list[str]:
        figures = [*dict.fromkeys(f"{x:.3g}" for x in sorted(values))]
        return [label + some_of(figures)] if figures else []

    leak = listed("leak ", network.leaks) if network.leaks.any() else ["no leak"]
    return ", ".join([*listed("p = ", network.biases), *listed("η = ", network.weights), *leak])
