"""The shop again, with dishes that are not equally popular, and a learner that is told nothing."""

from functools import cache

import numpy as np

from noisyor_core.certify.runs import Method, assumptions_for, run_learner
from noisyor_core.free.discovery import find_causes
from noisyor_core.free.results import Discovery
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, percent
from noisyor_core.model.sampling import sample
from noisyor_core.model.table import Table
from noisyor_core.paper.classes import network_class
from noisyor_core.views.article.cast import SHOP, SHOPPERS
from noisyor_core.views.article.figure import Figure, slider
from noisyor_core.views.article.markup import Node, tag
from noisyor_core.views.article.parts import drawing, edges_of, look, say
from noisyor_core.views.palette import NEUTRAL, block_colour
from noisyor_core.views.search import search_view
from noisyor_core.views.view import View

_SPREADS = (0, 0.1, 0.2, 0.25)
_TELLING_SPREAD = 0.2


def unequal() -> Figure:
    def pictures(spread: float) -> Node:
        target = _shop(spread)
        told = assumptions_for(target, network_class(like=target))
        by_paper = run_learner(_draws(spread), told, SHOP.outputs, Method(aided=False)).network
        return tag(
            "div",
            _against_target("The paper's learner", by_paper),
            _against_target("The free learner", _discovery(spread).network),
        )

    def sentence(spread: float) -> Node:
        dishes = zip(SHOP.inputs, _shop(spread).biases, strict=True)
        return say("Shoppers who plan " + ", ".join(f"{d}: {percent(1 - p)}" for d, p in dishes))

    spread = slider("spread", "Spread of biases", _SPREADS, _TELLING_SPREAD, "±{:g}".format)
    return Figure([spread], pictures, sentence)


def search() -> View:
    return search_view(_discovery(_TELLING_SPREAD))


def _shop(spread: float) -> Network:
    return SHOP.replace(p_off=SHOP.biases + spread * np.array([1, 0, -1]))


def _draws(spread: float) -> np.ndarray:
    return sample(_shop(spread), SHOPPERS, seed=1)


@cache
def _discovery(spread: float) -> Discovery:
    return find_causes(Table(_draws(spread), SHOP.outputs), trace=True)


def _against_target(who: str, learned: Network) -> Node:
    """An input that is wired as a dish is has that dish's colour. The others are grey."""
    dishes = (SHOP.eta != 1).tolist()
    rows = sorted((learned.eta != 1).tolist(), key=lambda row: [*dishes, row].index(row))
    colours = [
        block_colour(dishes.index(row)) if row in dishes and row not in rows[:n] else NEUTRAL
        for n, row in enumerate(rows)
    ]
    wiring = Network(np.where(rows, SHOP.weights[0], 1), outputs=SHOP.outputs)
    edges = [look(colour=colours[i]) for i, _ in edges_of(wiring)]
    verdict = tag("b.yes", "the exact wiring") if rows == dishes else tag("b.no", "wrong")
    head = tag("p.head", f"{who} finds {counted(len(rows), 'input')}: ", verdict)
    return tag("div", head, drawing(wiring, [look(colour=each) for each in colours], (), edges))
