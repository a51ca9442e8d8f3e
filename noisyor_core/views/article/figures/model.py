"""The model, one part at a time, and reasoning back from effects to causes."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from noisyor_core.model.inference import posterior
from noisyor_core.model.numbers import percent
from noisyor_core.model.sampling import Story, sample_story
from noisyor_core.views.article.cast import DISEASES
from noisyor_core.views.article.figure import Figure, choice, slider, steps, switches
from noisyor_core.views.article.markup import Node, tag
from noisyor_core.views.article.parts import (
    drawing,
    edges_of,
    listed,
    look,
    rows_table,
    say,
)
from noisyor_core.views.curves import INK, Json

_PATIENTS = 8
_SEED = 3
_IS_EDGE = DISEASES.eta != 1


def hidden() -> Figure:
    story = sample_story(DISEASES, 60, _SEED)
    ill = np.flatnonzero(story.outputs.any(axis=1))[1:25]

    def picture(step: int, lifted: bool) -> Node:
        cover = tag("div.cover" + ".lifted" * lifted, "What lies behind them?", aria_hidden="true")
        return tag("div.covered", _one_draw(story, ill[step], crosses=False), cover)

    cover = choice("lifted", "", {"What the doctor sees": False, "What happened": True})
    return Figure([cover, steps(len(ill), "film")], picture, lifted=True)


def plain_or() -> Figure:
    def picture(ill: Sequence[bool]) -> Json:
        outputs = [look("on" * bool(on)) for on in _IS_EDGE[list(ill)].any(axis=0)]
        return _switchboard(ill, outputs)

    def sentence(ill: Sequence[bool]) -> Node:
        if not any(ill):
            return say("No disease, and no symptom.")
        signs = compress(DISEASES.outputs, _IS_EDGE[list(ill)].any(axis=0))
        return say(f"With {listed(compress(DISEASES.inputs, ill))}: {listed(signs)}.")

    return Figure([switches("ill", [True, False, False, False])], picture, sentence)


def noise() -> Figure:
    def picture(ill: Sequence[bool], eta: float) -> Json:
        on = 1 - eta ** _IS_EDGE[list(ill)].sum(axis=0)
        return _switchboard(ill, [_chance(each) for each in on.tolist()])

    def sentence(ill: Sequence[bool], eta: float) -> Node:
        parents = int(_IS_EDGE[list(ill), 0].sum())
        reason = (
            "No parent of Fever is on, so it stays off.",
            rf"One parent of Fever is on. It stays off if that edge fails: $\eta = {eta:g}$.",
            "Both parents of Fever are on. It stays off only if both edges fail: "
            rf"$\eta \times \eta = {eta**2:.4g}$.",
        )[parents]
        return say(f"{reason} So it is on with chance **{percent(1 - eta**parents)}**.")

    weight = slider("eta", r"Weight $\eta$", [n / 20 for n in range(20)], DISEASES.weights[0])
    return Figure([switches("ill", [True, False, False, True]), weight], picture, sentence)


def draws() -> Figure:
    biases = [n / 10 for n in range(1, 10)]
    stories = {p: sample_story(DISEASES.replace(p_off=p), _PATIENTS, _SEED) for p in biases}

    def table(p: float, step: int) -> Node:
        rows = stories[p].outputs & (np.arange(_PATIENTS) <= step)[:, None]
        return rows_table(DISEASES.outputs, [[INK if on else None for on in r] for r in rows], step)

    bias = slider("p", "Bias $p$", biases, DISEASES.common_p_off)
    controls = [steps(_PATIENTS, "loop", "Next patient"), bias]
    return Figure(controls, lambda p, step: _one_draw(stories[p], step), table, step=_PATIENTS - 1)


def evidence() -> Figure:
    marks = switches("seen", [None] * DISEASES.n_outputs, (None, True, False))
    cases = np.array(marks.values, dtype=float)
    found = posterior(DISEASES, cases == 1, np.isnan(cases)).inputs
    chances = dict(zip(marks.values, found.tolist(), strict=True))
    looks = {
        None: look(mark="?", says="not checked"),
        True: look("on", mark="✓", says="present"),
        False: look(mark="✕", says="absent"),
    }

    def picture(seen: tuple[bool | None, ...]) -> Json:
        inputs, outputs = map(_chance, chances[seen]), map(looks.__getitem__, seen)
        return drawing(DISEASES, inputs, outputs, press={"outputs": "seen"})

    def read_aloud(seen: tuple[bool | None, ...]) -> Node:
        each = zip(DISEASES.inputs, chances[seen], strict=True)
        return tag("p.says.unseen", ", ".join(f"{name} {percent(p)}" for name, p in each))

    return Figure([marks], picture, read_aloud, seen=(True, None, None, None, None, True))


def _chance(share: float) -> Json:
    return look("chance", mark=percent(share), share=round(share, 2))


def _switchboard(ill: Sequence[bool], outputs: Sequence[Json]) -> Json:
    inputs = [look("off" * (not on), says="on" if on else "off") for on in ill]
    edges = [look("off" * (not ill[i])) for i, _ in edges_of(DISEASES)]
    return drawing(DISEASES, inputs, outputs, edges, press={"inputs": "ill"})


def _one_draw(story: Story, row: int, crosses: bool = True) -> Json:
    ill, passes = story.inputs[row].tolist(), story.edges[row].tolist()
    failed = look("failed", mark="✕") if crosses else look("off")
    edges = [
        (look() if passed else failed) if ill[i] else look("off")
        for (i, _), passed in zip(edges_of(DISEASES), passes, strict=True)
    ]
    outputs = [look("on" * on) for on in story.outputs[row].tolist()]
    return drawing(DISEASES, [look("off" * (not on)) for on in ill], outputs, edges)
