"""What `noisyor learn` prints: one JSON object, or lines of words."""

from collections.abc import Iterator, Sequence
from typing import Any

from noisyor_core.certify.diagnosis import Diagnosis
from noisyor_core.certify.estimation import words
from noisyor_core.certify.findings import Findings
from noisyor_core.free.results import Cause, Interval
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, some_of
from noisyor_core.model.structure import Structure

_LINES_SHOWN, _PAIRS_LISTED = 10, 50


def as_dict(findings: Findings) -> dict[str, Any]:
    from noisyor_core.formats.network_file import network_to_dict  # pydantic is slow to import

    network, diagnosis = findings.network, findings.diagnosis
    return {
        "network": network_to_dict(network),
        "model": findings.model,
        "rows": findings.rows,
        "outputs": findings.outputs,
        "verdict": findings.verdict,
        "explanation": findings.explanation,
        "assumed": findings.assumed,
        "causes": [_cause_as_dict(cause) for cause in findings.causes],
        "lone_inputs": findings.lone_inputs,
        "estimated": {name: each._asdict() for name, each in findings.estimates.items()},
        "caveats": findings.caveats,
        "notes": findings.notes,
        "queries": findings.queries,
        "largest_query": findings.largest_query,
        "rival": findings.rival and network_to_dict(findings.rival),
        "doubts": findings.doubts_in_words,
        "rows_needed": findings.rows_needed,
        "unexplained": [each.sentence for each in findings.unexplained],
        "diagnosis": diagnosis and _diagnosis_as_dict(diagnosis, network.outputs),
    }


def _cause_as_dict(cause: Cause) -> dict[str, Any]:
    return {
        "name": cause.name,
        "support": cause.support,
        "p_off": cause.p_off and cause.p_off._asdict(),
        "edges": [vars(edge) | {"eta": edge.eta and edge.eta._asdict()} for edge in cause.edges],
    }


def _diagnosis_as_dict(diagnosis: Diagnosis, names: Sequence[str]) -> dict[str, Any]:
    return {
        "cause": diagnosis.cause,
        "evidence": diagnosis.evidence,
        "worst_outputs": [names[j] for j in diagnosis.worst_outputs],
        "worst_pairs": [
            {
                "outputs": pair.outputs,
                "observed": pair.observed,
                "predicted": pair.predicted,
                "standard_errors": pair.z,
            }
            for pair in diagnosis.pairs.unexplained(names, _PAIRS_LISTED)
        ],
    }


def in_words(findings: Findings) -> Iterator[str]:
    yield f"Verdict: {findings.verdict}. {findings.explanation}"
    if findings.table:
        model = "the free model" if findings.free else "the paper's model"
        yield f"Used {findings.table.size}, and {model}."
    yield f"Assumed: {findings.assumed}."
    if findings.run:
        yield (
            f"Asked {counted(findings.queries, 'SEQ')} (subnetwork equivalence queries), "
            f"each on at most {counted(findings.largest_query, 'output')}."
        )
    yield from _section("The table", findings.notes)
    estimates = [
        "{} {} ({})".format(words.LABELS[name], *words.stated(name, each))
        for name, each in findings.estimates.items()
    ]
    yield from _section("Estimated from the table", estimates)
    yield from _paper_networks(findings) if findings.run else _free_causes(findings)
    if diagnosis := findings.diagnosis:
        worst = some_of([findings.network.outputs[j] for j in diagnosis.worst_outputs])
        unexplained = [each.sentence for each in findings.unexplained]
        yield from _section(f"The fit is worst on {worst}", unexplained)
        yield f"\nMost likely reason: {diagnosis.cause}.\n  {diagnosis.evidence}"
    if findings.free or not findings.diagnosis:
        yield from _section("In doubt", findings.doubts_in_words)
    yield from _section("Bear in mind", findings.caveats)


def _section(heading: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield f"\n{heading}:"
    yield from (f"  {line}" for line in lines[:_LINES_SHOWN])
    if more := len(lines[_LINES_SHOWN:]):
        yield f"  … and {more} more, which --json lists."


def _free_causes(findings: Findings) -> Iterator[str]:
    network = findings.network
    place = {name: j for j, name in enumerate(network.outputs)}
    if findings.causes:
        yield "\nCauses (in brackets η, the chance that an edge fails; ? marks a doubtful edge):"
    for cause, eta in zip(findings.causes, network.eta, strict=True):
        ends = (f"{e.output} ({eta[place[e.output]]:.2f}){'?' * e.doubtful}" for e in cause.edges)
        yield f"  {cause.name}: {cause.support}, {_how_often(cause.p_off)}\n    → {', '.join(ends)}"


def _how_often(p_off: Interval | None) -> str:
    if p_off is None:
        return "but draws cannot fix how often it is on"
    value, most, least = (f"{100 * (1 - each):.3g}%" for each in p_off)
    return f"on in {value} of rows (95% interval {least} to {most})"


def _paper_networks(findings: Findings) -> Iterator[str]:
    assert findings.assumptions is not None
    absent = findings.assumptions.network_class.absent
    heading = "The best found has" if findings.diagnosis else "Learned"
    yield from _listing(heading, findings.network, absent, findings.lone_inputs)
    if findings.rival:
        heading = f"Its rival, at {words.setting_of(findings.rival)}, has"
        yield from _listing(heading, findings.rival, absent)


def _listing(
    heading: str, network: Network, absent: float, lone: Sequence[str] = ()
) -> Iterator[str]:
    children = Structure.of(network.eta, absent).children
    weights = sorted({weight for edges in children for _, weight in edges})
    key = f"every η = {weights[0]:.3g}" if len(weights) == 1 else "η in brackets"
    key += "; weak edges are not listed" * (absent != 1)
    shared = network.n_inputs - len(lone)
    yield f"\n{heading} {counted(shared, 'cause')}" + (f" ({key}):" if weights else ".")
    for i, (name, edges) in enumerate(zip(network.inputs, children, strict=True)):
        ends = (network.outputs[j] + f" ({w:.3g})" * (len(weights) > 1) for j, w in edges)
        remark = ": a cause of its own, or a leak" * (i >= shared)
        yield f"  {name} → {', '.join(ends) or 'none'}{remark}"
