"""The user's own table on the Learn page. It lives in the session alone, never in a link.

Its turn there ends when a button opens any page, when another network is taken up, and when the
table, its reading or what is known of it changes.
"""

from dataclasses import dataclass

import streamlit as st

from noisyor_core.certify.findings import Findings

_KEY = "upload_to_step"


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    result: Findings
    """Of the paper's learner."""


def uploaded() -> Upload | None:
    """The table that takes the place of the scenario's target, if there is one."""
    return st.session_state.get(_KEY)


def remember_upload(upload: Upload | None) -> None:
    st.session_state[_KEY] = upload


def forget_upload() -> None:
    remember_upload(None)
