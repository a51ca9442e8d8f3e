"""Many draws at once, and how often some outputs are all off."""

from collections.abc import Sequence

import numpy as np

from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted
from noisyor_core.model.sampling import Bits
from noisyor_core.views.charts import GUIDE, SERIES
from noisyor_core.views.curves import Axis, Look, log_axis, panel, series, show_plot
from noisyor_core.views.view import Viewer
from pages.ui.component import component

_SHOWN_DRAWS, _SHOWN_OUTPUTS = 150, 100
_CURVE_POINTS, _BAND_POINTS = 200, 40
_SHARE = Axis("Share with all of Y off", -0.02, 1.02, [(n / 5, f"{n / 5:g}") for n in range(6)])

_strip = component(Viewer("strip", "sample/strip.js", "figures/plot.css", "sample/strip.css"))


def telling_pair(network: Network) -> tuple[int, ...]:
    """Outputs to begin with: two that share a parent, if any do."""
    is_edge = network.eta != 1
    shared = np.flatnonzero(is_edge.sum(axis=1) > 1)
    outputs = np.flatnonzero(is_edge[shared[0]]) if len(shared) else np.arange(network.n_outputs)
    return tuple(outputs[:2].tolist())


def all_off(draws: Bits, outputs: Sequence[int]) -> Bits:
    """For each draw, whether every one of these outputs is 0."""
    return np.logical_not(draws[:, list(outputs)].any(axis=1))


def show_strip(draws: Bits, names: Sequence[str], chosen: Sequence[int]) -> None:
    """The first draws, one a column, over a row that marks those with `chosen` all off."""
    first = draws[:_SHOWN_DRAWS]
    shown = sorted({*range(min(len(names), _SHOWN_OUTPUTS)), *chosen[:_SHOWN_OUTPUTS]})
    part = f", on {len(shown)} of {len(names):,} outputs" * (len(shown) < len(names))
    data = {
        "outputs": [
            {"name": names[j], "chosen": j in chosen, "on": first[:, j].astype(int).tolist()}
            for j in shown
        ],
        "hits": np.flatnonzero(all_off(first, chosen)).tolist(),
        "colours": SERIES,
        "caption": f"The first {counted(len(first), 'draw')}{part}, one a column. "
        "A filled cell is an output that is on.",
    }
    _strip(key="strip", data=data)


def show_settling(hits: Bits, chance: float) -> None:
    meaning = "The share of draws with all of Y off, settling on its exact chance"
    show_plot([settling_panel(hits, chance)], "frequencies", meaning, size=(540, 300))


def settling_panel(hits: Bits, chance: float) -> dict:
    """The running frequency of the hits, against their chance."""
    x = log_axis("Rows so far", 1, max(2, len(hits)), "{:,.0f}".format)
    ends = _spaced_rows(x.high, _BAND_POINTS)
    spread = 2 * np.sqrt(chance * (1 - chance) / ends)
    outline = np.r_[ends, ends[::-1]], np.r_[chance + spread, chance - spread[::-1]].clip(0, 1)
    band: list[tuple[float, float, dict]] = [(n, y, {}) for n, y in np.transpose(outline).tolist()]
    rows = _spaced_rows(len(hits), _CURVE_POINTS)
    frequency = np.add.reduceat(hits, [0, *rows[:-1]], dtype=np.int64).cumsum() / rows
    observed = (
        (count, share, {"tip": f"{share:.4f} after {counted(count, 'row')}"})
        for count, share in zip(rows.tolist(), frequency.tolist(), strict=True)
    )
    curves = [
        series(Look("± 2 standard errors", GUIDE, filled=True), x, _SHARE, band),
        series(
            Look("Exact chance", GUIDE, dash="6 4"),
            x,
            _SHARE,
            [(n, chance, {}) for n in (1, x.high)],
        ),
        series(Look("Observed", SERIES[1]), x, _SHARE, observed),
    ]
    return panel(x, _SHARE, curves)


def _spaced_rows(most: float, count: int) -> np.ndarray:
    """Evenly on a log axis."""
    return np.unique(np.geomspace(1, most, count).round().astype(int))
