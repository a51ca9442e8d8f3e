"""Every name of Streamlit's that the app needs and that is not public.

A release may rename any of them. tests/pages/test_private.py tries each, and pyproject.toml allows
only the releases that have passed.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from mimetypes import guess_type

from streamlit import net_util
from streamlit.runtime import get_instance
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.exceptions import RerunException, StopException
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequest, ScriptRequests
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.web.server.starlette import starlette_websocket

is_host_allowed = starlette_websocket.is_host_allowed

_is_shielded = ContextVar("is_shielded", default=False)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Streamlit drops a run for a newer request at any look at the session, but not in here."""
    token = _is_shielded.set(True)
    try:
        yield
    finally:
        _is_shielded.reset(token)


def _reason_to_stop(
    requests: ScriptRequests,
    usual: Callable[[ScriptRequests], ScriptRequest | None] = ScriptRequests.on_scriptrunner_yield,
) -> ScriptRequest | None:
    return None if _is_shielded.get() else usual(requests)


# A widget's callback is called once, so one that was cut short would lose the user's action.
ScriptRequests.on_scriptrunner_yield = _reason_to_stop  # type: ignore[assignment]
SafeSessionState.on_script_will_rerun = uninterrupted()(SafeSessionState.on_script_will_rerun)  # type: ignore[method-assign]


@contextmanager
def followed_by(ending: Callable[[], None]) -> Iterator[None]:
    """Call `ending` even after `st.stop` or an error, but not if a newer run takes over."""
    is_overtaken = False
    try:
        yield
    except RerunException:
        is_overtaken = True
        raise
    except StopException:
        pass
    finally:
        if not is_overtaken:
            with uninterrupted():
                ending()


def forget_fragments() -> None:
    """A fragment's timer may fire while the next page is being made, and would reopen its own."""
    _context().fragment_storage.clear()


def connection_check() -> Callable[[], bool]:
    """A function for any thread, which says whether this session's browser is connected."""
    return partial(get_instance().is_active_session, _context().session_id)


def release_upload(file_id: str) -> None:
    """Streamlit would keep every file of a session until the session ends."""
    context = _context()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]


def served_file(content: bytes, name: str) -> str:
    """The path at which the server has this file until the session's next run."""
    kind = guess_type(name)[0] or "application/octet-stream"
    return get_instance().media_file_mgr.add(content, kind, name, name, True)


def drop_unused_files() -> None:
    get_instance().media_file_mgr.remove_orphaned_files()


def close_expired(sessions: dict[str, AppSession]) -> bool:
    """Bring `sessions` up to date, and say whether any has ended."""
    listed = get_instance()._session_mgr.list_sessions()  # listing drops the expired
    present = {each.session.id: each.session for each in listed}
    ended = sessions.keys() - present.keys()
    for key in ended:
        session = sessions.pop(key)
        session.shutdown()  # which drops its uploads and downloads
        # Streamlit holds on to the last session that it served, and so to its widgets' callbacks.
        session._session_state = SessionState()
        session._fragment_storage.clear()
    sessions.update(present)
    return bool(ended)


def stay_offline() -> None:
    """Before it refuses a page of another site, Streamlit would ask the internet who we are."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def _context() -> ScriptRunContext:
    context = get_script_run_ctx()
    assert context is not None
    return context
