"""Which causes and edges to believe."""

from collections.abc import Sequence

import numpy as np

from noisyor_core.free.errors import intervals, standard_errors
from noisyor_core.free.fitting import Fit
from noisyor_core.free.moves import likeness
from noisyor_core.free.numbers import Numbers
from noisyor_core.free.prices import Prices
from noisyor_core.free.results import Cause, Edge, Interval
from noisyor_core.model.network import Floats
from noisyor_core.model.sampling import Bits

_DOUBT = 3.0  # an edge is doubtful unless it clears its price by this much: odds of 20 to 1
_STRENGTHS = np.linspace(0.15, 0.9, 16)  # what an edge that matters might have
_MOST_WRONG_EDGES = 0.5
_LEAST_ROWS_ON = 15
_ALIKE, _GLARING = 1.2, 6.0
_HINT = 1.0  # an absent edge that would gain this much may be there
# Standard errors assume that the graph is right. They are widened for a tentative cause, and where
# causes overlap in a short table, as another can hide among them. Simulation set both numbers.
_TENTATIVE, _FEW_ROWS = 1.15, 220
_WIDEST = 0.25  # the standard error of the chance of being on, as a share of that chance


def judged(
    found: Fit, numbers: Numbers, outputs: Sequence[str]
) -> tuple[list[Cause], list[Interval]]:
    """The causes of the fit, as yet unnamed, and its leaks. `numbers` are the final ones."""
    rows, edges = found.posterior.rows, numbers.edges
    errors = standard_errors(rows, numbers)
    margins = found.losses.least - Prices.of(rows).of_edges(1 - numbers.eta, numbers)
    is_fixed = (edges.sum(axis=1) > 2) & np.isfinite(errors.p_off)
    is_fixed &= np.isinf(errors.eta).sum(axis=1) < edges.sum(axis=1) / 2
    alike = likeness(found).max(axis=1, initial=0)
    reasons = _reasons(found, errors, margins, is_fixed, alike)

    crowding = 1 + _FEW_ROWS * alike**2 / rows.total
    widening = np.maximum(crowding, [_TENTATIVE if reason else 1 for reason in reasons])
    by_edge = np.where(edges, widening[:, None], 1)
    by_output = by_edge.max(axis=0, initial=1) ** 0.5
    widened = Numbers(errors.p_off * widening, errors.eta * by_edge, errors.leak * by_output)
    low, high = intervals(rows, numbers, widened)
    biases, weights, leaks = (np.stack(each, -1) for each in zip(numbers, low, high, strict=True))
    leaks[:, 1] = np.maximum(leaks[:, 1] - _overlooked(found), 0)

    def edge(i: int, j: int) -> Edge:
        is_known = is_fixed[i] and np.isfinite(errors.eta[i, j])
        weight = Interval(*weights[i, j].tolist()) if is_known else None
        return Edge(outputs[j], weight, bool(margins[i, j] < _DOUBT))

    causes = [
        Cause(
            "",
            "tentative" if reason else "solid",
            Interval(*biases[i].tolist()) if is_fixed[i] else None,
            tuple(edge(i, j) for j in np.argsort(numbers.eta[i], kind="stable")[: edges[i].sum()]),
            reason,
        )
        for i, reason in enumerate(reasons)
    ]
    return causes, [Interval(*leak) for leak in leaks.tolist()]


def _reasons(
    found: Fit, errors: Numbers, margins: Floats, is_fixed: Bits, alike: Floats
) -> list[str]:
    """For each cause, the first reason to doubt it, or none."""
    rows, on = found.posterior.rows, 1 - found.numbers.p_off
    children = found.numbers.edges.sum(axis=1)
    least_worth = 2 * Prices.of(rows).a_number * (children + 1)
    may_be_common = on + errors.p_off > 0.5
    doubts = {
        "It has only two outputs, which fix their link but not the cause behind it.": children < 3,
        "These rows do not fix its numbers.": ~is_fixed,
        # On three outputs, a triangle of causes passes for one that is on half the time or more.
        "A cause for each two of its outputs may do as well.": (children == 3) & may_be_common,
        "Its outputs go together more than it explains.": _worst_pair(found) > _GLARING,
        "It is on in too few rows.": on * rows.total < _LEAST_ROWS_ON,
        "The table is nearly as likely without it.": found.worth < least_worth,
        "How often it is on is uncertain.": errors.p_off > _WIDEST * np.minimum(on, 1 - on),
        "It is hard to tell from another cause.": alike > _ALIKE,
        "Which outputs it feeds is uncertain.": _wrong_edges(found, margins) > _MOST_WRONG_EDGES,
    }
    return [next((why for why, holds in doubts.items() if holds[i]), "") for i in range(len(on))]


def _worst_pair(found: Fit) -> Floats:
    """For each cause, the largest residual between two of its strong children."""
    strong = (each >= each.max() / 3 for each in 1 - found.numbers.eta)
    return np.array([found.residual[np.ix_(each, each)].max() for each in strong])


def _overlooked(found: Fit) -> Floats:
    """How much of each leak may belong to an edge that fell short of its price."""
    strength = found.openings.strength
    firing = (1 - found.numbers.p_off[:, None]) * strength
    return (firing * (found.openings.gain(strength) > _HINT)).max(axis=0, initial=0)


def _wrong_edges(found: Fit, margins: Floats) -> Floats:
    """For each cause, how many edges that matter it can be expected to lack or to have in error."""
    edges = found.numbers.edges
    gains = (np.minimum(found.openings.gain(strength), 30) for strength in _STRENGTHS)
    odds = sum(map(np.exp, gains)) / len(_STRENGTHS)
    odds *= (edges.sum(axis=1, keepdims=True) + 1) / ((~edges).sum(axis=1, keepdims=True) + 1)
    false = (1 - found.numbers.eta > _STRENGTHS[0] / 2) / (1 + np.exp(np.clip(margins, -30, 30)))
    return np.where(edges, false, odds / (1 + odds)).sum(axis=1)
