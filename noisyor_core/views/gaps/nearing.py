"""The rows against the distance to a bad bias, on log axes."""

from functools import lru_cache

import numpy as np

from noisyor_core.analysis.rows import RowsCurve
from noisyor_core.analysis.wording import (
    about_rows,
    bias_in_words,
    size_in_words,
)
from noisyor_core.views.axes import log_axis
from noisyor_core.views.charts import GUIDE, SERIES
from noisyor_core.views.curves import Dial, Look, cursor, curves_view, panel, series
from noisyor_core.views.gaps import frames
from noisyor_core.views.gaps.frames import Tab


@lru_cache(maxsize=8)
def distance_tab(curve: RowsCurve, bad: float, whose: str) -> Tab:
    room = min(abs(bad - other) for other in {0, 1, *curve.bad} - {bad})
    x = log_axis(f"Distance from p = {bias_in_words(bad)}", room / 1000, 0.9 * room, size_in_words)
    distances = np.array(frames.round_stops(x, x.high)[:-1])
    above, below = curve(bad + distances), curve(bad - distances)
    least = min(above.min(), below.min(), 1e11)
    y = log_axis("Rows", least / 3, least * 3e6)
    away = Dial("away", "Distance", distances.tolist(), list(map(size_in_words, distances)))
    away = away._replace(start=2 * len(distances) // 3)
    guide = np.minimum(above, least * 1e6) * distances**2
    looks = Look("p above it", SERIES[0], width=2.5), Look("p below it", SERIES[3], dash="7 4")
    marks = [
        series(
            Look("1/distance²", GUIDE, dash="2 4"),
            x,
            y,
            [(end, np.median(guide) / 8 / end**2) for end in (x.low, x.high)],
        ),
        *(
            series(look, x, y, zip(distances, rows, strict=True))
            for look, rows in zip(looks, (above, below), strict=True)
        ),
        cursor(away, x, y, zip(looks, (above, below), strict=True)),
    ]
    pairs = zip(away.texts, above.tolist(), strict=True)
    words = [f"At {text} above the bad bias it needs {about_rows(rows)}." for text, rows in pairs]
    alt = "The rows needed against the distance from a bad bias, on log axes"
    note = (
        f"p = {bias_in_words(bad)} is a bad bias of {whose}: a rival gives the same draws there. "
        "Ten times nearer to it costs about a hundred times the rows."
    )
    chart = curves_view(
        [panel(x, y, marks)], "rows near a bad bias", alt, 340, [away], [(away, words)]
    )
    return Tab("Near a bad bias", note, chart)
