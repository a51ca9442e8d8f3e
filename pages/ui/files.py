"""The files that a page offers in the Save menu.

One is made at the end of the run in which it is asked for, so it holds all that the user did first.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import uuid4

import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.views.text import markdown
from pages.ui.server.private import served_file

Maker = Callable[[], bytes | str]


class _Offer(NamedTuple):
    label: str
    make: Maker


@dataclass
class _Shelf:
    offers: dict[str, _Offer] = field(default_factory=dict)
    asked: dict[str, Maker | None] = field(default_factory=dict)
    ready: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    """By id, until the browser has fetched them."""


def offer(label: str, name: str, make: Maker) -> None:
    """List a file of this name in the menu. An InputError from `make` is shown."""
    _shelf().offers[name] = _Offer(label, make)


def ask_for(name: str, make: Maker | None = None) -> None:
    """Have the browser save the file that the page offers under this name: a button's callback."""
    _shelf().asked[name] = make


def withdraw_offers() -> None:
    _shelf().offers.clear()


def forget_file(file_id: str) -> None:
    _shelf().ready.pop(file_id, None)


def files_data() -> dict[str, Any]:
    """Make what was asked for, and list what is on offer and what is ready."""
    shelf = _shelf()
    while shelf.asked:
        name, make = shelf.asked.popitem()
        try:
            if make is None and name not in shelf.offers:
                raise InputError("The page had changed before it could be made.")
            with st.spinner(f"Making {markdown(name)}…"):
                content = (make or shelf.offers[name].make)()
        except InputError as error:
            st.toast(markdown(f"{name} was not saved. {error}"), duration="infinite")
        else:
            as_bytes = content.encode() if isinstance(content, str) else content
            shelf.ready[uuid4().hex] = name, as_bytes
    return {
        "offers": [{"id": name, "label": each.label} for name, each in shelf.offers.items()],
        "ready": [
            {"id": file_id, "name": name, "path": served_file(content, name)}
            for file_id, (name, content) in shelf.ready.items()
        ],
    }


def _shelf() -> _Shelf:
    return st.session_state.setdefault("files_shelf", _Shelf())
