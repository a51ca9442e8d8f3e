"""A verdict and its grounds, for someone who has a table and has not read the paper."""

from noisyor_core.certify.doubtful_edges import DoubtfulEdge
from noisyor_core.certify.estimation.words import LABELS, stated
from noisyor_core.certify.findings import Findings
from noisyor_core.certify.summary import about
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, some_of

_MOST_LISTED = 6

_MEANINGS = {
    "certified": "The table settles which outputs each one has.",
    "fitted": "Together they account for which outputs occur together.",
    "undecided": "There are too few rows to be sure of the links.",
    "ambiguous": "Another network would give just the same table.",
    "misfit": "Some patterns are left unexplained, as in most real tables.",
}
_LEARNERS = {
    "paper": "The paper's learner takes all causes to be alike, and can certify their links.",
    "free": "The free learner gives each cause and link its own chance. The paper's learner takes "
    "all causes to be alike, and by default it answers only where that fits as well.",
}
_TEST_OF_FIT = (
    "The test of fit compares how often outputs are on, alone and together, with what the causes "
    "predict. It cannot show that the causes are real: that rests on what you know of the subject."
)
_CERTIFIED = "Every other wiring that was tried fits clearly worse."
_SYMBOLS = "Below, p is the chance that a cause is off, and η the chance that a link (edge) fails."
_ASSUMED = (
    "Causes occur independently of each other and of other rows. A cause can turn an output on, "
    "but never off. An output may also come on with no cause, which is called its leak."
)


def percent(chance: float) -> str:
    """Never 0% or 100% for what is neither.

    >>> [percent(chance) for chance in (0, 0.0004, 0.042, 0.3, 0.998, 1)]
    ['0%', '<0.1%', '4.2%', '30%', '>99%', '100%']
    """
    if 0 < chance < 0.001 or 0.995 <= chance < 1:
        return "<0.1%" if chance < 0.5 else ">99%"
    return f"{100 * chance:.1f}%" if 0 < chance < 0.1 else f"{chance:.0%}"


def headline(findings: Findings) -> str:
    """Which learner found what, and what the verdict means."""
    learner = "The paper's learner" if findings.run else "The free learner"
    n_causes, meaning = len(findings.causes), _MEANINGS[findings.verdict]
    if not n_causes:
        if findings.verdict in ("certified", "fitted"):
            meaning = "As far as these rows show, no outputs share one."
        return f"{learner} found no hidden cause. {meaning}"
    solid = sum(cause.support == "solid" for cause in findings.causes)
    support = f"{solid} solid and {n_causes - solid} tentative"
    if solid in (0, n_causes):
        support = ("all " if n_causes > 1 else "") + findings.causes[0].support
    return f"{learner} found {counted(n_causes, 'hidden cause')}, {support}. {meaning}"


def grounds(findings: Findings, network: Network) -> dict[str, list[str]]:
    """Sentences under headings. `network` is that of the findings, under the user's names."""
    diagnosis = findings.diagnosis
    unexplained = [each.sentence for each in findings.unexplained]
    # The free learner's doubts stand on the causes' cards.
    edges = [explain_edge(doubt, network) for doubt in findings.doubtful_edges if findings.run]
    why = _CERTIFIED if findings.verdict == "certified" else findings.explanation
    papers = [why, _SYMBOLS] if findings.run else []
    sections = {
        "The verdict": [_LEARNERS[findings.model], _TEST_OF_FIT, *papers, *findings.caveats],
        "Left unexplained": [diagnosis.evidence, *_few(unexplained)] if diagnosis else [],
        "In doubt": _few([*map(str, findings.alternatives[:3]), *edges]),
        "Numbers that all causes share": [
            "{}: {}, {}.".format(LABELS[name], *stated(name, estimate))
            for name, estimate in findings.estimates.items()
        ],
        "Assumed": [
            _ASSUMED,
            *([f"For the paper's learner: {findings.assumed}."] * bool(findings.run)),
        ],
    }
    return {title: lines for title, lines in sections.items() if lines}


def lone_outputs(findings: Findings) -> str:
    fed = (findings.network.eta[len(findings.causes) :] != 1).any(axis=0)
    names = [name for name, is_fed in zip(findings.network.outputs, fed, strict=True) if is_fed]
    names += findings.free.lone if findings.free else ()
    said = "Also often on alone, from a cause of its own or by chance (a leak)"
    return f"{said}: {some_of(names)}." if names else ""


def explain_edge(doubt: DoubtfulEdge, network: Network) -> str:
    output = network.outputs[doubt.output]
    if doubt.input is None:
        claim = f"{output} may have one more cause"
    else:
        edge = f"{network.inputs[doubt.input]} → {output}"
        claim = f"{edge} may not be real" if doubt.present else f"{edge} may be missing"
    return claim + (f": {about(doubt.rows_needed)} would tell." if doubt.rows_needed else ".")


def _few(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LISTED
    return [*lines[:_MOST_LISTED], *([f"And {more:,} more."] if more > 0 else [])]
