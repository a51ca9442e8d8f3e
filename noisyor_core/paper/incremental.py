"""The induction that both learners share: rebuild the target one output at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from noisyor_core.certify.rewiring import rewire
from noisyor_core.certify.screening import ExactScreen, Screen
from noisyor_core.certify.ties import indistinguishable, weigh_ties
from noisyor_core.certify.verdict import Verdict, judge
from noisyor_core.model.structure import Structure
from noisyor_core.paper import block_learner, simple_learner
from noisyor_core.paper.branches import HOPELESS_DOUBTS, AddOutput, Branch
from noisyor_core.paper.events import (
    Doubt,
    Event,
    Finished,
    OutputBegun,
    Steps,
    TiesWeighed,
    outputs_in,
)
from noisyor_core.paper.oracles import AuditOracle, ExactOracle, LikelihoodOracle, on_draws
from noisyor_core.paper.queries import Assumptions, Oracle

ALGORITHMS: dict[str, AddOutput] = {
    "block": block_learner.add_output,
    "simple": simple_learner.add_output,
}

STAGES = ("Adding", "Rewiring", "Checking")

OnOutput = Callable[[str, int], None]
"""Told the stage and the output that it has reached."""


def learner(
    oracle: Oracle,
    assumptions: Assumptions,
    algorithm: str = "block",
    aided: bool = False,
    on_output: OnOutput = lambda stage, output: None,
) -> Iterator[Event]:
    """Every step of learning from this oracle. The last event is `Finished`.

    `aided` adds two steps that the paper does not have, screening and, on draws, rewiring.
    """
    likelihood = on_draws(oracle) if aided else None
    screen: Screen | ExactScreen | None = Screen.of(likelihood) if likelihood else None
    if aided and isinstance(oracle, ExactOracle):
        screen = ExactScreen(oracle)
    adding, rewiring, checking = (partial(on_output, stage) for stage in STAGES)
    finished = yield from _induction(oracle, assumptions, algorithm, screen, adding)
    if likelihood and _is_worth_rewiring(finished, likelihood):
        suspects = {j for doubt in finished.doubts for j in outputs_in(doubt)}
        first, in_haste = finished.standing[0], len(finished.doubts) > HOPELESS_DOUBTS
        rewired = yield from rewire(first, suspects, likelihood, rewiring, in_haste)
        if rewired != first:
            finished = _audit(rewired, finished, likelihood, algorithm, checking)
    yield finished


def _is_worth_rewiring(finished: Finished, likelihood: LikelihoodOracle) -> bool:
    """Doubts call for it, unless there are very many and nothing in the class would fit."""
    if len(finished.doubts) <= HOPELESS_DOUBTS:
        return bool(finished.doubts)
    return judge(finished, (), likelihood).verdict is not Verdict.MISFIT


def _induction(
    oracle: Oracle,
    assumptions: Assumptions,
    algorithm: str,
    screen: Screen | ExactScreen | None,
    on_output: Callable[[int], None],
) -> Steps[Finished]:
    add_output = ALGORITHMS[algorithm]
    standing = [Branch(Structure(absent=assumptions.network_class.absent))]
    met: dict[int, Doubt] = {}
    for output in range(oracle.n_outputs):
        on_output(output)
        if isinstance(screen, Screen) and len(met) > HOPELESS_DOUBTS:
            screen = replace(screen, in_haste=True)
        if algorithm == "block":
            add_output = partial(block_learner.add_output, screen=screen)
        grown = []
        for number, branch in enumerate(standing):
            yield OutputBegun(branch.structure, number, len(standing))
            for structure, doubts in (yield from add_output(oracle, assumptions, branch.structure)):
                grown.append(Branch(structure, branch.doubts + doubts))
                met |= {id(doubt): doubt for doubt in doubts}
        standing = grown if len(grown) == 1 else (yield from weigh_ties(oracle, assumptions, grown))
    (learned, doubts), *others = standing
    twins = [other for other, _ in others if indistinguishable(learned, other, assumptions)]
    if len(twins) < len(others):
        doubts += (TiesWeighed((learned, *twins), len(others) - len(twins)),)
    abandoned = met.keys() - map(id, doubts)
    return Finished((learned, *twins), doubts, tuple(met[key] for key in met if key in abandoned))


def _audit(
    rewired: Structure,
    before: Finished,
    likelihood: LikelihoodOracle,
    algorithm: str,
    on_output: Callable[[int], None],
) -> Finished:
    """Go through the induction again, in silence, for the doubts and ties of this structure."""

    def steps() -> Iterator[Event]:
        oracle, screen = AuditOracle(rewired, likelihood), Screen.of(likelihood, kept=rewired)
        yield (yield from _induction(oracle, likelihood.assumptions, algorithm, screen, on_output))

    [audit] = deque(steps(), maxlen=1)
    assert isinstance(audit, Finished)
    twins = [each for each in audit.standing if each.surplus(rewired)]
    if len(twins) == len(audit.standing):  # it was among the ties forgotten or blocks postponed
        return Finished((rewired,), audit.doubts or before.doubts, (), before)
    return Finished((rewired, *twins), audit.doubts, audit.abandoned, before)
