"""A result in plain sentences, for the command and the pages alike."""

from collections.abc import Iterable, Sequence

from noisyor_core.certify.runs import Result
from noisyor_core.certify.verdict import Verdict
from noisyor_core.model.numbers import counted
from noisyor_core.paper.events import CandidatesTried, Doubt, Overclaimed, Purpose, Screened
from noisyor_core.paper.likelihood import HOPELESS_ROWS


def output_set(outputs: Iterable[int], names: Sequence[str]) -> str:
    return "{" + ", ".join(names[j] for j in sorted(outputs)) + "}"


def about(rows: int) -> str:
    """An estimate of rows, to two figures.

    >>> about(12_345), about(10**12)
    ('about 12,000 rows', '10¹² or more rows')
    """
    if rows >= HOPELESS_ROWS:
        return "10¹² or more rows"
    return "about " + counted(int(float(f"{rows:.2g}")), "row")


def explain_verdict(result: Result) -> str:
    """Why the verdict is what it is."""
    match result.verdict:
        case Verdict.MISFIT:
            worst = output_set(result.misfits[0].outputs, result.network.outputs)
            return f"No network found in this class fits the draws. The fit is worst on {worst}."
        case Verdict.AMBIGUOUS:
            tie = "A different network gives the same draws: 10¹² rows would not tell them apart."
            return f"{tie} {_in_doubt(result)}" if result.doubts else tie
        case Verdict.UNDECIDED:
            return _in_doubt(result)
    if result.likelihood is None:
        return "The exact oracle is never wrong."
    return "Every decision has a safe margin: a wrong network passes at most 1 time in 100."


def _in_doubt(result: Result) -> str:
    doubts = counted(len(result.doubts), "decision")
    if result.is_alpha_above_gap:
        return f"The draws leave {doubts} in doubt. α is above the gap, so more rows will not help."
    if result.rows_needed is None:
        return f"The draws leave {doubts} in doubt."
    return f"The draws leave {doubts} in doubt; {about(result.rows_needed)} would do."


def explain_doubt(doubt: Doubt, names: Sequence[str]) -> str:
    """Which decision is doubtful, why, and what would settle it."""
    if isinstance(doubt, Overclaimed):
        return f"The answers gave {names[doubt.output]} more parents than it can have."
    if isinstance(doubt, Screened):
        subject = f"The screen could not rule out enough blocks as parents of {names[doubt.output]}"
        return f"{subject}{_remedy(doubt.rows_needed)}."
    if not isinstance(doubt, CandidatesTried):
        output = names[doubt.standing[0].n_outputs - 1]
        return f"Wirings up to {output} tied in every SEQ, and not all could be followed further."
    *others, newest = doubt.question.outputs
    subject = {
        Purpose.WEIGHTS: f"The weights of {names[newest]}",
        Purpose.SPLIT: f"The parents that {names[newest]} shares with {output_set(others, names)}",
        Purpose.WIRING: f"The wiring of {names[newest]}",
        Purpose.TIE: f"The tie-break on {output_set(doubt.question.outputs, names)}",
    }[doubt.purpose]
    support = doubt.answer.support
    if support is None:
        return f"{subject}: the answer came with no evidence."
    if support.gap is not None:
        return (
            f"{subject}: α is above the gap of {support.gap:.2g} between two candidates, so no "
            "number of rows would settle it."
        )
    reason = (
        f"margin {support.margin:.1f} of the {support.needed:.1f} needed"
        if doubt.answer.accepted
        else "no candidate was within α/2"
    )
    return f"{subject}: {reason}{_remedy(support.rows_needed)}."


def _remedy(rows: int | None) -> str:
    return f"; {about(rows)} would settle it" if rows else ""
