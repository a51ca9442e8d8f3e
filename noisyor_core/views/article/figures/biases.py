"""Where two polynomials cross, and the biases that stay clear of that."""

import numpy as np

from noisyor_core.analysis.curves import measure
from noisyor_core.analysis.gaps import class_curve
from noisyor_core.analysis.polynomials import evaluated
from noisyor_core.analysis.wording import bias_in_words
from noisyor_core.model.distribution import q
from noisyor_core.model.numbers import percent
from noisyor_core.paper.classes import network_class
from noisyor_core.views.article.cast import STAR, TRIANGLE
from noisyor_core.views.article.facts import triangle_gap
from noisyor_core.views.article.figure import Control, Figure, slider
from noisyor_core.views.article.markup import Node
from noisyor_core.views.article.parts import BIAS, CHOSEN, MARGIN, chart, say
from noisyor_core.views.axes import Axis, linear_axis, log_axis
from noisyor_core.views.curves import (
    BAD,
    GOOD,
    Json,
    Look,
    cursor,
    level,
    moving,
    panel,
    series,
    spans,
    upright,
)
from noisyor_core.views.palette import NEUTRAL

BIASES = linear_axis("bias p", 0, 1)

_GRID = np.linspace(0, 1, 101)


def crossing() -> Figure:
    curve = triangle_gap()
    bias, bad = bias_slider(_GRID.round(2).tolist())
    values = bias.values
    line = Look("", CHOSEN)

    def lead(title: str, x: Axis, y: Axis) -> Json:
        grid = x.high * _GRID
        marks = [
            level(y, 0),
            upright(x, bad, bias_in_words(bad)),
            series(line, x, y, zip(grid, curve.signed(grid)[0], strict=True)),
            cursor(bias.dial, x, y, [(Look("", BIAS), curve.signed(values)[0])]),
        ]
        return panel(x, y, marks, title=title)

    whole = lead("Triangle minus star", BIASES, linear_axis("", -0.004, 1.1 * curve.peak))
    near = lead("The left end, magnified", linear_axis("bias p", 0, 0.15), around_zero(0.0004))

    def sentence(p: float) -> Node:
        ours, theirs = (q(each.replace(p_off=p), range(3)) for each in (TRIANGLE, STAR))
        both = f"$Q_Y$ is {ours:.5f} for the triangle and {theirs:.5f} for the star."
        if not curve.at(p):
            return say(f"{both} **No table can tell them apart.**")
        return say(f"{both} They differ by **{curve.at(p):.5f}**.")

    return Figure([bias], lambda: chart("Triangle minus star", whole, near, height=250), sentence)


def good_biases() -> Figure:
    curve = class_curve(network_class(like=TRIANGLE))
    margin = margin_slider([m * 10.0**-n for n in (4, 3, 2) for m in (1, 2, 3, 5)], 0.01)
    y = log_axis("size of the difference", 1e-5, 5)
    grid = np.sort(np.r_[np.linspace(0.001, 0.999, 200), curve.bad or ()])
    sizes = [
        abs(evaluated(d.shared, grid) * (evaluated(d.ours, grid) - evaluated(d.theirs, grid)))
        for d in curve.all_differences
    ]
    looks = [Look("other pairs", NEUTRAL, width=1.2)] * len(sizes)
    looks.append(Look("triangle and star", CHOSEN, width=2.5))
    curves = (
        series(look, BIASES, y, zip(grid, each, strict=True))
        for look, each in zip(looks, [*sizes, triangle_gap()(grid)], strict=True)
    )
    shading = (
        [
            spans(Look("good", GOOD, filled=True), BIASES, good),
            spans(Look("too close", BAD, filled=True), BIASES, _outside(good)),
        ]
        for good in curve.good_for_each(np.array(margin.values))
    )
    line = Look("margin α", MARGIN, dash="6 4")
    levels = ([series(line, BIASES, y, [(0, alpha), (1, alpha)])] for alpha in margin.values)
    ties = (upright(BIASES, p, f"bad: {bias_in_words(p)}") for p in curve.bad or ())
    marks = [moving(margin.dial, shading), *curves, *ties, moving(margin.dial, levels)]
    return Figure(
        [margin],
        lambda: chart("Good biases", panel(BIASES, y, marks), height=300),
        lambda alpha: say(f"**{percent(measure(curve.good(alpha)))}** of biases are good."),
    )


def bias_slider(grid: list[float]) -> tuple[Control, float]:
    """A slider that can rest exactly on the crossing, and that bias."""
    [bad] = triangle_gap().bad or ()
    values = sorted([bad, *(p for p in grid if abs(p - bad) > 0.002)])
    bias = slider("p", "Bias $p$", values, TRIANGLE.common_p_off, bias_in_words)
    return bias._replace(dial=bias.dial._replace(sticky=[values.index(bad)])), bad


def margin_slider(values: list[float], start: float) -> Control:
    return slider("alpha", r"Margin $\alpha$", values, start)


def around_zero(size: float) -> Axis:
    return linear_axis("", -size, size)


def _outside(intervals: list[tuple[float, float]]) -> list[tuple[float, float]]:
    ends = [0, *(end for each in intervals for end in each), 1]
    return list(zip(ends[::2], ends[1::2], strict=True))
