"""Q_Y(p) in LaTeX with exact coefficients: factored by block, and expanded."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from noisyor_core.analysis.polynomials import Coefficients, all_fail, degree, expanded, q_factors
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import exact
from noisyor_core.views.text import latex

_MOST_BLOCKS = 12
_HIGHEST_EXPANDED = 16
_FACTORS_A_LINE = 4
_DIGITS_A_LINE = 52


def polynomial_latex(network: Network, subset: Sequence[int], owner: str) -> str:
    """Both forms, one below the other."""
    no_leak = (1 - exact(network.leak)) ** len(subset)
    factors = _block_factors(network, subset)
    if no_leak != 1:
        factors.insert(0, rf"\underbrace{{{_fraction(no_leak)}}}_{{\text{{no leak}}}}")
    lines = (factors[n : n + _FACTORS_A_LINE] for n in range(0, len(factors), _FACTORS_A_LINE))
    factored = r" \\ &\quad\times ".join(map("".join, lines)) or "1"
    product = q_factors(network, subset)
    if degree(product) > _HIGHEST_EXPANDED:
        long_form = rf"\text{{a polynomial of degree {degree(product):,}, too long to show}}"
    else:
        long_form = _sum_of_powers(tuple(no_leak * c for c in expanded(product)))
    name = rf"Q^{{\text{{{owner}}}}}_Y(p)"
    return rf"\begin{{aligned}} {name} &= {factored} \\ &= {long_form} \end{{aligned}}"


def _block_factors(network: Network, subset: Sequence[int]) -> list[str]:
    blocks = defaultdict(list)
    for name, row in zip(network.inputs, network.eta[:, list(subset)].tolist(), strict=True):
        if min(row) < 1:
            blocks[tuple(row)].append(name)
    factors = []
    for row, names in list(blocks.items())[:_MOST_BLOCKS]:
        w, power = all_fail(row), f"^{{{len(names)}}}" if len(names) > 1 else ""
        factor = rf"\big(p + {_fraction(w)}(1{{-}}p)\big)" if w else "p"
        label = ", ".join(names) if len(names) <= 3 else f"{len(names):,} inputs"
        factors.append(rf"\underbrace{{{factor}{power}}}_{{{latex(label)}}}\,")
    if len(blocks) > _MOST_BLOCKS:
        more = len(blocks) - _MOST_BLOCKS
        factors.append(rf"\underbrace{{\cdots}}_{{\text{{{more:,} more blocks}}}}")
    return factors


def _sum_of_powers(coefficients: Coefficients) -> str:
    lines: list[list[str]] = [[]]
    width = 0
    for power, c in reversed(list(enumerate(coefficients))):
        if c:
            digits = len(str(c.denominator)) + 3
            if lines[-1] and width + digits > _DIGITS_A_LINE:
                lines.append([])
                width = 0
            variable = {0: "", 1: "p"}.get(power, f"p^{{{power}}}")
            lines[-1].append(("" if c == 1 and power else _fraction(c)) + variable)
            width += digits
    return r" \\ &\quad + ".join(map(" + ".join, lines)) or "0"


def _fraction(number: Fraction) -> str:
    if number.denominator == 1:
        return str(number)
    return rf"\tfrac{{{number.numerator}}}{{{number.denominator}}}"
