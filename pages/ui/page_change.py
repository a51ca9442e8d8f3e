"""Keep a late request of the page that was left from blanking the next one.

A fragment, such as the player, may ask for a rerun while the next page is being made. Streamlit
queues that and then reopens the old page with nothing on it. It ignores a fragment that it no
longer knows, but forgets them only when a run ends.
"""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


def note_page(name: str) -> None:
    """Call it as early as the page is known."""
    if st.session_state.get("page_in_hand") != name:
        st.session_state.page_in_hand = name
        context = get_script_run_ctx()
        assert context is not None
        context.fragment_storage.clear()
