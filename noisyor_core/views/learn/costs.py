"""What the two learners cost on one network, which is large enough to show why blocks matter."""

from functools import cache

from noisyor_core.analysis.experiments.query_costs import Cost, cost_of
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.numbers import counted
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.paper.events import OutputAdded
from noisyor_core.paper.random_networks import random_network
from noisyor_core.views.axes import count_axis, log_axis
from noisyor_core.views.charts import SERIES
from noisyor_core.views.curves import Dial, Look, cursor, curves_view, panel, series
from noisyor_core.views.learn.runs import traced_run
from noisyor_core.views.view import View

FAN_IN, INPUTS, OUTPUTS = 3, 24, 30
NETWORK = random_network(NetworkClass(FAN_IN, (0.25,)), INPUTS, OUTPUTS, seed=0)

_LOOKS = {
    "simple": Look("Simple learner", SERIES[1], dash="6 4"),
    "block": Look("Block learner", SERIES[0]),
}


def costs_so_far(algorithm: str) -> list[Cost]:
    """After each output."""
    trace = traced_run(Scenario(NETWORK, oracle="exact", algorithm=algorithm)).result.trace
    return [cost_of(trace[:n]) for n, event in enumerate(trace) if isinstance(event, OutputAdded)]


@cache
def costs_view() -> View:
    costs = {algorithm: costs_so_far(algorithm) for algorithm in _LOOKS}
    counts, x = range(1, OUTPUTS + 1), count_axis(OUTPUTS, "Outputs added")
    dial = Dial("outputs", "Outputs added", list(counts), [*map(str, counts)], OUTPUTS - 1)
    most = costs["simple"][-1]
    measures = [
        ("SEQs asked so far", "seqs", count_axis(most.seqs)),
        (
            "Frequencies to measure (log scale)",
            "frequencies",
            log_axis("", 1, 2 * most.frequencies),
        ),
    ]
    panels = []
    for title, measure, y in measures:
        curves = [(_LOOKS[a], [getattr(cost, measure) for cost in costs[a]]) for a in costs]
        marks = [series(look, x, y, zip(counts, values, strict=True)) for look, values in curves]
        panels.append(panel(x, y, [*marks, cursor(dial, x, y, curves)], title=title))
    words = [
        f"The simple learner has asked {_in_words(simple)}. "
        f"The block learner has asked {_in_words(block)}."
        for simple, block in zip(*costs.values(), strict=True)
    ]
    alt = "The cost of each learner as outputs are added"
    return curves_view(panels, "costs", alt, 340, [dial], [(dial, words)])


def _in_words(cost: Cost) -> str:
    return (
        f"{cost.seqs:,} SEQs on up to {counted(cost.largest_seq, 'output')}, with "
        f"{cost.frequencies:,.0f} frequenc{'y' if cost.frequencies == 1 else 'ies'} to measure"
    )
