"""Each of Streamlit's private names still does what the app needs of it."""

import ast
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from streamlit import net_util
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.testing.v1 import AppTest
from streamlit.web.server.server_util import is_url_from_allowed_origins

from pages.ui.server import private

ROOT = Path(__file__).parents[2]
PUBLIC = {"streamlit", "streamlit.typing", "streamlit.errors", "streamlit.delta_generator"}


def test_no_other_module_of_the_app_imports_a_private_name():
    imported = {
        (path.name, node.module)
        for path in (ROOT / "pages").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("streamlit")
    }
    assert {name for name, module in imported if module not in PUBLIC} == {"private.py"}


@pytest.mark.parametrize(("prepare", "asks"), [(private.stay_offline, False), (lambda: None, True)])
def test_refusing_another_site_asks_nobody(monkeypatch, prepare, asks):
    asked = []
    monkeypatch.setattr(net_util, "_make_blocking_http_get", lambda url, **_: asked.append(url))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(net_util, "get_external_ip", net_util.get_external_ip.__wrapped__)
    prepare()
    assert not is_url_from_allowed_origins("http://other.example")
    assert bool(asked) == asks


def overtaken():
    import streamlit as st
    from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

    from pages.ui.server.private import followed_by, forget_fragments

    done = st.session_state.setdefault("done", [])

    def act(name):
        get_script_run_ctx().script_requests.request_rerun(RerunData())
        st.session_state.get("done")
        done.append(name)

    st.button("Act", on_click=act, args=("callback",))
    with followed_by(lambda: done.append(st.session_state.get("ending", "ending"))):
        if st.session_state.pop("in_page", False):
            act("page")
        st.fragment(lambda: None)()
        done.append(len(get_script_run_ctx().fragment_storage._fragments))
        forget_fragments()
        done.append(len(get_script_run_ctx().fragment_storage._fragments))
        st.stop()


def test_a_newer_request_cuts_short_the_page_but_not_a_callback():
    app = AppTest.from_function(overtaken, default_timeout=60).run()
    assert app.session_state.done == [1, 0, "ending"]
    app.session_state.done.clear()
    app.session_state.in_page = True
    assert not app.button[0].click().run().exception
    assert app.session_state.done == ["callback", 1, 0, "ending"]


def test_a_session_that_has_ended_is_emptied():
    # What a real server frees is in browser/test_classroom.py. These would fail in silence there.
    for name in "_session_state", "_fragment_storage":
        assert name in AppSession.__init__.__code__.co_names
    assert "_session_mgr" in Runtime.__init__.__code__.co_names
    assert callable(Runtime.is_active_session)


def test_a_served_file_goes_when_no_run_refers_to_it(monkeypatch):
    storage = MemoryMediaFileStorage("/media")
    files = MediaFileManager(storage)
    monkeypatch.setattr(
        private, "get_instance", Mock(return_value=SimpleNamespace(media_file_mgr=files))
    )
    stored = private.served_file(b"1,0", "draws.csv").removeprefix("/media/")
    assert storage.get_file(stored).content == b"1,0"
    files.clear_session_refs()
    for _ in range(2):
        private.drop_unused_files()
    assert not storage._files_by_id
