"""The free learner's search, step by step: a residual, a cause born, a fit, an edge pruned."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.free.numbers import Indices, Numbers
from noisyor_core.free.pairs import residual
from noisyor_core.free.results import Discovery
from noisyor_core.model.network import Floats
from noisyor_core.model.numbers import counted, percent
from noisyor_core.views.palette import NEUTRAL, block_colour
from noisyor_core.views.search.narration import Narrator
from noisyor_core.views.search.steps import Step, search_steps
from noisyor_core.views.view import View, Viewer

VIEWER = Viewer("search", "search/search.css", "search/pictures.js", "search/search.js")

_MOST_OUTPUTS, _MOST_CAUSES, _CHILDREN_SHOWN = 20, 8, 4
_CHANCE = 3.0  # a pair within this many standard errors is left blank


def search_view(discovery: Discovery, names: Sequence[str] | None = None) -> View:
    """`names` are the user's own for the causes. The search must have been traced."""
    if discovery.pairs is None:
        raise InputError("The steps of this search were not kept. Learn again with trace=True.")
    network, steps = discovery.network, search_steps(discovery.events)
    names, shown = list(names or network.inputs), _shown_outputs(Numbers.of(network))
    pairs = discovery.pairs[:, :, shown][..., shown]
    q = steps[-1].numbers.q[shown]
    residuals = [residual(pairs, _matched(step.numbers.of_outputs(shown), q)) for step in steps]
    top = max(2 * _CHANCE, np.abs(residuals[0]).max())
    narrator = Narrator(discovery, names, [network.outputs[j] for j in shown])
    frames = []
    for before, step, z in zip([steps[0], *steps[:-1]], steps, residuals, strict=True):
        title, text = narrator.words(before, step, z)
        causes = _causes(before, step, shown, narrator)
        frames.append({"title": title, "text": text, "pairs": _pairs(z, top), "causes": causes})
    part = f"Showing {len(shown)} of {counted(network.n_outputs, 'output')}, and their main causes."
    data = {
        "outputs": narrator.shown,
        "frames": frames,
        "part": part if len(shown) < network.n_outputs else "",
    }
    return View(VIEWER, data, "The search for hidden causes")


def _shown_outputs(numbers: Numbers) -> Indices:
    """Children of one cause stand together, so that it shows as one patch of pairs."""
    eta = numbers.eta
    strongest = np.argsort(eta, axis=1, kind="stable")[:, :_CHILDREN_SHOWN]
    first = [j for i, row in enumerate(strongest.tolist()) for j in row if eta[i, j] < 1]
    chosen = np.array(list(dict.fromkeys([*first, *range(eta.shape[1])]))[:_MOST_OUTPUTS])
    main_parent = np.vstack([numbers.silences, np.full(eta.shape[1], 1 - 1e-9)]).argmin(axis=0)
    return chosen[np.argsort(main_parent[chosen], kind="stable")]


def _matched(numbers: Numbers, q: Floats) -> Numbers:
    """Until it is fitted, a new cause fires its outputs too often, and so marks all their pairs.

    Leaks, even below 0, take that out of the picture.
    """
    return numbers._replace(leak=1 - q / numbers.silences.prod(axis=0))


def _pairs(z: Floats, top: float) -> list[list[float]]:
    """Row, column, standard errors and shade, for each pair below the diagonal that stands out."""
    shades = 0.2 + 0.8 * np.minimum((np.abs(z) - _CHANCE) / (top - _CHANCE), 1)
    stand_out = np.argwhere(np.tril(np.abs(z) > _CHANCE)).tolist()
    return [[i, j, round(z[i, j]), round(shades[i, j], 2)] for i, j in stand_out]


def _causes(before: Step, step: Step, shown: Indices, narrator: Narrator) -> list[dict[str, Any]]:
    """What this step took away is still drawn, marked as gone."""
    old, new = before.strengths(), step.strengths()
    none, p_off = np.zeros(len(step.numbers.leak)), before.biases() | step.biases()
    weights = {cause: strengths[shown] for cause, strengths in (old | new).items()}
    seen = [cause for cause, strengths in weights.items() if np.count_nonzero(strengths) > 1]
    seen = sorted(seen, key=lambda cause: (p_off[cause] - 1) * weights[cause].sum())
    causes = []
    for cause in sorted(seen[:_MOST_CAUSES], key=lambda cause: (np.argmax(weights[cause]), cause)):
        was, now = old.get(cause, none)[shown], new.get(cause, none)[shown]
        edges = [
            [j, round(now[j] or was[j], 3), _change(was[j] > 0, now[j] > 0)]
            for j in np.flatnonzero(was + now).tolist()
        ]
        causes.append(
            {
                "name": narrator.name(cause),
                "colour": block_colour(cause) if cause < len(narrator.names) else NEUTRAL,
                "on": f"{percent(1 - p_off[cause])} of rows",
                "change": _change(cause in old, cause in new),
                "edges": edges,
            }
        )
    return causes


def _change(was: bool, now: bool) -> str:
    return "kept" if was == now else "new" if now else "gone"
