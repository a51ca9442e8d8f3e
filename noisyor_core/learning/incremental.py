"""The induction that both learners share: rebuild the target one output at a time."""

from collections.abc import Iterator

from noisyor_core.learning import block_learner, simple_learner
from noisyor_core.learning.branches import AddOutput, Branch
from noisyor_core.learning.events import Doubt, Event, Finished, OutputBegun
from noisyor_core.learning.queries import Assumptions, Oracle
from noisyor_core.learning.ties import weigh_ties
from noisyor_core.model.structure import Structure

ALGORITHMS: dict[str, AddOutput] = {
    "block": block_learner.add_output,
    "simple": simple_learner.add_output,
}


def learner(
    oracle: Oracle, assumptions: Assumptions, algorithm: str = "block", aided: bool = False
) -> Iterator[Event]:
    """Every step of learning from this oracle. The last event is `Finished`."""
    add_output = ALGORITHMS[algorithm]
    standing = [Branch(Structure(absent=assumptions.network_class.absent))]
    met: dict[int, Doubt] = {}
    for _ in range(oracle.n_outputs):
        grown = []
        for number, branch in enumerate(standing):
            yield OutputBegun(branch.structure, number, len(standing))
            for structure, doubts in (yield from add_output(oracle, assumptions, branch.structure)):
                grown.append(Branch(structure, branch.doubts + doubts))
                met |= {id(doubt): doubt for doubt in doubts}
        standing = grown if len(grown) == 1 else (yield from weigh_ties(oracle, assumptions, grown))
    doubts = standing[0].doubts
    abandoned = met.keys() - map(id, doubts)
    yield Finished(
        tuple(branch.structure for branch in standing),
        doubts,
        tuple(doubt for key, doubt in met.items() if key in abandoned),
    )
