"""The puzzle, and what counting rows gives away."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from noisyor_core.model.distribution import q
from noisyor_core.model.numbers import counted
from noisyor_core.model.sampling import sample_story
from noisyor_core.views.article.cast import DISEASES, SHOP, STAR, TRIANGLE, sharing
from noisyor_core.views.article.figure import Figure, choice, slider, switches
from noisyor_core.views.article.markup import Node, tag
from noisyor_core.views.article.parts import (
    CHOSEN,
    SECOND,
    bars,
    beside,
    drawing,
    edges_of,
    listed,
    look,
    picking,
    rows_table,
    say,
    tinted,
)
from noisyor_core.views.curves import INK, Json
from noisyor_core.views.palette import NEUTRAL, block_colour

_BASKETS = 24


def baskets() -> Figure:
    story = sample_story(SHOP, 3 * _BASKETS, seed=4)
    rows = np.flatnonzero(story.outputs.any(axis=1))[:_BASKETS].tolist()
    blame = np.full(story.outputs.shape, -1)
    for (i, j), passes in zip(edges_of(SHOP), story.edges.T, strict=True):
        blame[story.inputs[:, i] & passes, j] = i

    def picture(guess: int | None, is_sorted: bool) -> Node:
        order = sorted(rows, key=lambda n: story.outputs[n].tolist()) if is_sorted else rows
        cells = [
            [None if i < 0 else block_colour(i) if guess else INK for i in blame[n].tolist()]
            for n in order
        ]
        return rows_table(SHOP.outputs, cells)

    def answer(guess: int | None) -> Node:
        if guess is None:
            return tag("div.says.product", "How many dishes do these shoppers cook?")
        verdict = "Yes," if guess == SHOP.n_inputs else f"Not {guess}, but"
        dishes = (
            tinted(i, dish, ", ".join(compress(SHOP.outputs, SHOP.eta[i] != 1)))
            for i, dish in enumerate(SHOP.inputs)
        )
        return tag("div.says.product", tag("b", f"{verdict} {SHOP.n_inputs}:"), *dishes)

    order = choice("is_sorted", "", {"As they came": False, "Sorted": True})
    guesses = choice("guess", "Your guess", {"": None} | {str(n): n for n in range(1, 7)})
    return Figure([order, guesses], picture, answer, guess=SHOP.n_inputs, is_sorted=True)


def shared_parent() -> Figure:
    known = {name: block_colour(i) for i, name in enumerate(DISEASES.inputs)}

    def picture(shared: int) -> Json:
        network = sharing(shared)
        looks = [look(colour=known.get(name, NEUTRAL)) for name in network.inputs]
        return drawing(network, looks, (), [looks[i] for i, _ in edges_of(network)], width=320)

    def chances(shared: int) -> Node:
        fever, cough, both = (q(sharing(shared), each) for each in ([0], [1], [0, 1]))
        return bars(
            ("Fever is off", fever, NEUTRAL),
            ("Cough is off", cough, NEUTRAL),
            ("The two multiplied", fever * cough, NEUTRAL),
            ("**Both are off**", both, CHOSEN),
        )

    def sentence(shared: int) -> Node:
        network = sharing(shared)
        excess = q(network, [0, 1]) - q(network, [0]) * q(network, [1])
        if not shared:
            return say("With no shared parent, the last two bars are equal.")
        return say(f"With {counted(shared, 'shared parent')}, the last bar leads by {excess:.3f}.")

    return Figure(
        [slider("shared", "Shared parents", range(3), 1)],
        picture,
        chances,
        sentence,
    )


def triangle_and_star() -> Figure:
    def pictures(chosen: Sequence[bool]) -> Node:
        left, right = (picking(each, chosen, "chosen", width=230) for each in (TRIANGLE, STAR))
        return beside(("The triangle", left), ("The star", right))

    def values(chosen: Sequence[bool]) -> list[float]:
        return [q(each, compress(range(3), chosen)) for each in (TRIANGLE, STAR)]

    def chances(chosen: Sequence[bool]) -> Node:
        ours, theirs = values(chosen)
        return bars(("Triangle's $Q_Y$", ours, CHOSEN), ("Star's $Q_Y$", theirs, SECOND))

    def sentence(chosen: Sequence[bool]) -> Node:
        if not any(chosen):
            return say("Click an output to put it in $Y$.")
        ours, theirs = values(chosen)
        names = listed(compress(TRIANGLE.outputs, chosen))
        if np.isclose(ours, theirs):
            return say(f"On {names} the two networks agree exactly.")
        return say(f"On {names} together they **differ by {ours - theirs:.3f}**.")

    chosen = switches("chosen", [True, False, False])
    return Figure([chosen], pictures, chances, sentence, chosen=(True, True, True))
