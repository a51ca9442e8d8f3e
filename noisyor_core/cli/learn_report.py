"""What `noisyor learn` prints: one JSON object, or lines of words."""

from collections.abc import Iterator, Sequence
from typing import Any

from noisyor_core.certify.diagnosis.causes import Diagnosis
from noisyor_core.certify.estimation import words
from noisyor_core.certify.estimation.findings import Findings
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, some_of
from noisyor_core.model.structure import Structure

_LINES_SHOWN, _PAIRS_SHOWN, _PAIRS_LISTED = 10, 5, 50


def as_dict(findings: Findings) -> dict[str, Any]:
    from noisyor_core.formats.network_file import network_to_dict  # pydantic is slow to import

    network, diagnosis = findings.network, findings.diagnosis
    return {
        "network": network_to_dict(network),
        "verdict": findings.verdict,
        "explanation": words.explain(findings),
        "assumed": words.assumed(findings),
        "estimated": {name: each._asdict() for name, each in findings.estimates.items()},
        "caveats": list(words.caveats(findings)),
        "notes": findings.notes,
        "queries": findings.queries,
        "largest_query": findings.largest_query,
        "rival": findings.rival and network_to_dict(findings.rival),
        "doubts": words.explain_doubts(findings),
        "rows_needed": findings.rows_needed,
        "diagnosis": diagnosis and _diagnosis_as_dict(diagnosis, network.outputs),
    }


def _diagnosis_as_dict(diagnosis: Diagnosis, names: Sequence[str]) -> dict[str, Any]:
    pairs = diagnosis.pairs
    return {
        "cause": diagnosis.cause,
        "evidence": diagnosis.evidence,
        "worst_outputs": [names[j] for j in diagnosis.worst_outputs],
        "worst_pairs": [
            {
                "outputs": [names[j] for j in dict.fromkeys(pair)],
                "observed": pairs.observed[pair],
                "predicted": pairs.predicted[pair],
                "standard_errors": pairs.excess[pair],
            }
            for pair in pairs.worst_pairs(_PAIRS_LISTED)
        ],
    }


def in_words(findings: Findings) -> Iterator[str]:
    yield f"Verdict: {findings.verdict}. {words.explain(findings)}"
    yield f"Assumed: {words.assumed(findings)}."
    yield (
        f"Asked {counted(findings.queries, 'SEQ')} (subnetwork equivalence queries), "
        f"each on at most {counted(findings.largest_query, 'output')}."
    )
    yield from _section("The table", findings.notes)
    estimates = [
        "{} {} ({})".format(words.LABELS[name], *words.stated(name, each))
        for name, each in findings.estimates.items()
    ]
    yield from _section("Estimated from the table", [*estimates, *words.caveats(findings)])
    if findings.diagnosis:
        yield from _diagnosis_in_words(findings.diagnosis, findings.network.outputs)
    absent = findings.assumptions.network_class.absent
    heading = "The best found has" if findings.diagnosis else "Learned"
    yield from _listing(heading, findings.network, absent)
    if findings.rival:
        heading = f"Its rival, at {words.setting_of(findings.rival)}, has"
        yield from _listing(heading, findings.rival, absent)
    if not findings.diagnosis:
        yield from _section("In doubt", words.explain_doubts(findings))


def _diagnosis_in_words(diagnosis: Diagnosis, names: Sequence[str]) -> Iterator[str]:
    pairs = diagnosis.pairs
    yield f"\nMost likely cause: {diagnosis.cause}.\n  {diagnosis.evidence}"
    yield from _section(
        f"The fit is worst on {some_of([names[j] for j in diagnosis.worst_outputs])}",
        [pairs.explain(pair, names) for pair in pairs.worst_pairs(_PAIRS_SHOWN)],
    )


def _section(heading: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield f"\n{heading}:"
    yield from (f"  {line}" for line in lines[:_LINES_SHOWN])
    if more := len(lines[_LINES_SHOWN:]):
        yield f"  … and {more} more, which --json lists."


def _listing(heading: str, network: Network, absent: float) -> Iterator[str]:
    children = Structure.of(network.eta, absent).children
    weights = sorted({weight for edges in children for _, weight in edges})
    key = f"every η = {weights[0]:.3g}" if len(weights) == 1 else "η in brackets"
    key += "; weak edges are not listed" * (absent != 1)
    yield f"\n{heading} {counted(network.n_inputs, 'input')}" + (f" ({key}):" if weights else ".")
    for name, edges in zip(network.inputs, children, strict=True):
        ends = (network.outputs[j] + f" ({w:.3g})" * (len(weights) > 1) for j, w in edges)
        yield f"  {name} → {', '.join(ends) or 'none'}"
