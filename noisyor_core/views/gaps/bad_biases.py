"""Every bad bias against η, for networks with one weight, and the pair that meets at each."""

from functools import lru_cache

from noisyor_core.analysis.bad_biases import Parity, equation
from noisyor_core.analysis.wording import bias_in_words, biases_listed, tie_in_words
from noisyor_core.limits import MAX_FAN_IN
from noisyor_core.model.numbers import written
from noisyor_core.views.axes import linear_axis
from noisyor_core.views.charts import SERIES
from noisyor_core.views.curves import Dial, Json, Look, cursor, curves_view, panel, series
from noisyor_core.views.diagram import stroke
from noisyor_core.views.gaps.frames import Tab, tabs_view
from noisyor_core.views.gaps.pictures import Case, cases
from noisyor_core.views.view import View

_WEIGHTS = tuple(step / 40 for step in range(1, 40))
_LOOKS = {
    3: Look("Fan-in 2 or more", SERIES[0]),
    4: Look("Fan-in 4 or more", SERIES[1], dash="7 4"),
    5: Look("Fan-in 8 or more", SERIES[2], dash="2 4"),
}
"""By the number of outputs of the pair."""
_NOTE = (
    "At a bad bias two different networks give the same draws. These are all there are, for "
    "networks whose edges share one weight η and whose outputs have up to 15 parents (the fan-in). "
    "Click a curve to see the pair."
)


@lru_cache(maxsize=8)
def bad_biases_view(eta: float = 0.25) -> View:
    """A tab for each fan-in that brings new ones, starting at this η. A plain OR has none."""
    weights = sorted({*_WEIGHTS, eta} if 1e-3 <= eta <= 1 - 1e-3 else _WEIGHTS)
    start = min(range(len(weights)), key=lambda n: abs(weights[n] - eta))
    x, y = linear_axis("η = Pr[an edge fails]", 0, 1), linear_axis("Bad bias p", 0, 1)
    dial = Dial("eta", x.title, weights, [written(weight) for weight in weights], start)
    bad = {size: [Parity(size, weight).bad for weight in weights] for size in _LOOKS}
    branches = {size: list(zip(*roots, strict=True)) for size, roots in bad.items()}

    def tab(shown: int) -> Tab:
        marks = [
            series(
                look._replace(width=3.5 if size == shown else 1.5),
                x,
                y,
                (
                    (weights[n], p_off, _details(look, dial, n, p_off))
                    for n, p_off in enumerate(branch)
                ),
            )
            for size, look in _LOOKS.items()
            for branch in branches[size]
        ]
        marks.append(cursor(dial, x, y, [(_LOOKS[shown], each) for each in branches[shown]]))
        alt = "The bad biases against η: one curve from fan-in 2, two more from 4, three from 8"
        chart = curves_view([panel(x, y, marks)], "bad biases", alt, 360, [dial])
        pair = Parity(shown, weights[start])
        frames = (
            ((pair.contest, pair.network_class, None), _meeting(Parity(shown, weight), roots))
            for weight, roots in zip(weights, bad[shown], strict=True)
        )
        return Tab(_LOOKS[shown].label, _NOTE, chart, cases=cases(dial, frames))

    return tabs_view(map(tab, _LOOKS), "Every bad bias against the weight η, for each fan-in")


def parity_frame(pair: Parity, p_off: float) -> tuple[Case, Json]:
    """The pair at one of its bad biases, for a view whose dial is p."""
    heading = f"Two other networks tie at p = {bias_in_words(p_off)}"
    why = tie_in_words(f"all {pair.size} outputs", p_off)
    words = {"heading": heading, "why": why, "asks": {"of": "parity", **pair._asdict()}}
    return (pair.contest, pair.network_class, None), words


def _details(look: Look, dial: Dial, place: int, p_off: float) -> Json:
    tip = f"{look.label}\nη = {dial.texts[place]}, p = {bias_in_words(p_off)}"
    return {"tip": tip, "pick": {"tab": look.label, "dial": dial.name, "place": place, "p": p_off}}


def _meeting(pair: Parity, roots: tuple[float, ...]) -> Json:
    is_in_reach = pair.network_class.fan_in <= MAX_FAN_IN
    return {
        "heading": f"With η = {written(pair.eta)} these meet at p = {biases_listed(roots)}",
        "why": f"They agree on any {pair.size - 1} outputs at every bias, and on all {pair.size} "
        "where",
        "equation": equation(pair.contest.difference(pair.network_class)),
        "edges": stroke(pair.eta),
        "roots": roots,
        "asks": is_in_reach and {"of": "parity", "p_off": roots[-1], **pair._asdict()},
    }
