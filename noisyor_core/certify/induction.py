"""The paper's induction with ties followed and blocks screened, and the rewiring that follows."""

from collections.abc import Callable, Iterator
from functools import partial

from noisyor_core.caps import CAPS
from noisyor_core.certify.branches import Branch, branch_by_blocks, branch_simply
from noisyor_core.certify.rewiring import AuditOracle, rewire
from noisyor_core.certify.screening import PairScreen, Screen
from noisyor_core.certify.ties import indistinguishable, weigh_ties
from noisyor_core.certify.verdict import Verdict, judge
from noisyor_core.model.structure import Structure
from noisyor_core.paper.events import Doubt, Event, Finished, OutputBegun, TiesWeighed, outputs_in
from noisyor_core.paper.oracles import LikelihoodOracle
from noisyor_core.paper.queries import Assumptions, Oracle

STAGES = ("Adding", "Rewiring", "Checking")


def branching_learner(
    oracle: Oracle, assumptions: Assumptions, algorithm: str, screen: Screen | None = None
) -> Iterator[Event]:
    """With no tie, no conflict and no screen, its steps are those of the paper's learner."""
    standing = [Branch(Structure(absent=assumptions.network_class.absent))]
    met: dict[Doubt, None] = {}
    for _ in range(oracle.n_outputs):
        sift = partial(screen.sift, in_haste=len(met) > CAPS.doubts) if screen else None
        add = branch_simply if algorithm == "simple" else partial(branch_by_blocks, sift=sift)
        grown = []
        for number, (known, earlier) in enumerate(standing):
            yield OutputBegun(known, number, len(standing))
            for structure, doubts in (yield from add(oracle, assumptions.network_class, known)):
                grown.append(Branch(structure, earlier + doubts))
                met |= dict.fromkeys(doubts)
        standing = grown if len(grown) == 1 else (yield from weigh_ties(oracle, assumptions, grown))
    (learned, doubts), *others = standing
    twins = [other for other, _ in others if indistinguishable(learned, other, assumptions)]
    if len(twins) < len(others):
        doubts += (TiesWeighed((learned, *twins), len(others) - len(twins)),)
    own = set(doubts)
    yield Finished((learned, *twins), doubts, tuple(each for each in met if each not in own))


def aided_learner(
    oracle: LikelihoodOracle, algorithm: str, on_output: Callable[[str, int], None]
) -> Iterator[Event]:
    """Screen, rewire if doubts remain, and audit the change. `on_output` is told those stages."""
    for event in branching_learner(oracle, oracle.assumptions, algorithm, PairScreen.of(oracle)):
        if not isinstance(event, Finished):
            yield event
    assert isinstance(event, Finished)
    first, in_haste = event.standing[0], len(event.doubts) > CAPS.doubts
    suspects = {j for doubt in event.doubts for j in outputs_in(doubt)}
    if in_haste and judge(event, (), oracle).verdict is Verdict.MISFIT:
        suspects = set()  # nothing in the class would fit
    rewired = yield from rewire(first, suspects, oracle, partial(on_output, "Rewiring"), in_haste)
    if rewired != first:
        event = _audit(rewired, event, oracle, algorithm, partial(on_output, "Checking"))
    yield event


def _audit(
    rewired: Structure,
    before: Finished,
    oracle: LikelihoodOracle,
    algorithm: str,
    on_output: Callable[[int], None],
) -> Finished:
    """Go through the induction again, in silence, for the doubts and ties of this structure."""
    auditor, screen = AuditOracle(rewired, oracle), PairScreen.of(oracle, kept=rewired)
    for audit in branching_learner(auditor, oracle.assumptions, algorithm, screen):
        if isinstance(audit, OutputBegun):
            on_output(audit.structure.n_outputs)
    assert isinstance(audit, Finished)
    twins = [each for each in audit.standing if each.surplus(rewired)]
    if len(twins) == len(audit.standing):  # it was among the ties forgotten or blocks postponed
        return Finished((rewired,), audit.doubts or before.doubts, (), before)
    return Finished((rewired, *twins), audit.doubts, audit.abandoned, before)
