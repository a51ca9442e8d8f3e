"""Findings in plain sentences, for the command and the page alike."""

import math
from collections.abc import Iterator

from noisyor_core.certify.estimation.estimates import Estimate
from noisyor_core.certify.estimation.field import LEAD_NEEDED
from noisyor_core.certify.estimation.findings import Alternative, Findings
from noisyor_core.certify.summary import about, explain_doubt, explain_verdict
from noisyor_core.certify.verdict import Verdict
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, some_of

LABELS = {
    "p_off": "p = Pr[input is off]",
    "eta": "η = Pr[edge fails]",
    "leak": "leak",
    "fan_in": "fan-in",
}

_MOST_ALTERNATIVES = 3


def explain(findings: Findings) -> str:
    """Why the verdict is what it is, with what estimation adds to that."""
    verdict, has_estimates = findings.verdict, _has_estimated_numbers(findings)
    if verdict is Verdict.UNDECIDED and findings.draws is not None and not findings.draws.any():
        return "No output is ever on in this table, so there is nothing yet to learn from."
    if verdict is Verdict.UNDECIDED and not findings.doubts and findings.rows_needed:
        return (
            "Another graph, at other settings, fits about as well; "
            f"{about(findings.rows_needed)} would tell them apart."
        )
    if verdict is Verdict.AMBIGUOUS and findings.rival and has_estimates:
        return (
            f"{explain_verdict(findings)} Of the two, the one with no leak, and then with fewer "
            "inputs, is preferred. Giving p, η, the leak or the fan-in may settle it."
        )
    if verdict is Verdict.CERTIFIED and has_estimates:
        return (
            "Every decision has a safe margin, and no other setting found does as well. With "
            "estimated settings, the limit of 1 wrong network in 100 rests on simulation."
        )
    return explain_verdict(findings)


def assumed(findings: Findings) -> str:
    """All that the verdict takes for granted. An estimate is a finding, and is stated apart."""
    if not _has_estimated_numbers(findings):
        return str(findings.assumptions)
    fan_in = findings.assumptions.network_class.fan_in
    if_estimated = {
        "eta": f"fan-in at most {fan_in}, one weight for all edges",
        "p_off": "one p for all inputs",
    }
    parts = (
        if_estimated.get(name) if name in findings.estimates else given
        for name, given in findings.assumptions.clauses().items()
    )
    return f"{', '.join(filter(None, parts))}; of graphs that fit alike, the simpler"


def stated(name: str, estimate: Estimate) -> tuple[str, str]:
    """The value, to as many places as its interval warrants, and how sure it is.

    >>> stated("p_off", Estimate(0.74881, 0.74539, 0.75223))
    ('≈ 0.749', '95% interval 0.745 to 0.752')
    """
    places = min(6, max(2, math.ceil(0.3 - math.log10(max(estimate.high - estimate.low, 1e-6)))))
    value, low, high = (f"{x:.{places}f}".rstrip("0").rstrip(".") for x in estimate)
    if name == "fan_in":
        return f"≈ {value}", "the most parents found" if low == high else f"{low} to {high} may fit"
    if (estimate.low, estimate.high) == (0, 1):
        return f"taken as {value}", "this table does not fix it"
    return f"≈ {value}", f"95% interval {low} to {high}"


def caveats(findings: Findings) -> Iterator[str]:
    """What a reader of the estimates must know."""
    if findings.leak_ties:
        yield "A leak with another p or η would give the same draws; the paper's leak of 0 is kept."
    if not _has_estimated_numbers(findings):
        return
    if findings.verdict is Verdict.MISFIT:
        yield "The model does not fit, so the intervals are too narrow to trust."
    elif findings.verdict is not Verdict.CERTIFIED:
        yield "The graph is not settled, so the true numbers may lie outside the intervals."


def explain_doubts(findings: Findings) -> list[str]:
    """The other graphs that still stand, and then each doubtful decision."""
    decisions = (explain_doubt(doubt, findings.network.outputs) for doubt in findings.doubts)
    return [*explain_alternatives(findings), *decisions]


def explain_alternatives(findings: Findings) -> list[str]:
    return [_explain_alternative(other) for other in findings.alternatives[:_MOST_ALTERNATIVES]]


def setting_of(network: Network) -> str:
    """A network's numbers, to three figures."""
    weights = [f"η = {some_of([f'{eta:.3g}' for eta in network.weights])}"] * bool(network.weights)
    leak = f"leak {network.leak:.3g}" if network.leak else "no leak"
    return ", ".join([f"p = {network.p_off:.3g}", *weights, leak])


def _explain_alternative(other: Alternative) -> str:
    network = other.network
    subject = f"A graph of {counted(network.n_inputs, 'input')} at {setting_of(network)}"
    if other.rows_needed is None:
        return f"{subject} gives the same draws."
    margin = f"margin {other.margin:.1f} of the {LEAD_NEEDED:.1f} needed"
    return f"{subject}: {margin}; {about(other.rows_needed)} would settle it."


def _has_estimated_numbers(findings: Findings) -> bool:
    return bool(findings.estimates.keys() - {"fan_in"})
