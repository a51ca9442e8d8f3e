"""Streamlit's widgets, wired so that only the user changes one. component.py has the design."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from inspect import signature
from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from noisyor_core.errors import InputError
from noisyor_core.views.view import View, Viewer
from pages.ui import state
from pages.ui.component import show_view
from pages.ui.server.private import release_upload

_DRAWER = View(Viewer("drawer", "shell/drawer.js"), {}, "Drawer")


@dataclass
class _Control:
    """One widget in the browser, and the value that it has there."""

    key: str
    held: Any
    number: int = 1


def synced(
    widget: Callable[..., Any],
    label: str,
    key: str,
    shown: Any,
    apply: Callable[[Any], object],
    means: Callable[[Any], object] = lambda value: value,
    **options: Any,
) -> None:
    """Make a Streamlit widget show `shown`, and call `apply` with the user's new value.

    If `apply` raises an InputError, its message is shown and the widget goes back. What the user
    typed stays as it is while it `means` the same as `shown`.
    """
    takes = signature(widget).parameters
    if "index" in takes:
        options["index"] = None if shown is None else list(options["options"]).index(shown)
    else:
        options["default" if "default" in takes else "value"] = shown
    widget(label, **_wiring(key, shown, apply, means), **options)


def _wiring(
    key: str,
    shown: Any,
    apply: Callable[[Any], object],
    means: Callable[[Any], object] = lambda value: value,
) -> dict[str, Any]:
    """The `key` and `on_change` of a widget that starts at `shown`.

    A browser sends every widget's value with every request. If Python set one, the old value of a
    browser that had not heard yet would look like an edit. So a widget that should show something
    else gives way to a new one, and a widget's value is changed by the user alone.
    """
    controls = st.session_state.setdefault("controls", {})
    control = controls.setdefault(key, _Control(key, shown))
    try:
        is_current = means(control.held) == means(shown)
    except InputError:
        is_current = False
    if not is_current:
        number = control.number + 1
        control = controls[key] = _Control(f"{key}--{number}", shown, number)
    elif control.key not in st.session_state:  # back on the page, it starts afresh
        control.held = shown

    def changed() -> None:
        if st.session_state[control.key] != control.held:
            control.held = st.session_state[control.key]
            state.withdraw_complaints()
            with state.complaining():
                apply(control.held)

    return {"key": control.key, "on_change": changed}


def uploader(label: str, key: str, take: Callable[[str, bytes], object], **options: Any) -> None:
    """A box that hands a file's name and content to `take`, and is then empty again."""

    def opened(file: object) -> None:
        if isinstance(file, UploadedFile):  # the echo of a released file is something else
            release_upload(file.file_id)
            take(file.name, file.getvalue())

    st.file_uploader(label, **_wiring(key, None, opened), **options)


def drawer(label: str, key: str, **options: Any) -> Any:
    """A popover whose `open` says whether it is, so that its content can wait until then.

    With `on_change`, Streamlit's own is opened again by a late answer after the user has closed it.
    """
    popover = st.popover(label, **options)
    popover.open = st.session_state.get(key, False)
    with popover:
        show_view(_DRAWER, f"drawer_{key}", on_open=partial(st.session_state.__setitem__, key))
    return popover
