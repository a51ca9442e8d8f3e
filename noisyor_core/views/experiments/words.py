"""What to see in each experiment, from its results so far, and how it is measured. In Markdown."""

from typing import Any

from noisyor_core.analysis.experiments.design import Record
from noisyor_core.analysis.experiments.query_costs import QueryCosts
from noisyor_core.analysis.experiments.recovery import Recovery
from noisyor_core.analysis.experiments.sweep import Sweep
from noisyor_core.analysis.experiments.targets import Targets
from noisyor_core.analysis.rows import RECOVERY
from noisyor_core.analysis.wording import TWINS, about_rows, count_in_words, rows_in_words
from noisyor_core.model.numbers import counted
from noisyor_core.views.experiments.marks import (
    AIDED,
    FREE,
    LIKELIHOOD,
    ONE_BIAS,
    THRESHOLD,
    Mark,
    Marks,
    chart_kind,
    marks_of,
)

RUNS_TO_CONCLUDE = 20

QUESTIONS = {
    "rows": "How many rows does it take to find the exact network?",
    "bias": "At which biases does learning fail?",
    "grid": "How many rows does each bias cost?",
    "uniform": "With p drawn at random, does it almost always succeed?",
    "spread": "What if the causes do not share one bias?",
    "size": "Why do blocks matter?",
}

_BY = {
    THRESHOLD: "by the paper's fixed tolerance (threshold)",
    LIKELIHOOD: "by taking the likeliest wiring",
    AIDED: "with aids",
}
_MEANINGS = {
    "threshold": "**Threshold** is the paper's test: it takes the first wiring whose chances all "
    "lie within α/2 of the frequencies in the rows, and fails if there is none. α is the gap (how "
    "near the closest wrong network comes) unless you set it, and 0.01 if that is out of reach.",
    "likelihood": "**Likelihood** takes the wiring under which the rows are most likely.",
    "aided": "**Aided** also screens pairs of outputs, and rewires where it is in doubt.",
    "paper": "**The paper's learner** is told the weights, the fan-in and the mean of the biases.",
    "free": "**The free learner** is told nothing, and fits a bias for each cause. It takes a "
    "cause with one child for a leak, so neither learner is marked on those.",
    "block": "**The block learner** asks about at most k + 1 outputs at a time, where k is the "
    "most parents of an output. Theorem 3.2 bounds its questions (SEQs), except at k = 1.",
    "simple": "**The simple learner** asks about the whole network so far. To answer a question on "
    "r outputs from rows takes 2ʳ − 1 frequencies.",
}


def how_it_is_measured(sweep: Sweep) -> str:
    opening = (
        "In each run both learners question the same random network, and get exact answers."
        if isinstance(sweep.design, QueryCosts)
        else "A run draws rows from a known network, and succeeds if the learner gives back just "
        "that network. Bars are 95% intervals."
    )
    return "\n".join([opening, "", *(f"- {_MEANINGS[name]}" for name in sweep.design.methods)])


def conclusion(sweep: Sweep) -> str:
    if sweep.runs_done < RUNS_TO_CONCLUDE:
        so_far = f"{counted(sweep.runs_done, 'run')} so far" if sweep.runs_done else "No run yet"
        return f"{so_far}. It takes {RUNS_TO_CONCLUDE} to draw a conclusion."
    if isinstance(sweep.design, QueryCosts):
        return _costs(sweep.table)
    tell: Any = {"rows": _rows, "bias": _bias, "grid": _grid, "uniform": _uniform}
    return tell.get(chart_kind(sweep), _spread)(sweep.design, marks_of(sweep))


def _rows(design: Recovery, marks: Marks) -> str:
    each = (f"{_from_rows(own)} {_BY[curve]}" for curve, own in marks.items())
    seen = f"Nine runs in ten find the exact network {', and '.join(each)}."
    if (rows := design.theory(design.points[0])["hoeffding_rows"]) is not None:
        return (
            f"{seen} The paper's bound asks for **{rows_in_words(rows)}**, to cover the worst case."
        )
    cause = "α is 0." if design.alpha == 0 else _no_gap(design.targets)
    return f"{seen} The paper's bound names no number, as {cause}"


def _reliable(marks: list[Mark]) -> list[Mark]:
    """The last marks, from where the curve stays at nine in ten."""
    low = [place for place, mark in enumerate(marks) if mark.rate < RECOVERY]
    return marks[max(low, default=-1) + 1 :]


def _from_rows(marks: list[Mark]) -> str:
    rest = _reliable(marks)
    return f"from **{counted(rest[0].point.rows, 'row')}**" if rest else "at **no size tried**"


def _no_gap(targets: Targets) -> str:
    if targets.curve and targets.curve.twins:
        return f"there are twins. {TWINS}"
    return "two different networks give the same draws here."


def _bias(design: Recovery, marks: Marks) -> str:
    chosen = LIKELIHOOD if LIKELIHOOD in marks else next(iter(marks))
    curve, own = design.targets.curve, marks[chosen]
    failures = sum(len(mark.failed) for mark in own)
    seen = f"Learning {_BY[chosen]} fails **{failures:,}** of {sum(m.runs for m in own):,} times."
    if curve is not None and curve.flat:
        return f"{seen} No bias is good, as {_no_gap(design.targets)}"
    bad = [mark for mark in own if curve is not None and mark.across in (curve.bad or ())]
    if not bad:
        return seen if failures else f"{seen} Lower the rows to see where failures begin."
    worst = min(bad, key=lambda mark: mark.rate)
    seen += f" At the bad bias {worst.across:.3g} it recovers **{worst.rate:.0%}**"
    if worst.rate > 0.5:
        return f"{seen}: two wirings tie there, but other outputs may break the tie."
    return f"{seen}: there two different networks give the very same draws."


def _grid(design: Recovery, marks: Marks) -> str:
    seen = "A tile in full colour means that every run found the exact network."
    biases = sorted({point.p_off or 0 for point in design.points})
    if (predicted := design.predicted_rows(biases)) is None:
        return f"{seen} These networks are too large for a prediction."
    whose = "" if design.targets.network else ", for a typical one of these networks"
    return (
        f"{seen} The line is predicted with no simulation{whose}. It is lowest at "
        f"**p = {biases[predicted.argmin()]:.3g}**, with **{about_rows(predicted.min())}**."
    )


def _uniform(design: Recovery, marks: Marks) -> str:
    last = design.points[-1]
    each = (f"**{own[-1].rate:.0%}** {_BY[curve]}" for curve, own in marks.items())
    seen = (
        f"Each run draws its own p from 0 to 1. With {counted(last.rows, 'row')}, the share of "
        f"runs that succeed is {', and '.join(each)}."
    )
    if (curve := design.targets.curve) is None:
        return seen
    if curve.flat:
        return f"{seen} Theorem 4.4 promises nothing, as {_no_gap(design.targets)}"
    return f"{seen} Theorem 4.4's proof guarantees **{design.theory(last)['guarantee']:.0%}**."


def _spread(design: Any, marks: Marks) -> str:
    paper, free = marks[ONE_BIAS], marks[FREE]

    def rates(place: int) -> str:
        return f"**{paper[place].rate:.0%}** and **{free[place].rate:.0%}**"

    return (
        f"With the biases spread over {design.points[0]:g}, the paper's learner and the free one "
        f"find the exact causes in {rates(0)} of runs. Over {design.points[-1]:g}, they do so in "
        f"{rates(-1)}."
    )


def _costs(table: list[Record]) -> str:
    block, simple = table[: len(table) // 2], table[len(table) // 2 :]
    fewer = sum(s["mean_seqs"] < b["mean_seqs"] for b, s in zip(block, simple, strict=True))
    ours, theirs = (count_in_words(own[-1]["frequencies"], "count") for own in (block, simple))
    return (
        f"Blocks keep the questions small, but not always few: the simple learner asks fewer at "
        f"{fewer} of {len(block)} settings. Yet to answer its questions on "
        f"{counted(block[-1]['outputs'], 'output')} from rows takes **{theirs}** of patterns, "
        f"where the block learner's take **{ours}**."
    )
