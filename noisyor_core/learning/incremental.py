"""The induction that both learners share: rebuild the target one output at a time."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from noisyor_core.learning import block_learner, simple_learner
from noisyor_core.learning.branches import AddOutput, Branch
from noisyor_core.learning.events import Doubt, Event, Finished, OutputBegun, Steps, outputs_in
from noisyor_core.learning.oracles import AuditOracle, LikelihoodOracle, on_draws
from noisyor_core.learning.queries import Assumptions, Oracle
from noisyor_core.learning.rewiring import rewire
from noisyor_core.learning.screening import Screen
from noisyor_core.learning.ties import weigh_ties
from noisyor_core.model.structure import Structure

ALGORITHMS: dict[str, AddOutput] = {
    "block": block_learner.add_output,
    "simple": simple_learner.add_output,
}


def learner(
    oracle: Oracle, assumptions: Assumptions, algorithm: str = "block", aided: bool = False
) -> Iterator[Event]:
    """Every step of learning from this oracle. The last event is `Finished`.

    `aided` adds two steps that the paper does not have, screening and rewiring. Both need draws.
    """
    likelihood = on_draws(oracle) if aided else None
    screen = Screen.of(likelihood) if likelihood else None
    finished = yield from _induction(oracle, assumptions, algorithm, screen)
    if likelihood and finished.doubts:
        suspects = {j for doubt in finished.doubts for j in outputs_in(doubt)}
        rewired = yield from rewire(finished.standing[0], suspects, likelihood)
        if rewired != finished.standing[0]:
            finished = _audit(rewired, likelihood, algorithm) or Finished(
                (rewired,), finished.doubts, ()
            )
    yield finished


def _induction(
    oracle: Oracle, assumptions: Assumptions, algorithm: str, screen: Screen | None
) -> Steps[Finished]:
    add_output = ALGORITHMS[algorithm]
    if algorithm == "block":
        add_output = partial(block_learner.add_output, screen=screen)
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
    return Finished(
        tuple(branch.structure for branch in standing),
        doubts,
        tuple(doubt for key, doubt in met.items() if key in abandoned),
    )


def _audit(structure: Structure, likelihood: LikelihoodOracle, algorithm: str) -> Finished | None:
    """The doubts and ties on the way to this structure; None if the way is lost among them."""

    def steps() -> Iterator[Event]:
        oracle, screen = AuditOracle(structure, likelihood), Screen.of(likelihood, kept=structure)
        yield (yield from _induction(oracle, likelihood.assumptions, algorithm, screen))

    [finished] = deque(steps(), maxlen=1)
    assert isinstance(finished, Finished)
    rivals = [each for each in finished.standing if each.signature() != structure.signature()]
    if len(rivals) == len(finished.standing):
        return None
    return Finished((structure, *rivals), finished.doubts, finished.abandoned)
