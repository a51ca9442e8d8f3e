"""The paper's learner on a table: estimate what is not given, and certify only what that allows."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from noisyor_core.certify.columns import odd_columns
from noisyor_core.certify.estimation import words
from noisyor_core.certify.estimation.estimates import Estimation, estimate
from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.certify.estimation.settings import Given
from noisyor_core.certify.estimation.trials import Trials
from noisyor_core.certify.findings import Findings
from noisyor_core.certify.runs import Method, Progress, Result, run_learner
from noisyor_core.certify.stand_ins import wary_of_stand_ins
from noisyor_core.certify.summary import about, explain_verdict
from noisyor_core.certify.unseen import unseen
from noisyor_core.certify.verdict import Verdict
from noisyor_core.free.results import Cause, Edge, Interval
from noisyor_core.model.numbers import counted
from noisyor_core.model.structure import Structure
from noisyor_core.model.table import Table
from noisyor_core.paper.queries import Assumptions
from noisyor_core.paper.tally import Tally


def whole_rows(table: Table) -> Table:
    """An SEQ counts patterns, so a row with an unknown cell cannot be used."""
    if table.unknown is None:
        return table
    is_whole = ~table.unknown.any(axis=1)
    note = (
        f"Left out {counted(int((~is_whole).sum()), 'row')} with an unknown cell, as the "
        "paper's learner needs whole rows. That is fair if cells went missing by chance."
    )
    return replace(table, draws=table.draws[is_whole], notes=(*table.notes, note), unknown=None)


def learn_paper_model(
    table: Table,
    given: Given,
    method_at: Callable[[Assumptions], Method] = lambda assumptions: Method(),
    trace: bool = False,
    progress: Progress | None = None,
    trials: Trials | None = None,
) -> Findings:
    """`trials` are on the whole rows. The method may depend on the estimates, as α does."""
    table = whole_rows(table)
    trials = trials or Trials(Moments(Tally(table.draws)), given, table.outputs, progress)
    moments = trials.moments

    def run_at(assumptions: Assumptions) -> Result:
        method = method_at(assumptions)
        return run_learner(moments.tally, assumptions, table.outputs, method, trace, progress)

    def finish(trial: Result) -> Result:
        is_done = not trace and method_at(trial.assumptions) == trial.method
        return trial if is_done else run_at(trial.assumptions)

    if given.has_fan_in and not any(given.free):
        estimation = Estimation(run_at(given.assumptions(given.known)), {})
    else:
        estimation = estimate(trials, table, finish)
    run = estimation.run
    findings = replace(
        findings_of(estimation, counts_lone=not given.lacks_p_or_eta),
        table=table,
        notes=(*table.notes, *odd_columns(moments, table.outputs)),
        given=given,
    )
    if given.lacks_p_or_eta and moments.always_off.all():
        sentence = "No output is ever on in the rows used, so there is nothing yet to learn from."
        findings = replace(findings, run=replace(run, doubts=()), rival=None, alternatives=())
        return replace(findings, verdict=Verdict.UNDECIDED, explanation=sentence)
    if run.verdict is Verdict.CERTIFIED and any(given.free):
        findings = _challenged(findings)
    if given.lacks_p_or_eta and findings.verdict is not Verdict.MISFIT:
        findings = wary_of_stand_ins(findings, given.network_class.absent)
    return replace(findings, caveats=tuple(_caveats(findings, estimation, given, moments)))


def findings_of(estimation: Estimation, counts_lone: bool = True) -> Findings:
    """A run with its causes. Inputs with one child go last, unless they count as causes."""
    run, estimates, alternatives, _ = estimation
    network = run.network
    children = Structure.of(network.eta, run.assumptions.network_class.absent).children
    is_lone = [len(edges) == 1 and not counts_lone for edges in children]
    order = sorted(range(network.n_inputs), key=is_lone.__getitem__)
    if any(is_lone):
        network = network.replace(eta=network.eta[order], inputs=[network.inputs[i] for i in order])
    in_doubt = {(edge.input, edge.output) for edge in run.doubtful_edges if edge.present}
    is_settled = run.verdict is Verdict.CERTIFIED and not alternatives
    copies = Counter(children)

    def number(name: str, value: float) -> Interval | None:
        found = estimates.get(name, Interval(value, value, value))
        return None if (found.low, found.high) == (0, 1) else found

    def cause(i: int) -> Cause:
        edges = tuple(
            Edge(network.outputs[j], number("eta", eta), (i, j) in in_doubt)
            for j, eta in sorted(children[i], key=lambda edge: edge[1])
        )
        reason = "" if is_settled else "The graph is not settled."
        if copies[children[i]] > 1 and not counts_lone:
            reason = "It and its copies may be one cause that is on more often."
        p_off = number("p_off", run.assumptions.p_off)
        name = run.network.inputs[i]
        return Cause(name, "tentative" if reason else "solid", p_off, edges, reason)

    return Findings(
        network=network,
        verdict=run.verdict,
        explanation=explain_verdict(run),
        assumed=words.assumed(run.assumptions, estimates),
        causes=tuple(cause(i) for i in order if not is_lone[i]),
        table=None,
        estimates=estimates,
        rival=run.rival,
        alternatives=alternatives,
        run=run,
    )


def _challenged(findings: Findings) -> Findings:
    """A run's certificate holds at its own setting. Other settings can take it away."""
    for other in findings.alternatives:
        if other.rows_needed is None:
            sentence = (
                "A different network, with other numbers, gives the same draws. Of the two, the "
                "one with no leak, and then with fewer inputs, is preferred. Giving p, η, the "
                "leak or the fan-in may settle it."
            )
            rival = other.network
            return replace(findings, verdict=Verdict.AMBIGUOUS, explanation=sentence, rival=rival)
    if findings.alternatives:
        sentence = (
            "Another graph, with other numbers, fits about as well; "
            f"{about(findings.rows_needed or 0)} would tell them apart."
        )
        return replace(findings, verdict=Verdict.UNDECIDED, explanation=sentence)
    sentence = "Every decision has a safe margin, and no other numbers found fit as well."
    return replace(findings, explanation=sentence)


def _caveats(
    findings: Findings, estimation: Estimation, given: Given, moments: Moments
) -> Iterator[str]:
    if estimation.leak_ties:
        yield "A leak with another p or η would give the same draws; the paper's leak of 0 is kept."
    if not any(given.free):
        return
    if estimation.run.verdict is Verdict.CERTIFIED and not findings.alternatives:
        if given.lacks_p_or_eta:
            limits = unseen(estimation.run.network, given.network_class.absent, moments)
            yield words.could_be_unseen(*limits)
    elif findings.verdict is Verdict.MISFIT:
        yield "The model does not fit, so the intervals are too narrow to trust."
    else:
        yield "The graph is not settled, so the true numbers may lie outside the intervals."
