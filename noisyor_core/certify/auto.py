"""The free model, and the choice between it and the paper's."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from noisyor_core.certify.estimation.fitting import edge_cost
from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.certify.estimation.settings import NOTHING_GIVEN, Given, has_copies
from noisyor_core.certify.estimation.starts import may_be_in_the_class
from noisyor_core.certify.estimation.trials import Trials
from noisyor_core.certify.findings import Findings
from noisyor_core.certify.paper_model import learn_paper_model, whole_rows
from noisyor_core.certify.runs import Progress
from noisyor_core.certify.stand_ins import identical_inputs, without_stand_ins
from noisyor_core.certify.verdict import Verdict
from noisyor_core.errors import InputError
from noisyor_core.free.discovery import find_causes
from noisyor_core.free.fitting import as_it_is
from noisyor_core.free.numbers import Numbers
from noisyor_core.free.results import Cause, Interval
from noisyor_core.free.rows import Rows
from noisyor_core.free.search import Search, finish
from noisyor_core.model.network import Floats
from noisyor_core.model.table import Table
from noisyor_core.paper.tally import Tally

_FEWEST_ROWS = 20  # with fewer, "undecided" is the whole answer
_SMALL_OUTPUTS = 8  # up to here the whole free search is cheap
_CHECKED_CELLS, _FEWEST_CHECKED_ROWS = 100_000, 1_000


def learn_free_model(
    table: Table, causes: int | None = None, progress: Progress | None = None
) -> Findings:
    found = find_causes(table, causes, progress=progress, trace=True)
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
    if paper and _stands_at_a_glance(paper, table):
        return paper
    free = learn_free_model(table, progress=_part(progress, 0.2, 1))
    if paper and free.free and free.causes:
        total = free.free.log_likelihood * len(table.draws)
        if _fits_as_well(paper, Rows.of(table.draws, table.unknown), free.network.eta, total):
            return _hedged(paper, free)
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
    trials = Trials(Moments(Tally(whole.draws)), given, whole.outputs, progress, has_fallback=True)
    try:
        if not may_be_in_the_class(trials.moments, given, trials.guesses):
            return None
        paper = learn_paper_model(whole, given, trace=trace, progress=progress, trials=trials)
    except InputError:  # too much work for the paper's learner
        return None
    if paper.verdict is Verdict.MISFIT or not paper.causes or identical_inputs(paper):
        return None
    if not has_copies(paper.network):
        return paper
    # Most large networks have some output with two parents of its own. Those are one leak.
    rival = paper.network if paper.rival else None
    with_leaks = replace(paper, network=without_stand_ins(paper.network), rival=rival)
    return with_leaks if paper.outputs > _SMALL_OUTPUTS else None


def _stands_at_a_glance(paper: Findings, table: Table) -> bool:
    """Where every margin is reached, a short free search from the paper's graph is check enough."""
    if not paper.run or paper.run.verdict is not Verdict.CERTIFIED:
        return False
    if paper.outputs > _SMALL_OUTPUTS and paper.run.network.n_inputs > len(paper.causes):
        return True  # there is no certificate to check, and few numbers have passed many tests
    shared = Numbers.of(without_stand_ins(paper.network))
    only_pairs = shared.edges.sum(axis=1).max() == 2  # a triangle may be a star with leaks
    for rows in _some_rows_then_all(table):
        found = finish(Search(rows).run(shared, repairs=only_pairs))
        if _graph(found.numbers.eta) == _graph(shared.eta):
            if not found.exact:  # on nested causes, free numbers gain from Bethe's error alone
                return True
            return _fits_as_well(paper, rows, found.numbers.eta, found.log_likelihood)
    return False


def _some_rows_then_all(table: Table) -> Iterator[Rows]:
    """The paper's test of fit has seen every row, so the free model may not need them all."""
    some = max(_FEWEST_CHECKED_ROWS, _CHECKED_CELLS // len(table.outputs))
    if len(table.draws) > 2 * some and len(table.outputs) > _SMALL_OUTPUTS:
        kept = np.random.default_rng(0).choice(len(table.draws), some, replace=False)
        yield Rows.of(table.draws[kept], None if table.unknown is None else table.unknown[kept])
    yield Rows.of(table.draws, table.unknown)


def _graph(eta: Floats) -> list[bytes]:
    """The children of each cause that outputs share."""
    return sorted(row.tobytes() for row in eta != 1 if row.sum() > 1)


def _fits_as_well(paper: Findings, rows: Rows, free_eta: Floats, free_likelihood: float) -> bool:
    """By Schwarz's criterion, with a further charge on both sides for choosing each edge."""
    own = as_it_is(rows, Numbers.of(without_stand_ins(paper.network))).log_likelihood
    spared = len(free_eta) + (free_eta != 1).sum() + paper.outputs - len(paper.estimates)
    for_edges = edge_cost(free_eta != 1) - edge_cost(paper.network.eta != 1)
    return own + spared * math.log(rows.total) / 2 + for_edges >= free_likelihood


def _hedged(paper: Findings, free: Findings) -> Findings:
    """The paper's findings, with no more confidence than the free model shares."""
    if paper.verdict is Verdict.CERTIFIED:
        if _graph(free.network.eta) == _graph(paper.network.eta):
            return paper
        sentence = (
            "With one p and one leak every decision has a safe margin, but the free model finds "
            "another graph. Giving p and η, if you know them, would settle it."
        )
        paper = replace(paper, verdict=Verdict.UNDECIDED, explanation=sentence)
    by_children = {_children(cause): cause for cause in free.causes}
    causes = (_untied(cause, by_children.get(_children(cause))) for cause in paper.causes)
    return replace(paper, causes=tuple(causes))


def _children(cause: Cause) -> frozenset[str]:
    return frozenset(edge.output for edge in cause.edges)


def _untied(cause: Cause, free: Cause | None) -> Cause:
    """Without a certificate, the intervals must not assume that numbers are tied."""
    free = free or Cause(cause.name, "tentative", None, (), "The free model does not find it.")
    weights = {edge.output: edge.eta for edge in free.edges}

    def spanning(tied: Interval | None, own: Interval | None) -> Interval | None:
        if tied is None or own is None:
            return None
        return Interval(tied.value, min(tied.value, own.low), max(tied.value, own.high))

    edges = (replace(e, eta=spanning(e.eta, weights.get(e.output))) for e in cause.edges)
    p_off = spanning(cause.p_off, free.p_off)
    return replace(free, name=cause.name, p_off=p_off, edges=tuple(edges))


def _part(progress: Progress | None, start: float, end: float) -> Progress | None:
    if progress is None:
        return None
    return lambda share, doing: progress(start + share * (end - start), doing)
