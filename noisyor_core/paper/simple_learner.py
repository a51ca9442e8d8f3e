"""The simple learner of Section 3.2: add an output with SEQs on the whole network so far."""

from noisyor_core.model.structure import Structure
from noisyor_core.paper.branches import MAX_OFFSHOOTS, Branch, ask, doubts_in
from noisyor_core.paper.candidates import FRESH, wirings
from noisyor_core.paper.events import OutputAdded, Purpose, Steps
from noisyor_core.paper.queries import Assumptions, Oracle

MAX_OUTPUTS_ON_DRAWS = 16
"""An SEQ on n outputs has 2^n patterns to count: the cost that blocks avoid."""

MAX_OUTPUTS_EXACTLY = 400
"""Each SEQ holds the whole network so far, so the work grows as n³."""


def add_output(
    oracle: Oracle, assumptions: Assumptions, structure: Structure
) -> Steps[list[Branch]]:
    """Try every way to wire the new output into everything learned so far."""
    earlier = range(structure.n_outputs)
    rows = structure.rows_on(earlier)
    candidates = wirings(assumptions.network_class, structure.subnetwork(earlier), len(earlier))
    tried = yield from ask(oracle, Purpose.WIRING, (*earlier, len(earlier)), candidates)

    def wired(index: int) -> Structure:
        shared = [
            edge
            for host, row in enumerate(candidates.host_rows)
            for edge in zip(
                sorted(i for i in rows if rows[i] == row),
                candidates.drawn_from(host, index),
                strict=False,
            )
        ]
        return structure.with_output(shared, candidates.drawn_from(FRESH, index))

    grown = [wired(index) for index in (tried.answer.chosen, *tried.answer.tied)[:MAX_OFFSHOOTS]]
    yield OutputAdded(grown[0], candidates.drawn_from(FRESH, tried.answer.chosen), len(grown) - 1)
    return [Branch(each, doubts_in(tried)) for each in grown]
