"""Equation 4 as factors, reading the wiring from them (Lemma 4.1), and twins."""

from collections.abc import Sequence
from itertools import combinations, compress

import numpy as np

from noisyor_core.model.distribution import q
from noisyor_core.model.network import Network
from noisyor_core.views.article import cast
from noisyor_core.views.article.cast import DISEASES, NESTED
from noisyor_core.views.article.figure import Figure, slider, steps, switches
from noisyor_core.views.article.markup import Node, formula, tag
from noisyor_core.views.article.parts import (
    beside,
    drawing,
    edges_of,
    grid,
    listed,
    look,
    picking,
    say,
    tinted,
)
from noisyor_core.views.curves import Json

_FIRST_WEIGHT = 0.25


def factors() -> Figure:
    def sentence(chosen: Sequence[bool]) -> Node:
        if not any(chosen):
            return say("Click an output to put it in $Y$.")
        value = q(DISEASES, compress(range(DISEASES.n_outputs), chosen))
        numbers = rf"$p = {DISEASES.common_p_off:g}$ and $\eta = {DISEASES.weights[0]:g}$"
        return say(f"With {numbers} this is **{value:.3f}**.")

    return Figure(
        [switches("chosen", [True, True, False, False, False, False])],
        lambda chosen: picking(DISEASES, chosen, "chosen"),
        lambda chosen: _product(DISEASES, chosen, DISEASES.inputs),
        sentence,
    )


def lemma_4_1() -> Figure:
    is_edge, eta = NESTED.eta != 1, NESTED.weights[0]
    sets = [list(each) for size in (3, 2, 1) for each in combinations(range(3), size)]
    hits = is_edge.sum(axis=1).tolist()
    roots = [
        (h, f"${_factor(h)}$", f"${-(eta**h) / (1 - eta**h):.3f}$", hits.count(h))
        for h in sorted(set(hits))
    ]

    def name(outputs: list[int]) -> str:
        return ", ".join(NESTED.outputs[j] for j in outputs)

    def feeding_all(outputs: list[int]) -> int:
        return int(is_edge[:, outputs].all(axis=1).sum())

    only: dict[str, int] = {}
    sums = []
    for each in sets:
        larger = [only[name(other)] for other in sets if set(other) > set(each)]
        only[name(each)] = feeding_all(each) - sum(larger)
        terms = " − ".join(map(str, [feeding_all(each), *filter(None, larger)]))
        sums.append(f"{terms} = " * any(larger) + f"**{only[name(each)]}**")
    counts = [(name(each), feeding_all(each)) for each in sets]
    exactly = [(*row, total) for row, total in zip(counts, sums, strict=True)]
    tables = [
        _product(NESTED, [True] * 3),
        grid(["$h$", "Factor", "Root"], *(row[:3] for row in roots)),
        grid(["$h$", "Factor", "Root", "Times"], *roots, lit=[len(roots) - 1]),
        grid(["$Y$", "Feed all of $Y$"], *counts),
        grid(
            ["$Y$", "Feed all of $Y$", "Feed $Y$ and no more"],
            *exactly,
            lit=np.flatnonzero(list(only.values())).tolist(),
        ),
    ]

    def picture(step: int) -> Json:
        inputs = [look(mark=str(h) if step < 3 else "") for h in hits]
        return drawing(NESTED, inputs, [look("lit" * (step < 3))] * 3, width=260)

    return Figure(
        [steps(len(tables))], picture, lambda step: tag("div.steady", tables[step]), step=4
    )


def twins() -> Figure:
    def pictures(chosen: Sequence[bool], second: float) -> Node:
        left, right = cast.twins(_FIRST_WEIGHT, second)
        sides = side(left, right, chosen), side(right, left, chosen)
        return beside(*zip(("One network", "Another"), sides, strict=True))

    def side(network: Network, other: Network, chosen: Sequence[bool]) -> Node:
        drawn = picking(network, chosen, "chosen", width=230)
        for edge, (i, j) in zip(drawn["looks"]["edges"], edges_of(network), strict=True):
            edge["mark"] = f"{network.eta[i, j]:g}"
        ours, theirs = (each.eta[:, list(chosen)].prod(axis=1) for each in (network, other))
        listing = (
            tinted(i, rf"$p + (1-p)\,{w:.4g}$", "traded" if w != theirs[i] else "kept")
            for i, w in enumerate(ours.tolist())
            if w < 1
        )
        return tag("div", drawn, tag("div.product.stacked", *listing))

    def sentence(chosen: Sequence[bool], second: float) -> Node:
        if second == _FIRST_WEIGHT:
            return say("With one weight there is nothing to trade: they are the same network.")
        if not any(chosen):
            return say("Click an output to put it in $Y$.")
        names = listed(compress(cast.TRIANGLE.outputs, chosen))
        return say(f"**Different networks**, yet on {names} the same factors.")

    second = slider("second", "Second weight", [n / 20 for n in range(1, 17)], 0.5)
    return Figure([switches("chosen", [True, True]), second], pictures, sentence)


def _factor(hits: int) -> str:
    return r"p + (1-p)\eta" + f"^{hits}" * (hits > 1)


def _product(network: Network, chosen: Sequence[bool], names: Sequence[str] = ()) -> Node:
    hits = (network.eta[:, list(chosen)] != 1).sum(axis=1).tolist()
    shown = [
        tinted(i, f"${_factor(h)}$", names[i] if names else "") for i, h in enumerate(hits) if h
    ]
    times = [part for each in shown for part in ("×", each)][1:]
    return tag("div.product", formula("Q_Y ="), *(times or ["1"]))
