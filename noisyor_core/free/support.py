"""Which causes and edges to believe."""

from collections.abc import Iterator, Sequence

import numpy as np

from noisyor_core.free.errors import interval
from noisyor_core.free.fitting import Fit
from noisyor_core.free.moves import likeness
from noisyor_core.free.numbers import Numbers
from noisyor_core.free.prices import Prices
from noisyor_core.free.results import Cause, Edge, Interval
from noisyor_core.model.network import Floats

_DOUBT = 3.0  # an edge is doubtful unless it clears its price by this much: odds of 20 to 1
_STRENGTHS = np.linspace(0.15, 0.9, 16)  # what an edge that matters might have
_MOST_WRONG_EDGES = 0.5
_LEAST_ROWS_ON = 15
_WIDEST = 0.25  # the standard error of the chance of being on, as a share of that chance


def judged(
    found: Fit, numbers: Numbers, errors: Numbers, outputs: Sequence[str]
) -> Iterator[Cause]:
    """Each cause of the fit, as yet unnamed, with the final numbers and their errors."""
    prices = Prices.of(found.posterior.rows)
    margins = found.losses.least - prices.of_edges(1 - numbers.eta, numbers)
    n_children = numbers.edges.sum(axis=1)
    is_fixed = (n_children > 2) & np.isfinite(errors.p_off) & (np.isinf(errors.eta).sum(axis=1) < 2)
    on = 1 - numbers.p_off
    doubts = {
        "It has only two outputs, which fix their link but not the cause behind it.": n_children
        < 3,
        "These rows do not fix its numbers.": ~is_fixed,
        "It is on in too few rows.": on * found.posterior.rows.total < _LEAST_ROWS_ON,
        "The table is nearly as likely without it.": found.worth < _least_worth(prices, n_children),
        "How often it is on is uncertain.": errors.p_off > _WIDEST * np.minimum(on, 1 - on),
        "It is hard to tell from another cause.": likeness(found).max(axis=1, initial=0) > 1.2,
        "Which outputs it feeds is uncertain.": _wrong_edges(found, margins) > _MOST_WRONG_EDGES,
    }
    biases = intervals(numbers.p_off, errors.p_off)
    for i, children in enumerate(map(np.flatnonzero, numbers.edges)):
        children = children[np.argsort(numbers.eta[i, children], kind="stable")]
        weights = intervals(numbers.eta[i, children], errors.eta[i, children])
        edges = tuple(
            Edge(
                outputs[j],
                weight if is_fixed[i] and np.isfinite(errors.eta[i, j]) else None,
                bool(margins[i, j] < _DOUBT),
            )
            for j, weight in zip(children, weights, strict=True)
        )
        reason = next((words for words, holds in doubts.items() if holds[i]), "")
        p_off = biases[i] if is_fixed[i] else None
        yield Cause("", "tentative" if reason else "solid", p_off, edges, reason)


def intervals(values: Floats, errors: Floats) -> list[Interval]:
    return [Interval(*each) for each in np.transpose([values, *interval(values, errors)]).tolist()]


def _least_worth(prices: Prices, n_children: Floats) -> Floats:
    return 2 * prices.a_number * (n_children + 1)


def _wrong_edges(found: Fit, margins: Floats) -> Floats:
    """For each cause, how many edges that matter it can be expected to lack or to have in error."""
    edges = found.numbers.edges
    gains = (np.minimum(found.openings.gain(strength), 30) for strength in _STRENGTHS)
    odds = sum(map(np.exp, gains)) / len(_STRENGTHS)
    odds *= (edges.sum(axis=1, keepdims=True) + 1) / ((~edges).sum(axis=1, keepdims=True) + 1)
    false = (1 - found.numbers.eta > _STRENGTHS[0] / 2) / (1 + np.exp(np.clip(margins, -30, 30)))
    return np.where(edges, false, odds / (1 + odds)).sum(axis=1)
