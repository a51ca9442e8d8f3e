"""The user's own table on the Learn page. It lives in the session alone, never in a link."""

from dataclasses import dataclass

import streamlit as st

from noisyor_core.certify.verdict import Verdict
from noisyor_core.model.sampling import Bits
from noisyor_core.paper.queries import Assumptions

_KEY = "upload_to_step"


@dataclass(frozen=True, eq=False)
class Upload:
    """A table to step through, with what was given or estimated for it."""

    name: str
    draws: Bits
    outputs: tuple[str, ...]
    assumptions: Assumptions
    verdict: Verdict
    """It weighs other settings too, so it can be stricter than a run under `assumptions`."""
    explanation: str


def uploaded() -> Upload | None:
    """The table that takes the place of the scenario's target, if there is one."""
    return st.session_state.get(_KEY)


def remember_upload(upload: Upload | None) -> None:
    st.session_state[_KEY] = upload


def forget_upload() -> None:
    st.session_state.pop(_KEY, None)
