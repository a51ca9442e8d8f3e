"""Small networks that each show one idea."""

import reprlib
from typing import NamedTuple

from noisyor_core.errors import InputError
from noisyor_core.model.network import Network


class Example(NamedTuple):
    title: str
    lesson: str
    network: Network
    rows: int = 4_000
    """Enough draws for the learner to show the lesson."""


def _triangle(eta: float, p_off: float) -> Network:
    return Network([[eta, eta, 1], [1, eta, eta], [eta, 1, eta]], p_off)


_DISEASES = Network(
    [
        [0.25, 0.25, 1, 0.25, 1, 1],
        [1, 1, 0.25, 0.25, 1, 1],
        [1, 1, 0.25, 1, 0.25, 1],
        [0.25, 1, 1, 1, 0.25, 0.25],
    ],
    p_off=0.7,
    inputs=["Flu", "Cold", "Hay fever", "Measles"],
    outputs=["Fever", "Aches", "Sneezing", "Cough", "Red eyes", "Rash"],
)

EXAMPLES = {
    "diseases": Example(
        "Diseases and symptoms",
        "A doctor sees only symptoms. How many diseases lie behind them? The numbers are made up.",
        _DISEASES,
    ),
    "chain": Example(
        "Chain",
        "Neighbouring outputs share one parent, so each new output splits one block.",
        Network([[0.5, 1, 1], [0.5, 0.5, 1], [1, 0.5, 0.5], [1, 1, 0.5]], p_off=0.6),
    ),
    "triangle": Example(
        "Triangle",
        "Each pair of outputs has its own parent. On pairs it looks just like the star.",
        _triangle(0.25, p_off=0.5),
    ),
    "star": Example(
        "Star",
        "One parent feeds all three outputs. Only all three at once tell it from the triangle.",
        Network([[0.25, 0.25, 0.25], [0.25, 1, 1], [1, 0.25, 1], [1, 1, 0.25]], p_off=0.5),
    ),
    "bad-bias": Example(
        "Triangle at its bad bias",
        "At p = 1/9 the triangle and the star give exactly the same draws.",
        _triangle(0.25, p_off=1 / 9),
        rows=20_000,
    ),
    "twins": Example(
        "Twins",
        "Swap Y1 and Y2 and the wiring differs, yet the draws do not, at any p. "
        "Our example in the shape of Figure 1, not the paper's picture.",
        Network([[0.25, 0.5], [0.5, 0.75], [0.75, 1], [1, 0.25]], p_off=0.6),
        rows=500_000,
    ),
    "broken-tie": Example(
        "A tie that a third output breaks",
        "It has a twin on Y1 and Y2, and none once Y3 is seen.",
        Network([[1, 0.25, 1], [0.25, 0.5, 0.25], [0.5, 1, 1]], p_off=0.6),
        rows=20_000,
    ),
    "plain-or": Example(
        "Plain OR",
        "With η = 0 an edge never fails: an output is on whenever one of its parents is.",
        Network([[0, 0, 1, 1], [0, 1, 0, 1], [1, 1, 0, 0]], p_off=0.6),
    ),
}


def example(name: str) -> Network:
    """The example network of this name."""
    if not isinstance(name, str) or name not in EXAMPLES:
        choices = ", ".join(EXAMPLES)
        raise InputError(f"There is no example {reprlib.repr(name)}. Choose from {choices}.")
    return EXAMPLES[name].network
