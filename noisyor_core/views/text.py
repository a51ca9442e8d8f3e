"""Users' names made safe for each kind of markup, and Equation 4 with numbers in it."""

import html
import re
import textwrap
from collections import Counter
from collections.abc import Sequence

from noisyor_core.model.distribution import q
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import written

_LATEX_WORDS = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
_MOST_FACTORS = 6
_LINE_LETTERS = 16
_WORD_JOINER = "\u2060"


def markdown(text: str) -> str:
    """Text for st.markdown, st.error and widgets' labels."""
    # Streamlit finds :smile:, links and arrows after it has undone the escapes.
    text = re.sub(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=@)|(?<=[-<>])(?=[->=])", _WORD_JOINER, text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def latex(text: str) -> str:
    r"""Text for a formula, as \text{…}."""
    safe = re.sub(r"[\\^~#$%&_{}]", lambda hit: _LATEX_WORDS.get(hit[0], "\\" + hit[0]), text)
    return rf"\text{{{safe}}}"


def plotly(text: str) -> str:
    """Text for a Plotly title, label or hover template."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")


def latex_number(number: float) -> str:
    """A probability as it was typed, if that is short."""
    text = written(number)
    top, slash, bottom = text.partition("/")
    return rf"\tfrac{{{top}}}{{{bottom}}}" if slash else f"{number:.4g}"


def equation_4(network: Network, outputs: Sequence[int]) -> str:
    """Q_Y in LaTeX: the formula, a factor for each input that feeds Y, and the value."""
    formula = r"\prod_i \Big(p + (1-p)\prod_{j \in Y} \eta_{ij}\Big)"
    factors = _factors(network, outputs)
    if network.common_leak:
        formula = r"(1-\text{leak})^{|Y|}" + formula
        factors.insert(0, rf"(1-{latex_number(network.common_leak)})^{{{len(outputs)}}}")
    lines = ["".join(factors[n : n + 3]) for n in range(0, len(factors), 3)] or ["1"]
    numbers = r" \\ &\quad\times ".join(lines)
    value = f"{q(network, outputs):.4g}"
    return (
        rf"\begin{{aligned}} Q_Y &= {formula} \\ &= {numbers} \\ &= \mathbf{{{value}}}"
        r"\end{aligned}"
    )


def _factors(network: Network, outputs: Sequence[int]) -> list[str]:
    off, on = latex_number(network.common_p_off), latex_number(1 - network.common_p_off)
    chosen = network.eta[:, list(outputs)]
    feeding = (chosen != 1).any(axis=1).nonzero()[0]
    factors = []
    for i in feeding[:_MOST_FACTORS]:
        powers = Counter(weight for weight in chosen[i].tolist() if weight != 1)
        product = r" \cdot ".join(_power(weight, times) for weight, times in powers.items())
        lines = r" \\ ".join(map(latex, textwrap.wrap(network.inputs[i], _LINE_LETTERS)))
        factors.append(rf"\underbrace{{({off} + {on} \cdot {product})}}_{{\substack{{{lines}}}}}\,")
    if len(feeding) > _MOST_FACTORS:
        factors.append(rf"\underbrace{{\cdots}}_{{\text{{{len(feeding) - _MOST_FACTORS} more}}}}")
    return factors


def _power(weight: float, times: int) -> str:
    base = latex_number(weight)
    if times == 1:
        return base
    return (f"({base})" if "frac" in base else base) + f"^{{{times}}}"
