"""The verdict, the parts of the findings that can be looked at, and the files."""

import codecs
import io
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from noisyor_core.api.infer import infer
from noisyor_core.certify.estimation.words import setting_of
from noisyor_core.formats.chances import write_chances
from noisyor_core.formats.network_file import dump_network
from noisyor_core.model.network import Network
from noisyor_core.views.data.causes import causes_view, find_row, named, report_view, rows_view
from noisyor_core.views.data.pictures import found_view
from noisyor_core.views.data.words import grounds, headline
from noisyor_core.views.html import to_html
from noisyor_core.views.search import search_view
from noisyor_core.views.text import markdown
from pages.ui import files, state
from pages.ui.component import show_view
from pages.ui.data.sources import Source, shelf
from pages.ui.progress import progress_bar
from pages.ui.server.capacity import large_job
from pages.ui.upload import Upload

_PREVIEW = slice(50), slice(100)


def show_verdict(source: Source) -> None:
    findings = source.findings()
    banner = st.success if findings.verdict in ("certified", "fitted") else st.info
    banner(f"**{findings.verdict.capitalize()}.** {markdown(headline(findings))}")
    if findings.free and findings.free.flip_fits_better and source.reading.get("on") in (None, "0"):
        swapped = None if "on" in source.reading else "0"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                "The table fits better the other way round, as if causes switch things off."
            )
            st.button("Swap on and off", on_click=source.read_with, args=("on", swapped))


def offer_files(source: Source) -> None:
    def report() -> str:
        return to_html(report_view(source.findings(), source.name, source.names()))

    files.offer("Report, with the verdict (HTML)", "report.html", report)
    files.offer("Learned network (JSON)", "network.json", lambda: dump_network(_network(source)))
    if source.findings().causes:
        files.offer("Each row's causes (CSV)", "causes.csv", lambda: _chances(source))


def _network(source: Source) -> Network:
    return named(source.findings(), source.names())


def _chances(source: Source) -> bytes:
    network, table, file = _network(source), source.table(), io.BytesIO()
    with large_job(32 * len(table.draws) * network.n_inputs), progress_bar() as progress:
        found = infer(network, table, progress=progress)
        write_chances(found.inputs, file, found.labels)
    content = file.getvalue()
    return content if content.isascii() else codecs.BOM_UTF8 + content  # for Excel


def _on_show() -> int:
    """An action that was meant for earlier findings is dropped."""
    return id(shelf().source.learned)


def _show_causes(source: Source) -> None:
    view = causes_view(source.findings(), source.names(), can_rename=True)
    show_view(view, "causes", _on_show, on_name=lambda change: source.rename(**change))


def _show_rows(source: Source) -> None:
    if not source.findings().causes:
        st.markdown("With no cause found, there is nothing to explain a row by.")
        return
    view = rows_view(_network(source), source.table(), source.row)
    pick = partial(setattr, source, "row")
    show_view(
        view,
        "rows",
        _on_show,
        on_row=pick,
        on_find=lambda text: pick(find_row(source.table(), text)),
    )


def _show_network(source: Source) -> None:
    findings, network = source.findings(), _network(source)
    show_view(found_view(network, findings.doubtful_edges), "found")
    if findings.rival:
        st.markdown(f"**Its rival** gives the same table: {markdown(setting_of(findings.rival))}.")
        show_view(found_view(findings.rival), "rival")

    def open_network() -> None:
        state.load(network)
        state.open_page("network")

    st.button(
        "Open it on the other pages →",
        on_click=open_network,
        help="To edit it, ask it questions or draw from it. Its names, but none of your rows, then "
        "stand in the page's link. ↩ at the top brings the earlier network back.",
    )


def _show_search(source: Source) -> None:
    findings = source.findings()
    if findings.free:
        show_view(search_view(findings.free, source.names()), "search", _on_show)
        return
    st.markdown("The paper's learner found this network, by adding one output at a time.")
    st.button(
        "Step through it on Learn →",
        type="primary",
        on_click=lambda: state.open_page("learn", upload=Upload(source.name, findings), step=0),
    )


def _show_grounds(source: Source) -> None:
    findings = source.findings()
    with st.spinner("Looking for the reason…"), large_job(source.table().draws.nbytes):
        sections = grounds(findings, _network(source))
    for title, lines in sections.items():
        st.markdown("\n".join([f"**{title}**", *(f"- {markdown(line)}" for line in lines)]))


def _show_table(source: Source) -> None:
    table = source.table().uncounted()
    cells = np.where(table.draws[_PREVIEW], "1", "0")
    if table.unknown is not None:
        cells[table.unknown[_PREVIEW]] = "?"
    st.caption("The top of the table as it was read: 1 is on, 0 is off and ? is unknown.")
    rows = [*map(table.place, range(len(cells)))]
    st.dataframe(pd.DataFrame(cells, rows, table.outputs[_PREVIEW[1]]), height=380)


PARTS: dict[str, Callable[[Source], None]] = {
    "Causes": _show_causes,
    "Explain a row": _show_rows,
    "Network": _show_network,
    "The search": _show_search,
    "How sure": _show_grounds,
    "The table": _show_table,
}
