"""The verdict, its picture and the numbers behind it."""

from textwrap import shorten

import streamlit as st

from noisyor_core.certify.diagnosis.causes import Diagnosis
from noisyor_core.certify.estimation import words
from noisyor_core.certify.estimation.findings import Findings
from noisyor_core.certify.verdict import Verdict
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, some_of, written
from noisyor_core.views.data.pictures import explain_edge, explain_marks, show_misfit, show_network
from noisyor_core.views.text import markdown

_HEIGHT, _WIDTH = 290, 860
_MOST_LISTED, _LONGEST_TAB = 200, 80

_BANNERS = {
    Verdict.CERTIFIED: (st.success, ":material/verified:"),
    Verdict.UNDECIDED: (st.warning, ":material/hourglass_top:"),
    Verdict.AMBIGUOUS: (st.info, ":material/call_split:"),
    Verdict.MISFIT: (st.error, ":material/report:"),
}


def show_verdict(findings: Findings) -> None:
    banner, icon = _BANNERS[findings.verdict]
    sentence = markdown(words.explain(findings))
    if diagnosis := findings.diagnosis:
        cause = f"Most likely cause: **{diagnosis.cause}**."
        sentence = f"No network found in this class fits. {cause} {markdown(diagnosis.evidence)}"
    banner(f"**{findings.verdict.capitalize()}.** {sentence}", icon=icon)


def show_picture(findings: Findings) -> None:
    if findings.diagnosis:
        _show_misfit(findings.diagnosis, findings.network)
    elif findings.rival:
        _show_rivals(findings.network, findings.rival)
    elif findings.verdict is Verdict.UNDECIDED:
        _show_doubts(findings)
    else:
        _show_found(findings.network)


def show_numbers(findings: Findings) -> None:
    """Each of the four numbers, as given or as estimated, and then what was assumed."""
    network_class, p_off, leak = findings.assumptions
    used = {
        "p_off": written(p_off),
        "eta": ", ".join(map(written, network_class.weights)),
        "leak": written(leak),
        "fan_in": f"≤ {network_class.fan_in}",
    }
    for column, (name, label) in zip(st.columns(4), words.LABELS.items(), strict=True):
        estimate = findings.estimates.get(name)
        value, source = words.stated(name, estimate) if estimate else (used[name], "not estimated")
        column.markdown(f"{markdown(label)} &nbsp;**{value}**  \n:gray[:small[{source}]]")
    key = ["≈ marks an estimate from the table."] if findings.estimates else []
    assumed = f"Assumed: {words.assumed(findings)}."
    st.caption(markdown(" ".join([*key, *words.caveats(findings), assumed])))


def _show_found(network: Network) -> None:
    show_network(network, "found", _HEIGHT, _WIDTH)
    st.caption(
        f"Found {counted(network.n_inputs, 'hidden cause')} (the inputs, X) behind the table's "
        "columns (the outputs). Each edge, or filled cell, is a cause that can switch a column on. "
        "Causes with the same edges share a letter.",
        text_alignment="center",
    )


def _show_doubts(findings: Findings) -> None:
    network, doubts = findings.network, findings.doubtful_edges
    picture, listing = st.columns([2, 1])
    with picture:
        show_network(network, "doubtful", _HEIGHT, 2 * _WIDTH // 3, doubts)
        marks = explain_marks(network) if doubts else ""
        st.caption(f"The best guess so far. {marks}", text_alignment="center")
    lines = [
        *words.explain_alternatives(findings),
        *(explain_edge(doubt, network) for doubt in doubts[:_MOST_LISTED]),
    ] or words.explain_doubts(findings)[:_MOST_LISTED]
    with listing.container(height=_HEIGHT + 36):
        st.markdown("**In doubt**")
        st.caption("\n".join(f"- {markdown(line)}" for line in lines) or "Everything.")
        if more := len(doubts[_MOST_LISTED:]):
            st.caption(f"And {counted(more, 'more edge')}.")


def _show_rivals(learned: Network, rival: Network) -> None:
    titles = {"Preferred": learned, "Its rival": rival}
    for column, (title, network) in zip(st.columns(2), titles.items(), strict=True):
        with column:
            show_network(network, title.lower().replace(" ", "-"), _HEIGHT, _WIDTH // 2)
            size, setting = counted(network.n_inputs, "input"), words.setting_of(network)
            st.caption(f"**{title}:** {size}, {setting}", text_alignment="center")


def _show_misfit(diagnosis: Diagnosis, network: Network) -> None:
    worst = some_of([network.outputs[j] for j in diagnosis.worst_outputs[:3]])
    where = markdown(shorten(f"Where it fails: worst on {worst}", _LONGEST_TAB, placeholder="…"))
    failure, best = st.tabs([where, "Best network found"])
    with failure:
        show_misfit(diagnosis, network.outputs)
    with best:
        _show_found(network)
