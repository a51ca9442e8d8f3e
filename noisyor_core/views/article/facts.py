"""What the text may use between {{ and }}, so that every number in it comes from the engine."""

from functools import cache
from typing import Any

from noisyor_core.analysis.bounds import BadMeasureBound, largest_alphas, seq_bound
from noisyor_core.analysis.curves import GapCurve, measure
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.analysis.pairs import pair_curve
from noisyor_core.analysis.rows import RECOVERY, rows_curve
from noisyor_core.certify.runs import Method, Result, assumptions_for, run_learner
from noisyor_core.formats.packed_network import packed
from noisyor_core.model.distribution import q
from noisyor_core.model.inference.case import infer_case
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import exact, percent
from noisyor_core.paper.classes import network_class
from noisyor_core.paper.oracles import frequencies_tested, hoeffding_rows
from noisyor_core.views.article import cast


def all_off(network: Network, *outputs: str) -> float:
    return q(network, map(network.outputs.index, outputs))


def chance(network: Network, cause: str, **seen: int) -> float:
    """That this input is on, given some outputs."""
    return infer_case(network, seen).inputs[cause]


@cache
def exact_run(network: Network) -> Result:
    told = assumptions_for(network, network_class(like=network))
    return run_learner(network, told, method=Method("exact", aided=False), trace=True)


@cache
def triangle_gap() -> GapCurve:
    """The triangle against the star. Only the set of all three outputs tells them apart."""
    return pair_curve(cast.TRIANGLE, cast.STAR, [(0, 1, 2)])


def most_seqs(network: Network) -> int:
    """Theorem 3.2's count, with the wirings and the first round that the paper leaves out."""
    k, weights = network.fan_in, len(network.weights)
    return network.n_outputs * (network.n_inputs + 1) * (k * k + 2) ** k * weights**k


def rows_by_hoeffding(network: Network, gap: float) -> int | None:
    return hoeffding_rows(gap, frequencies_tested(network.fan_in, network.n_outputs))


def _about(number: float) -> str:
    """
    >>> _about(9713), _about(6_640_000)
    ('9,700', '6,600,000')
    """
    return f"{float(f'{number:.2g}'):,.0f}"


FACTS: dict[str, Any] = {
    "diseases": cast.DISEASES,
    "shop": cast.SHOP,
    "shoppers": cast.SHOPPERS,
    "triangle": cast.TRIANGLE,
    "star": cast.STAR,
    "crowded": cast.CROWDED,
    "sharing": cast.sharing,
    "all_off": all_off,
    "chance": chance,
    "most_seqs": most_seqs,
    "exact_run": exact_run,
    "seq_bound": lambda n: seq_bound(network_class(like=n), n.n_inputs, n.n_outputs),
    "triangle_gap": triangle_gap,
    "class_gap": lambda network: class_curve(network_class(like=network)),
    "bound_for": BadMeasureBound.of,
    "good_share": lambda curve, alpha: measure(curve.good(alpha)),
    "margin_for": lambda curve, share: largest_alphas(curve, [1 - share])[0],
    "rows_curve": rows_curve,
    "rows_by_hoeffding": rows_by_hoeffding,
    "recovery": RECOVERY,
    "packed": packed,
}

FILTERS: dict[str, Any] = {
    "percent": percent,
    "about": _about,
    "count": "{:,}".format,
    "number": lambda number, digits=3: f"{number:.{digits}g}",
    "fraction": lambda number: str(exact(number)),
}
