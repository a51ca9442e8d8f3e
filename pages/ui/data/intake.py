"""Choosing or uploading a table, how it is read, and what the user knows about it."""

from functools import partial
from typing import Any
from zlib import crc32

import streamlit as st

from noisyor_core.certify.estimation.words import LABELS
from noisyor_core.formats.table import ChoiceNeededError
from noisyor_core.limits import MAX_FAN_IN
from noisyor_core.model.numbers import some_of
from noisyor_core.views.text import markdown
from pages.ui.controls import synced, uploader
from pages.ui.data.sources import KNOWN_TO, OWN, Shelf, Source

_MODELS = {
    "auto": "Whichever fits the table",
    "free": "The free learner: each cause has its own chances",
    "paper": "The paper's learner: all causes are alike",
}
_ANSWERS = {
    "blank": {
        "unknown": "A blank is unknown",
        "zero": "A blank means off",
        "drop": "Leave out rows with a blank",
    },
    "layout": {
        "wide": "A line has a cell for each output",
        "baskets": "A line lists what is on",
        "long": "A line is one cell: who, what, value",
    },
}
_ANSWER_FORMS = {"on": "{} means on", "counts": "{} holds counts", "leave_out": "Leave out {}"}
_MEANINGS = {
    "p_off": "The chance that each hidden cause is absent in a row, such as 0.7 or 2/3.",
    "eta": "The chance that a present cause fails to show. Several: 1/4, 1/2.",
    "leak": "The chance that an output is on with no cause.",
}


def pick(shelf: Shelf) -> None:
    uploader(
        "Upload a table: CSV, text or xlsx",
        "uploader",
        shelf.take,
        help="A row for each case, and a column for each thing that is on or off (an output), in "
        "0/1, yes/no or ticks. Shopping baskets and long form are read too. The table stays in "
        "this session, and is in no link.",
    )
    names = {key: markdown(source.name) for key, source in shelf.sources.items()}
    label = "Learn from" if OWN in names else "Or try a made-up one"
    # The browser answers with an option's label, so a new file's name needs a new widget.
    key = f"table-{crc32(names.get(OWN, '').encode())}"
    synced(st.radio, label, key, shelf.chosen, shelf.choose, options=names, format_func=names.get)
    if shelf.chosen == OWN:
        st.button("Remove this table", on_click=shelf.remove_own, type="tertiary")


def ask_choice(source: Source, needed: ChoiceNeededError) -> None:
    """Put the reader's question, with a button for each answer."""
    st.info(f"**One question first.** {markdown(needed.question)}", icon=":material/help:")
    with st.container(horizontal=True):
        for value in needed.values:
            form = _ANSWER_FORMS.get(needed.option)
            label = form.format(markdown(value)) if form else _ANSWERS[needed.option][value]
            is_column = needed.option == "leave_out"
            answer = source.leave_out if is_column else partial(source.read_with, needed.option)
            st.button(label, on_click=answer, args=(value,))
        if needed.columns:
            label = f"Leave out {markdown(some_of(needed.columns, 3))}"
            st.button(label, on_click=source.leave_out, args=needed.columns)


def ask_how_to_read(source: Source) -> None:
    columns = source.columns()
    synced(
        st.multiselect,
        "Leave out columns",
        "leave-out",
        source.reading.get("leave_out", []),
        partial(source.read_with, "leave_out"),
        options=columns,
        placeholder="Only those that are plainly not on or off",
        select_all=False,
    )
    with st.container(horizontal=True, width=560):
        _choice(source, "Blank cells", "blank", _ANSWERS["blank"])
        _choice(source, "Layout", "layout", _ANSWERS["layout"])
    with st.container(horizontal=True, width=560):
        counts = [*columns, *filter(None, [source.reading.get("counts")])]
        _choice(source, "Column of counts", "counts", {name: name for name in counts})
        synced(
            st.text_input,
            "Value that means on",
            "read-on",
            source.reading.get("on", ""),
            lambda text: source.read_with("on", text.strip()),
            placeholder="1, yes or true",
        )


def ask_what_is_known(source: Source) -> None:
    """What is left empty is found from the table."""

    def ask(widget: Any, label: str, name: str, empty: object, **options: Any) -> None:
        shown = source.known.get(name, empty)
        synced(widget, label, f"known-{name}", shown, partial(source.know, name), **options)

    ask(st.radio, "Learner", "model", "auto", options=_MODELS, format_func=_MODELS.get)
    told = KNOWN_TO[source.known.get("model", "auto")]
    if "causes" in told:
        ask(st.number_input, "Number of causes", "causes", None, min_value=1, placeholder="Find it")
    if "fan_in" in told:
        for name, meaning in _MEANINGS.items():
            ask(st.text_input, LABELS[name], name, "", placeholder="Find it", help=meaning)
        most = {k: f"At most {k}" if k else "Find it" for k in range(MAX_FAN_IN + 1)}
        ask(st.selectbox, "Causes of one output", "fan_in", 0, options=most, format_func=most.get)


def _choice(source: Source, label: str, option: str, labels: dict[str, str]) -> None:
    labels = {"": "As the table suggests"} | labels
    shown, apply = source.reading.get(option, ""), partial(source.read_with, option)
    synced(
        st.selectbox, label, f"read-{option}", shown, apply, options=labels, format_func=labels.get
    )
