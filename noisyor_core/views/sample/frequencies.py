"""Many draws at once: how often some outputs are all off, against Equation 4."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from noisyor_core.model.distribution import q, silence
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, some_of
from noisyor_core.model.sampling import Bits
from noisyor_core.views.axes import linear_axis, log_axis
from noisyor_core.views.charts import GUIDE, SERIES
from noisyor_core.views.curves import PLOTTER, Look, panel, series
from noisyor_core.views.view import View, Viewer

_SHOWN_DRAWS, _SHOWN_OUTPUTS, _SHOWN_FACTORS = 150, 100, 6
_CURVE_POINTS, _BAND_POINTS = 200, 40
_SHARE = linear_axis("Share of rows with all of Y off", -0.02, 1.02)
_TITLE = "The share of rows with all of Y off, settling on its exact chance"

_VIEWER = Viewer(
    "frequencies", *PLOTTER, "sample/strip.js", "sample/frequencies.js", "sample/frequencies.css"
)


def frequencies_view(
    network: Network, draws: Bits, chosen: Sequence[int] = (), pickable: bool = False
) -> View:
    """`chosen` is the set Y. If it is `pickable`, a new choice is reported as "subset"."""
    chosen = list(chosen or _telling_pair(network))
    hits, chance = np.logical_not(draws[:, chosen].any(axis=1)), q(network, chosen)
    names = some_of([network.outputs[j] for j in chosen])
    data = {
        "names": network.outputs,
        "chosen": chosen,
        "pickable": pickable,
        "chart": {
            "panels": [settling_panel(hits, chance)],
            "name": "frequencies",
            "alt": _TITLE,
            "height": 270,
        },
        "factors": equation_4(network, chosen),
        "chance": f"{chance:.4g}",
        "observed": f"All of Y = {{{names}}} is off in {hits.sum():,} of "
        f"{counted(len(hits), 'row')}, a share of {hits.mean():.4g}.",
        "strip": _strip(draws[:_SHOWN_DRAWS], hits[:_SHOWN_DRAWS], network.outputs, chosen),
    }
    return View(_VIEWER, data, _TITLE)


def equation_4(network: Network, outputs: Sequence[int]) -> list[tuple[str, str, str]]:
    """The factors of Q_Y, as what each stands for, its sum, and its value.

    >>> from noisyor_core import example
    >>> equation_4(example("chain").replace(p_off=0.8), [0])[0]
    ('X1', '0.8 + 0.2 × 0.5', '0.9')
    """
    eta, biases, leaks = network.eta[:, list(outputs)], network.biases, network.leaks[list(outputs)]
    values = silence(eta.prod(axis=1), biases)
    feeding = (eta != 1).any(axis=1).nonzero()[0]
    factors = [
        (
            network.inputs[i],
            f"{biases[i]:.4g} + {1 - biases[i]:.4g} × {_product(eta[i])}",
            values[i],
        )
        for i in feeding[:_SHOWN_FACTORS]
    ]
    if len(rest := feeding[_SHOWN_FACTORS:]):
        factors.append((counted(len(rest), "more input"), "…", values[rest].prod()))
    if leaks.any():
        factors.append(("No leak", _product((1 - leaks).round(12)), (1 - leaks).prod()))
    return [(name, sum_, f"{value:.4g}") for name, sum_, value in factors]


def _product(numbers: np.ndarray) -> str:
    powers = Counter(number for number in numbers.tolist() if number != 1)
    raised = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
    terms = [
        f"{number:.4g}" + str(times).translate(raised) * (times > 1)
        for number, times in powers.most_common(_SHOWN_FACTORS)
    ]
    return " × ".join(terms + ["…"] * (len(powers) > _SHOWN_FACTORS))


def settling_panel(hits: Bits, chance: float) -> dict[str, Any]:
    """The running frequency of the hits, against their chance."""
    x = log_axis("Rows so far", 1, max(2, len(hits)))
    ends = _spaced_rows(x.high, _BAND_POINTS)
    spread = 2 * np.sqrt(chance * (1 - chance) / ends)
    outline = np.r_[ends, ends[::-1]], np.r_[chance + spread, chance - spread[::-1]].clip(0, 1)
    rows = _spaced_rows(len(hits), _CURVE_POINTS)
    frequency = np.add.reduceat(hits, [0, *rows[:-1]], dtype=np.int64).cumsum() / rows
    observed = (
        (count, share, {"tip": f"{share:.4f} after {counted(count, 'row')}"})
        for count, share in zip(rows.tolist(), frequency.tolist(), strict=True)
    )
    band = Look("Usual wobble (a share strays outside now and then)", SERIES[0], filled=True)
    curves = [
        series(band, x, _SHARE, np.transpose(outline).tolist()),
        series(Look("Exact chance", GUIDE, dash="6 4"), x, _SHARE, [(1, chance), (x.high, chance)]),
        series(Look("Observed", SERIES[1]), x, _SHARE, observed),
    ]
    return panel(x, _SHARE, curves)


def _telling_pair(network: Network) -> list[int]:
    """Outputs to begin with: two that share a parent, if any do."""
    is_edge = network.eta != 1
    shared = np.flatnonzero(is_edge.sum(axis=1) > 1)
    outputs = np.flatnonzero(is_edge[shared[0]]) if len(shared) else np.arange(network.n_outputs)
    return list(outputs[:2].tolist())


def _strip(first: Bits, hits: Bits, names: Sequence[str], chosen: Sequence[int]) -> dict[str, Any]:
    shown = sorted({*range(min(len(names), _SHOWN_OUTPUTS)), *chosen[:_SHOWN_OUTPUTS]})
    part = f", on {len(shown)} of {len(names):,} outputs" * (len(shown) < len(names))
    return {
        "outputs": [
            {"name": names[j], "chosen": j in chosen, "on": first[:, j].astype(int).tolist()}
            for j in shown
        ],
        "hits": np.flatnonzero(hits).tolist(),
        "colours": SERIES,
        "caption": f"The first {counted(len(first), 'row')} of the table{part}, turned on their "
        "side: each column here is one draw. "
        "A filled cell is an output that is on.",
    }


def _spaced_rows(most: float, count: int) -> np.ndarray:
    """Evenly on a log axis."""
    return np.unique(np.geomspace(1, most, count).round().astype(int))
