"""Choosing or uploading a table, how it was read, and what the user knows about it."""

from functools import partial

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from noisyor_core.certify.estimation.words import LABELS
from noisyor_core.formats.table import ChoiceNeededError, Table
from noisyor_core.limits import MAX_FAN_IN
from noisyor_core.model.numbers import counted
from noisyor_core.views.text import markdown
from pages.ui.controls import on_edit, synced
from pages.ui.data.sources import OWN, Shelf, Source
from pages.ui.server.capacity import release_upload

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 50, 100

_ANSWERS = {"zero": "A blank means 0", "drop": "Leave out rows with a blank"}
_MEANINGS = {
    "p_off": "The chance that each hidden cause is absent in a row, such as 0.7 or 2/3.",
    "eta": "The chance that a present cause fails to show. Several: 1/4, 1/2.",
    "leak": "The chance that an output is on with no cause. If left empty, 0 once p and η are set.",
}


def pick(shelf: Shelf) -> Source:
    """The uploader and the list of tables."""
    key = f"uploader-{shelf.uploads}"

    def take(file: object) -> None:
        if isinstance(file, UploadedFile):  # the echo of a released file is a DeletedFile
            release_upload(file)
            shelf.take(file.name, file.getvalue())

    st.file_uploader(
        "Upload a table: CSV, TSV, text or xlsx",
        key=key,
        on_change=on_edit(key, None, take),
        help="One row an observation, one column an effect, in 0/1, true/false or yes/no. "
        "It stays in this session, and is in no link.",
    )
    names = {key: markdown(source.name) for key, source in shelf.sources.items()}
    synced(
        st.radio,
        "Or try a made-up one" if OWN not in names else "Learn from",
        f"table-{shelf.uploads}-{len(names)}",
        shelf.chosen,
        shelf.choose,
        options=list(names),
        format_func=names.get,
    )
    return shelf.sources[shelf.chosen]


def ask_what_is_known(source: Source) -> None:
    """Four optional fields. What is left empty is estimated."""
    st.markdown("**What you know** :gray[(the rest is estimated)]")
    cells = [*st.columns(2, gap="xsmall"), *st.columns(2, gap="xsmall")]
    for cell, (name, label) in zip(cells, LABELS.items(), strict=True):
        with cell:
            _field(source, name, label)


def _field(source: Source, name: str, label: str) -> None:
    key, know = f"known-{name}", partial(source.know, name)
    if name in _MEANINGS:
        shown = source.known.get(name, "")
        options = {"placeholder": "Estimate", "help": _MEANINGS[name]}
        synced(st.text_input, label, key, shown, lambda text: know(text.strip()), **options)
        return
    synced(
        st.selectbox,
        label,
        key,
        source.known.get(name, 0),
        know,
        options=range(MAX_FAN_IN + 1),
        format_func=lambda k: f"At most {k}" if k else "Estimate",
        help="The most causes that one output may have.",
    )


def ask_choice(source: Source, needed: ChoiceNeededError) -> None:
    """The reader never guesses: put its question, with a button for each answer."""
    st.info(f"**One question first.** {markdown(needed.question)}", icon=":material/help:")
    with st.container(horizontal=True):
        for value in needed.values:
            label = _ANSWERS[value] if needed.option == "blank" else f"{markdown(value)} means on"
            choices = source.choices | {needed.option: value}
            st.button(label, key=f"answer-{value}", on_click=source.choose, args=(choices,))


def show_reading(source: Source, table: Table, notes: tuple[str, ...]) -> None:
    """What was taken for what, with the first rows as the learner sees them."""
    size = f"{counted(len(table.draws), 'row')} of {counted(len(table.outputs), 'output')}"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(f"**{size}.** {markdown(' '.join(notes))}")
        if source.choices:
            st.button("Answer again", on_click=source.choose, args=({},))
        with st.popover("Leave out columns"):
            synced(
                st.multiselect,
                "Learn without",
                "left-out",
                list(source.left_out),
                source.leave_out,
                options=[*source.left_out, *table.outputs],
                width=360,
            )
        with (preview := st.popover("See the rows", key="preview", on_change="rerun")):
            if preview.open:
                first = table.draws[:_PREVIEW_ROWS, :_PREVIEW_COLUMNS].T.astype(int)
                st.dataframe(dict(zip(table.outputs, first, strict=False)), height=280, width=640)
                st.caption("The top of the table as it was read: 1 is on, and 0 is off.")
