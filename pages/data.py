"""Your data: from a bare table to a network and a verdict."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from noisyor_core.certify.estimation.findings import Findings
from noisyor_core.certify.estimation.words import explain
from noisyor_core.errors import InputError
from noisyor_core.formats.network_file import dump_network
from noisyor_core.formats.table import ChoiceNeededError, Table
from noisyor_core.views.text import markdown
from pages.ui import state
from pages.ui.data import intake, report
from pages.ui.data.sources import OWN, Source, shelf
from pages.ui.progress import progress_bar
from pages.ui.upload import Upload, remember_upload


def offer_ways_on(source: Source, table: Table, findings: Findings) -> None:
    if st.button("Step through it on Learn →", type="primary", width="stretch"):
        verdict = findings.verdict, explain(findings)
        remember_upload(
            Upload(source.name, table.draws, table.outputs, findings.assumptions, *verdict)
        )
        state.open_page("learn", step=0, aided=True, oracle="likelihood", algorithm="block")
    st.download_button(
        "Download the network",
        lambda: dump_network(findings.network),
        "network.json",
        "application/json",
        on_click="ignore",
        width="stretch",
    )


def place_for_results(source: Source) -> DeltaGenerator:
    """While a table is being learned, the last one's verdict must not stay on show."""
    return st.container() if source.is_learned else st.empty()


tables = shelf()
side, main = st.columns([1, 3], gap="medium")
with side.container(key="side"):
    source = intake.pick(tables)
    if tables.chosen == OWN:
        st.button("Remove this table", on_click=tables.remove_own, type="tertiary")
    intake.ask_what_is_known(source)
    ways_on = place_for_results(source)

with main.container(gap="xsmall"):
    st.subheader("What hidden causes lie behind this table?")
    work, results = st.container(), place_for_results(source)
    try:
        with work, st.spinner("Reading the table and learning…"), progress_bar() as bar:
            table, findings = source.table(), source.findings(bar)
    except ChoiceNeededError as needed:
        intake.ask_choice(source, needed)
    except InputError as error:
        st.error(markdown(str(error)))
    else:
        with results.container(gap="xsmall"):
            intake.show_reading(source, table, findings.notes)
            report.show_verdict(findings)
            report.show_picture(findings)
            report.show_numbers(findings)
        with ways_on.container():
            offer_ways_on(source, table, findings)
