"""What to see in each experiment, from its results so far, and its formula with their numbers."""

from noisyor_core.analysis.experiments.design import Record
from noisyor_core.analysis.experiments.query_costs import QueryCosts
from noisyor_core.analysis.experiments.recovery import Recovery
from noisyor_core.analysis.experiments.targets import Targets
from noisyor_core.model.numbers import counted
from noisyor_core.paper.likelihood import DELTA
from noisyor_core.views.experiments.marks import AIDED, LIKELIHOOD, PAPER, Mark, Marks

QUESTIONS = {
    "rows": "How many rows does exact recovery take?",
    "bias": "At which biases does learning fail?",
    "uniform": "With p drawn at random, does it almost always succeed?",
    "size": "Why do blocks matter?",
}

RECOVERY_KEY = """\
**Exact recovery**: the learned network is the target, up to renaming inputs.
The bars are 95% binomial (Wilson) intervals.

- **Threshold (the paper's)** says YES to the first candidate within α/2 of every observed
  frequency. A run fails if it ends wrong, or if some round has no YES.
- **Threshold, or nearest** is the same run, going on with the nearest candidate if none has YES.
- **Likelihood** says YES to the candidate that makes the draws most likely.
- **Likelihood, aided** also screens pairs of outputs, and rewires when it is in doubt.

Click a name in the legend to hide its curve. The ring marks the point picked for a replay.
"""

COST_KEY = """\
An **SEQ** (subnetwork equivalence query) asks: is this the target, on these outputs?
Both learners put theirs to the exact oracle, on the same random networks.

- The **simple learner** asks about the whole network so far, so its SEQs grow with it.
- The **block learner** asks about one block's name and the new output: at most k + 1 outputs.
- **Rows to answer them** is Hoeffding's number, were the same SEQs answered from draws. It grows
  only with the logarithm of the frequencies; the work of measuring them grows with their number.
"""

_MOSTLY = 0.9


def recovery_words(against: str, design: Recovery, marks: Marks) -> tuple[str, str]:
    """A sentence and a formula, in Markdown."""
    return {"rows": _rows, "bias": _bias, "uniform": _uniform}[against](design, marks)


def _rows(design: Recovery, marks: Marks) -> tuple[str, str]:
    theory = design.theory(design.points[0])
    rows, alpha = theory["hoeffding_rows"], theory["alpha"]
    runs = min(mark.runs for mark in marks[LIKELIHOOD])
    nine = "Nine runs" if runs >= 10 else f"Going by only {counted(runs, 'run')}, nine"
    seen = (
        f"{nine} in ten find the exact network {_from_rows(marks[LIKELIHOOD])} by likelihood, "
        f"{_from_rows(marks[AIDED])} when it is aided, "
        f"and {_from_rows(marks[PAPER])} by the paper's threshold"
    )
    if rows is None:
        cause = "α is 0" if design.alpha == 0 else _no_gap(design.targets)
        return f"{seen}.", f"Hoeffding's bound names no number of rows, as {cause}."
    return (
        f"{seen}; Hoeffding's bound asks for **{_large(rows)}**.",
        rf"$N = \frac{{2}}{{\alpha^2}} \ln \frac{{2T}}{{\delta}} = \frac{{2}}{{{alpha:.3g}^2}} \ln "
        rf"\frac{{2 \cdot {design.frequencies}}}{{{DELTA}}}$ rows keep all $T$ tested frequencies "
        rf"within $\alpha/2$, except with chance $\delta$. "
        + _alpha_is(design.targets, design.alpha),
    )


def _from_rows(marks: list[Mark]) -> str:
    """Where the curve rises to nine in ten for good."""
    low = [place for place, mark in enumerate(marks) if mark.rate < _MOSTLY]
    rest = marks[max(low, default=-1) + 1 :]
    return f"from **{counted(rest[0].point.rows, 'row')}**" if rest else "at **no size tried**"


def _no_gap(targets: Targets) -> str:
    if targets.curve and targets.curve.twins:
        return f"twins, two networks with the same draws, make the {targets.gap_name} 0 at every p"
    return f"the {targets.gap_name} is 0 here: two different networks give the same draws"


def _alpha_is(targets: Targets, chosen: float | None) -> str:
    if chosen is not None:
        return "α is your choice; the bound holds only if it is at most the gap."
    if targets.curve is None:
        return f"The {targets.gap_name} is too costly to find, so α is a guess."
    return f"α is the {targets.gap_name}: how near the closest wrong network comes."


def _bias(design: Recovery, marks: Marks) -> tuple[str, str]:
    targets, curve = design.targets, design.targets.curve
    formula = (
        rf"The {targets.gap_name} is $\min \max_Y |Q^1_Y(p) - Q^2_Y(p)|$, the least over "
        + ("pairs of networks in the class" if targets.network is None else "this network's rivals")
        + ". $Q_Y$ is the chance that all outputs in $Y$ are 0. At a bad bias the gap is 0."
    )
    by_likelihood = marks[LIKELIHOOD]
    failures = sum(len(mark.failed) for mark in by_likelihood)
    count = f"Likelihood fails {failures:,} of {sum(m.runs for m in by_likelihood):,} times"
    if curve is None:
        return f"{count}. The {targets.gap_name} is too costly to find.", formula
    if curve.flat:
        return f"{count}. No bias is good, as {_no_gap(targets)}.", formula
    if not failures:
        return f"{count}. Lower the rows to see failures begin where the gap is small.", formula
    by_gap = sorted(by_likelihood, key=lambda mark: curve.at(mark.point.p_off or 0))
    narrow = sum(len(mark.failed) for mark in by_gap[: round(len(by_gap) / 3)])
    seen = (
        f"Compare the dips with the grey gap: **{narrow / failures:.0%}** of likelihood's "
        f"{counted(failures, 'failure')} fall on the third of the biases where the gap is smallest."
    )
    return seen + _at_a_bad_bias(design, by_gap[0]), formula


def _at_a_bad_bias(design: Recovery, mark: Mark) -> str:
    curve = design.targets.curve
    if curve is None or mark.point.p_off not in (curve.bad or ()):
        return ""
    seen = f" At the bad bias {mark.point.p_off:.3g} it recovers **{mark.rate:.0%}**"
    if mark.rate > 0.5:
        return f"{seen}: the gap is a worst case, and other outputs may break a tie."
    return f"{seen}: there two different networks give the very same draws."


def _uniform(design: Recovery, marks: Marks) -> tuple[str, str]:
    paper, likelihood = marks[PAPER][-1], marks[LIKELIHOOD][-1]
    guarantee = design.theory(paper.point)["guarantee"]
    seen = (
        f"Each run draws its own p from 0 to 1. With {counted(paper.point.rows, 'row')}, the "
        f"paper's threshold succeeds in **{paper.rate:.0%}** of runs and likelihood in "
        f"**{likelihood.rate:.0%}**"
    )
    curve = design.targets.curve
    if curve is None:
        return f"{seen}.", _alpha_is(design.targets, design.alpha)
    if curve.flat:
        return f"{seen}.", f"The theorem promises nothing, as {_no_gap(design.targets)}."
    return (
        f"{seen}; the theorem's proof guarantees **{guarantee:.0%}**.",
        rf"$\Pr[\text{{success}}] \ge {1 - DELTA} \cdot \Pr[p \text{{ is }} \alpha\text{{-good}}]$"
        r" once $N \ge \frac{2}{\alpha^2} \ln "
        rf"\frac{{2 \cdot {design.frequencies}}}{{{DELTA}}}$."
        " A bias is α-good if its gap is at least α, and more rows $N$ allow a smaller α.",
    )


def cost_words(design: QueryCosts, table: list[Record]) -> tuple[str, str]:
    """A sentence and a formula, for the largest networks so far."""
    block, simple = ([line for line in table if line["learner"] == m] for m in design.methods)
    point, ours, theirs = design.points[len(block) - 1], block[-1], simple[-1]
    fewer = sum(s["mean_seqs"] < b["mean_seqs"] for b, s in zip(block, simple, strict=True))
    seen = (
        f"Blocks keep the queries (SEQs) small, but not always few: the simple learner asks fewer "
        f"at {fewer} of {len(block)} settings. Yet to answer its SEQs on "
        f"{counted(ours['outputs'], 'output')} from draws, we must measure "
        f"**{_large(theirs['frequencies'])}** frequencies instead of "
        f"**{_large(ours['frequencies'])}**"
    )
    k, weights = point.network_class.fan_in, len(point.network_class.weights)
    formula = (
        rf"Theorem 3.2: at most $m\,n\,k^{{2k}}\ell^k = {ours['inputs']} \cdot {ours['outputs']} "
        rf"\cdot {k}^{{{2 * k}}} \cdot {weights}^{k}$ = {ours['bound']:,} SEQs, for $m$ inputs and "
        r"$\ell$ weights; it can fall short at $k = 1$. An SEQ on $r$ outputs has $2^r - 1$ "
        "frequencies. "
    )
    if ours["hoeffding_rows"] is None:
        cause = "α is 0" if design.alpha == 0 else _no_gap(point)
        return f"{seen}.", f"{formula}No rows would do, as {cause}. Set α to compare anyway."
    return (
        f"{seen}, on **{_large(theirs['hoeffding_rows'])}** rows instead of "
        f"**{_large(ours['hoeffding_rows'])}**.",
        rf"{formula}By Hoeffding, $T$ of them take $\frac{{2}}{{\alpha^2}} \ln "
        rf"\frac{{2T}}{{{DELTA}}}$ rows, at α = {ours['alpha']:.3g}. "
        + _alpha_is(point, design.alpha),
    )


def _large(count: int) -> str:
    return f"{count:,}" if count < 10**15 else f"over $10^{{{len(str(count)) - 1}}}$"
