"""The free model, and the choice between it and the paper's."""

import math
from dataclasses import replace

import numpy as np

from noisyor_core.certify.estimation.estimates import run_on_core
from noisyor_core.certify.estimation.fitting import edge_cost
from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.certify.estimation.settings import NOTHING_GIVEN, Given, has_copies
from noisyor_core.certify.findings import Findings
from noisyor_core.certify.paper_model import (
    identical_inputs,
    learn_paper_model,
    whole_rows,
    without_stand_ins,
)
from noisyor_core.certify.runs import Progress
from noisyor_core.certify.verdict import Verdict
from noisyor_core.errors import InputError
from noisyor_core.free.discovery import find_causes
from noisyor_core.free.fitting import fit
from noisyor_core.free.numbers import Numbers, Ties
from noisyor_core.free.results import Cause, Discovery, Interval
from noisyor_core.free.rows import Rows
from noisyor_core.model.network import Network
from noisyor_core.model.table import Table
from noisyor_core.paper.tally import Tally

_FEWEST_ROWS = 20  # with fewer, "undecided" is the whole answer
_CORE_OUTPUTS, _WIDE_OUTPUTS = 12, 200
_CHECKED_CELLS, _FEWEST_CHECKED_ROWS = 200_000, 1_000


def learn_free_model(
    table: Table,
    causes: int | None = None,
    progress: Progress | None = None,
    start: Network | None = None,
) -> Findings:
    found = find_causes(table, causes, start=start, progress=progress, trace=True)
    return Findings(
        network=found.network,
        verdict=Verdict(found.verdict),
        explanation=found.sentence,
        assumed="independent causes, each with its own p and weights, and a leak for each output",
        causes=found.causes,
        table=table,
        caveats=found.notes,
        notes=table.notes,
        free=found,
    )


def learn_either_model(
    table: Table, given: Given, trace: bool = False, progress: Progress | None = None
) -> Findings:
    """The paper's network, if it fits as well as the free model's and has no identical inputs."""
    if table.unknown is None and (len(table.draws) < _FEWEST_ROWS or not table.draws.any()):
        return learn_paper_model(table, given, trace=trace, progress=progress)
    paper = _paper_candidate(table, given, trace, _part(progress, 0, 0.2))
    start = None
    if paper and paper.run and paper.run.verdict is Verdict.CERTIFIED:
        start = paper.network
        if paper.outputs > _WIDE_OUTPUTS and paper.lone_inputs and not identical_inputs(paper):
            # There is no certificate to check, and thousands of free numbers cannot win.
            return _with_leaks(paper) if has_copies(paper.network) else paper
    if paper and has_copies(paper.network):
        paper = None
    if paper:
        # Its test of fit has seen every row, so a search from its graph needs only some.
        some = _thinned(table)
        check = find_causes(some, start=paper.network, progress=_part(progress, 0.2, 0.3))
        if _graph(check.network) == _graph(paper.network) and _fits_as_well(paper, check, some):
            return _confirmed(paper, check)
    free = learn_free_model(table, None, _part(progress, 0.3, 1), start)
    if paper and free.free and free.causes and _fits_as_well(paper, free.free, table):
        return _confirmed(paper, free.free)
    if given == NOTHING_GIVEN:
        return free
    unused = "The free model fits better than the paper's, and it uses none of the numbers given."
    return replace(free, caveats=(unused, *free.caveats))


def _paper_candidate(
    table: Table, given: Given, trace: bool, progress: Progress | None
) -> Findings | None:
    whole = whole_rows(table)
    if 2 * len(whole.draws) <= len(table.draws):
        return None
    tally = Tally(whole.draws)
    try:
        if tally.n_outputs > _CORE_OUTPUTS:  # most real tables fail here, at little cost
            core = run_on_core(Moments(tally), whole.draws, given, _CORE_OUTPUTS)
            if core.verdict is Verdict.MISFIT:
                return None
        paper = learn_paper_model(whole, given, trace=trace, progress=progress, tally=tally)
    except InputError:  # too much work for the paper's learner
        return None
    return None if paper.verdict is Verdict.MISFIT else paper


def _with_leaks(paper: Findings) -> Findings:
    """The same causes, with leaks in the place of the inputs that have one child."""
    return replace(paper, network=without_stand_ins(paper.network), rival=paper.network)


def _thinned(table: Table) -> Table:
    """Rows from all over the table, as it may be sorted."""
    most = max(_FEWEST_CHECKED_ROWS, _CHECKED_CELLS // len(table.outputs))
    if len(table.draws) <= most:
        return table
    kept = np.random.default_rng(0).choice(len(table.draws), most, replace=False)
    unknown = None if table.unknown is None else table.unknown[kept]
    return replace(table, draws=table.draws[kept], unknown=unknown)


def _graph(network: Network) -> list[bytes]:
    """The children of each cause that outputs share."""
    edges = network.eta != 1
    return sorted(row.tobytes() for row in edges[edges.sum(axis=1) > 1])


def _fits_as_well(paper: Findings, free: Discovery, table: Table) -> bool:
    """By Schwarz's criterion, with a further charge on both sides for choosing each edge."""
    numbers = Numbers.of(without_stand_ins(paper.network))
    held = Ties.of(numbers, "fixed", "fixed", "fixed")
    own = fit(Rows.of(table.draws, table.unknown), numbers, held).log_likelihood
    tied_edges, free_edges = paper.network.eta != 1, free.network.eta != 1
    spared = len(free_edges) + free_edges.sum() + paper.outputs - len(paper.estimates)
    for_edges = edge_cost(free_edges) - edge_cost(tied_edges)
    return own + spared * math.log(free.rows) / 2 + for_edges >= free.log_likelihood * free.rows


def _confirmed(paper: Findings, free: Discovery) -> Findings:
    """The paper's findings, with no more confidence than the free model shares."""
    if paper.verdict is Verdict.CERTIFIED:
        if _graph(free.network) == _graph(paper.network):
            return paper
        sentence = (
            "With one p and one leak every decision has a safe margin, but the free model finds "
            "another graph. Giving p and η, if you know them, would settle it."
        )
        paper = replace(paper, verdict=Verdict.UNDECIDED, explanation=sentence)
    twins = {frozenset(edge.output for edge in cause.edges): cause for cause in free.causes}
    return replace(paper, causes=tuple(_hedged(cause, twins) for cause in paper.causes))


def _hedged(cause: Cause, twins: dict[frozenset[str], Cause]) -> Cause:
    """Without a certificate, the intervals must not assume that numbers are tied."""
    twin = twins.get(frozenset(edge.output for edge in cause.edges))
    weights = {edge.output: edge.eta for edge in twin.edges} if twin else {}

    def untied(tied: Interval | None, free: Interval | None) -> Interval | None:
        if tied is None or free is None:
            return None
        return Interval(tied.value, min(tied.value, free.low), max(tied.value, free.high))

    reason = twin.reason if twin else "The free model does not find it."
    return Cause(
        cause.name,
        twin.support if twin else "tentative",
        untied(cause.p_off, twin.p_off if twin else None),
        tuple(
            replace(each, eta=untied(each.eta, weights.get(each.output))) for each in cause.edges
        ),
        reason,
    )


def _part(progress: Progress | None, start: float, end: float) -> Progress | None:
    if progress is None:
        return None
    return lambda share, doing: progress(start + share * (end - start), doing)
