"""Your data: from a bare table to its hidden causes."""

import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.formats.table import ChoiceNeededError, Table
from noisyor_core.views.text import markdown
from pages.ui.controls import synced
from pages.ui.data import intake, report
from pages.ui.data.sources import Source, shelf
from pages.ui.progress import progress_bar


def read(source: Source) -> Table | None:
    """The table, or else the reader's question or complaint."""
    try:
        with st.spinner("Reading the table…"):
            table = source.table()
    except ChoiceNeededError as needed:
        intake.ask_choice(source, needed)
    except InputError as error:
        st.error(markdown(str(error)))
    else:
        notes = source.learned.notes if source.learned else table.notes
        used = source.learned.table if source.learned else None
        st.caption(f"**{(used or table).size}.** {markdown(' '.join(notes))}")
        return table
    return None


def search(source: Source) -> None:
    """Any click ends this run at its next report of progress. Stop keeps it from restarting."""
    if source.is_stopped:
        st.info("Stopped. Leaving out columns makes the search quicker.")
        st.button("Search again", type="primary", on_click=source.start_again)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Searching for causes…")
        st.button("Stop the search", on_click=source.stop)
    with progress_bar() as progress:
        source.findings(progress)
    st.rerun()


tables = shelf()
source = tables.source
side, main = st.columns([1, 3], gap="medium")
with main:
    st.subheader("What hidden causes lie behind this table?")
    reading, results = st.container(), st.container() if source.learned else st.empty()
with side.container(key="side"):
    intake.pick(tables)
    with reading:
        table = read(source)
    # Opening these must not rerun the page, which would start a running search again.
    with st.popover("Columns and cells", width="stretch"):
        intake.ask_how_to_read(source)
    with st.popover("What you know", width="stretch"):
        intake.ask_what_is_known(source)

with results.container(gap="xsmall"):
    try:
        if table and source.learned:
            report.offer_files(source)
            report.show_verdict(source)
            synced(
                st.segmented_control,
                "Show",
                "part",
                tables.part,
                lambda part: setattr(tables, "part", part),
                options=report.PARTS,
                required=True,
                label_visibility="collapsed",
            )
            report.PARTS[tables.part](source)
        elif table:
            search(source)
    except InputError as error:
        st.error(markdown(str(error)))
