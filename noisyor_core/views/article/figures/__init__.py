"""Every figure, under the name that the text and its own address use."""

from collections.abc import Callable
from functools import cache
from typing import Any

from noisyor_core.views.article.figure import Figure
from noisyor_core.views.article.figures import (
    biases,
    blocks,
    clues,
    learner,
    model,
    polynomials,
    roots,
    rows,
    since,
)
from noisyor_core.views.view import View

FIGURES: dict[str, Callable[[], Figure | View]] = {
    "hidden": model.hidden,
    "or": model.plain_or,
    "noise": model.noise,
    "draws": model.draws,
    "evidence": model.evidence,
    "baskets": clues.baskets,
    "shared-parent": clues.shared_parent,
    "triangle-and-star": clues.triangle_and_star,
    "blocks": blocks.splitting,
    "lemma-3-1": blocks.lemma_3_1,
    "one-output": learner.one_output,
    "theorem-3-2": learner.theorem_3_2,
    "factors": polynomials.factors,
    "lemma-4-1": polynomials.lemma_4_1,
    "twins": polynomials.twins,
    "crossing": biases.crossing,
    "good-biases": biases.good_biases,
    "theorem-4-2": roots.theorem_4_2,
    "wobble": rows.wobble,
    "price": rows.price,
    "unequal": since.unequal,
    "search": since.search,
}


@cache
def figure_data(name: str) -> Any:
    """What article.js shows it from."""
    made = FIGURES[name]()
    if isinstance(made, View):
        return {"viewer": made.viewer.name, "data": made.data}
    return made.data()


def steps_of(name: str) -> int:
    """How many steps it has for a proof to follow."""
    dials = (each for each in figure_data(name) if isinstance(each, dict))
    return next((each["count"] for each in dials if each.get("kind") == "steps"), 0)
