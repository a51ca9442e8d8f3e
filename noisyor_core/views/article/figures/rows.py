"""How counts wobble, and what a bias costs in rows."""

import numpy as np

from noisyor_core.analysis.gaps import network_curve
from noisyor_core.analysis.rows import rows_curve
from noisyor_core.analysis.wording import about_rows, bias_in_words
from noisyor_core.model.distribution import q
from noisyor_core.paper.classes import network_class
from noisyor_core.views.article.cast import STAR, TRIANGLE
from noisyor_core.views.article.facts import rows_by_hoeffding
from noisyor_core.views.article.figure import Figure, slider
from noisyor_core.views.article.figures.biases import BIASES, bias_slider
from noisyor_core.views.article.markup import Node
from noisyor_core.views.article.parts import CHOSEN, SECOND, chart, say
from noisyor_core.views.axes import Axis, linear_axis, log_axis
from noisyor_core.views.curves import INK, Look, cursor, moving, panel, series, upright

_TABLES = 40


def wobble() -> Figure:
    rows = slider("rows", "Rows $N$", [100 * 2**n for n in range(9)], 100, "{:,}".format)
    truth = np.array([q(each, range(3)) for each in (TRIANGLE, STAR)])
    # Each table grows by as many rows as it has, so a dot closes in and does not jump about.
    added = np.diff([0, *rows.values])[:, None, None]
    counts = np.random.default_rng(0).binomial(added, truth[:, None], (len(added), 2, _TABLES))
    shares = dict(zip(rows.values, counts.cumsum(axis=0) / added.cumsum(axis=0), strict=True))
    x = linear_axis("share of rows with all three off", truth.mean() - 0.16, truth.mean() + 0.16)
    y = Axis("", 0, 2, [])
    looks = (
        Look("tables from the triangle", CHOSEN, "circle", width=0),
        Look("tables from the star", SECOND, "square", width=0),
    )
    heights = np.linspace(0.1, 0.7, _TABLES) + np.array([[1], [0]])
    dots = (
        [series(looks[n], x, y, zip(each[n], heights[n], strict=True)) for n in (0, 1)]
        for each in shares.values()
    )
    marks = [upright(x, truth.mean(), "halfway"), moving(rows.dial, dots)]

    def sentence(rows: int) -> Node:
        ours, theirs = shares[rows] > truth.mean()
        wrong = int((~ours).sum() + theirs.sum())
        return say(f"**{wrong} of {2 * _TABLES}** tables fall on the wrong side of the line.")

    return Figure([rows], lambda: chart("Counts wobble", panel(x, y, marks), height=230), sentence)


def price() -> Figure:
    bias, bad = bias_slider([n / 200 for n in range(4, 199)])
    values = bias.values
    gaps = network_curve(TRIANGLE, network_class(like=TRIANGLE))(values).tolist()
    promised = [rows_by_hoeffding(TRIANGLE, gap) or np.inf for gap in gaps]
    needed = rows_curve(TRIANGLE)(values).tolist()
    y = log_axis("rows", 100, 1e11)
    curves = [
        (Look("guaranteed by the gap", INK, dash="5 4"), promised),
        (Look("predicted for likelihood", CHOSEN, width=2.5), needed),
    ]
    marks = [
        upright(BIASES, bad, bias_in_words(bad)),
        *(series(look, BIASES, y, zip(values, rows, strict=True)) for look, rows in curves),
        cursor(bias.dial, BIASES, y, curves),
    ]

    def sentence(p: float) -> Node:
        if p == bad:
            return say("Here **no number of rows** is enough.")
        likely, sure = (about_rows(each[values.index(p)]) for each in (needed, promised))
        return say(f"Likelihood needs **{likely}**. The guarantee asks for {sure}.")

    picture = chart("Rows against bias", panel(BIASES, y, marks), height=300)
    return Figure([bias], lambda: picture, sentence)
