"""A polynomial is small only near its roots: the proof of Theorem 4.2, on a cubic."""

from functools import cache

import numpy as np
from numpy.polynomial import Polynomial

from noisyor_core.views.article.figure import Figure, slider, steps
from noisyor_core.views.article.figures.biases import BIASES, around_zero, margin_slider
from noisyor_core.views.article.markup import Node
from noisyor_core.views.article.parts import BIAS, CHOSEN, MARGIN, SECOND, chart, say
from noisyor_core.views.curves import BAD, Json, Look, cursor, panel, series, spans

Roots = tuple[complex, ...]

_DEGREE, _LEADING = 3, 4
_LIFT = 0.05  # a bowl is a pair of complex roots, this far off the line
_HEIGHTS = around_zero(0.11)
_GRID = np.linspace(0, 1, 51)


def theorem_4_2() -> Figure:
    root = slider("root", "Move a root", [n / 20 for n in range(1, 20)], 0.55)
    margin = margin_slider([0.0001, 0.0005, 0.002, 0.005, 0.01, 0.02], 0.01)
    drag = cursor(root.dial, BIASES, _HEIGHTS)

    def picture(step: int, root: float, alpha: float) -> Json:
        marks = [_band(alpha)] if step else []
        for n, roots in enumerate(_polynomials(step, root)):
            small, curve, windows = _marks(roots, alpha, n)
            marks += [small] * (step > 0) + windows * (step > 1) + curve
        return chart("A polynomial near its roots", panel(BIASES, _HEIGHTS, [*marks, drag]))

    def sentence(step: int, root: float, alpha: float) -> Node:
        polynomials = _polynomials(step, root)
        if not step:
            factors = "".join(f"(p - {each:g})" for each in polynomials[0])
            return say(f"$D = {_LEADING}{factors}$ has $d = {_DEGREE}$ and $c = {_LEADING}$")
        small = sum(end - start for each in polynomials for start, end in _small(each, alpha))
        bound = 2 * _DEGREE * len(polynomials) * _reach(alpha)
        found = f"The red stretches add up to **{small:.3f}**"
        if step == 3:
            return say(f"{found}. The bowl is $(p - {root:g})^2 + {_LIFT**2:g}$.")
        if step == 1:
            return say(f"{found}. Here $w$ is {_reach(alpha):.3f}.")
        return say(f"{found}, and the windows to **{bound:.3f}**.")

    return Figure([steps(5), root, margin], picture, sentence, step=2)


def _polynomials(step: int, root: float) -> list[Roots]:
    if step == 3:
        return [(0.2, complex(root, _LIFT), complex(root, -_LIFT))]
    first = (0.2, root, 0.8)
    return [first, (0.05, 0.38, 0.95)] if step == 4 else [first]


def _polynomial(roots: Roots) -> Polynomial:
    return _LEADING * Polynomial(Polynomial.fromroots(roots).coef.real)


def _reach(alpha: float) -> float:
    return (alpha / _LEADING) ** (1 / _DEGREE)


@cache
def _marks(roots: Roots, alpha: float, number: int) -> tuple[Json, list[Json], list[Json]]:
    """Where it is small, the curve with its roots, and a window for each root."""
    colour, w = (CHOSEN, SECOND)[number], _reach(alpha)
    heights = -0.068 - 0.007 * (np.arange(_DEGREE) + _DEGREE * number)
    windows = [
        _line(Look("window", BIAS, width=4), [(z.real - w, height), (z.real + w, height)])
        for z, height in zip(roots, heights, strict=True)
    ]
    small = spans(Look("too close", BAD, filled=True), BIASES, _small(roots, alpha))
    return small, _curve(roots, colour), windows


@cache
def _curve(roots: Roots, colour: str) -> list[Json]:
    return [
        _line(Look("", colour), list(zip(_GRID, _polynomial(roots)(_GRID), strict=True))),
        _line(Look("", colour, "circle", width=0), [(z.real, 0) for z in roots if not z.imag]),
    ]


@cache
def _band(alpha: float) -> Json:
    corners = [(0, -alpha), (1, -alpha), (1, alpha), (0, alpha), (0, -alpha)]
    return _line(Look("within α of zero", MARGIN, filled=True), corners)


def _line(look: Look, points: list) -> Json:
    return series(look, BIASES, _HEIGHTS, points)


@cache
def _small(roots: Roots, alpha: float) -> list[tuple[float, float]]:
    """Where in [0, 1] the polynomial is at most α in size."""
    polynomial = _polynomial(roots)
    found = np.r_[(polynomial - alpha).roots(), (polynomial + alpha).roots()]
    ends = np.unique(np.r_[0, 1, found[np.isreal(found)].real.clip(0, 1)])
    is_small = abs(polynomial((ends[1:] + ends[:-1]) / 2)) <= alpha
    return list(zip(ends[:-1][is_small].tolist(), ends[1:][is_small].tolist(), strict=True))
