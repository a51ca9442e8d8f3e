"""The one scenario that runs through every page.

The session holds it and the link mirrors it. The link is read only when a session begins: a
browser may send a stale one along with a quick second edit.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from threading import Lock
from typing import Any

import streamlit as st
from cachetools import LRUCache, cached

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import (
    Scenario,
    example_name,
    scenario_from_query,
    scenario_to_query,
)
from noisyor_core.limits import MAX_CELLS
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.model.network import Network
from noisyor_core.model.sampling import Bits, sample
from pages.ui.earlier import Earlier, is_drawn_alike, worth_keeping
from pages.ui.server.capacity import large_job, require_memory
from pages.ui.server.private import forget_fragments
from pages.ui.upload import Upload, forget_upload, remember_upload

CLASS_FIELDS = ("fan_in", "eta", "class_", "weak")

_CACHED_BYTES = MAX_CELLS * 3 // 2  # the largest table, its network, and everybody else's


def current() -> Scenario:
    """The scenario in hand."""
    if "scenario" not in st.session_state:
        st.session_state.scenario, faults = scenario_from_query(st.query_params.to_dict())
        st.session_state.link_is_broken = bool(faults)
        if faults:
            words = f"Part of this link could not be read, and is left out. {' '.join(faults)}"
            st.session_state.complaints_due = [words]
    return st.session_state.scenario


def update(**changes: Any) -> Scenario:
    """Change fields, as `Scenario.replace` does. After an InputError nothing has changed.

    A network that is replaced is set aside with its settings, for `bring_back`.
    """
    before, scenario = current(), current().replace(**changes)
    if "network" in changes:
        forget_upload()
    if is_drawn_alike(before.network, scenario.network):
        return _take(scenario)
    require_memory(scenario.network.eta.nbytes)
    is_own = st.session_state.get("is_own", True) and not example_name(before.network)
    was_own = any(each.is_own for each in earlier() if each.is_of(scenario))
    kept = worth_keeping([Earlier.of(before, is_own), *_others(scenario)])
    return _take(scenario, earlier=kept, is_own=was_own)


def edit(**changes: Any) -> None:
    """The user's own change to the drawing. Undo takes it back, so nothing is set aside."""
    scenario = current().replace(**changes)
    forget_upload()
    _take(scenario, earlier=_others(scenario), is_own=True)


def earlier() -> list[Earlier]:
    """The scenarios whose networks `update` has replaced."""
    return st.session_state.get("earlier", [])


def bring_back(kept: Earlier) -> None:
    """The settings of the experiments stay as they are."""
    update(**vars(kept.scenario) | {"sweep": current().sweep})
    st.session_state.is_own = kept.is_own


def load(network: Network | str, **changes: Any) -> Scenario:
    """Take up another network with its own class and gap, or an example by name with its rows."""
    own: dict[str, Any] = dict.fromkeys([*CLASS_FIELDS, "alpha", "rival"])
    if isinstance(network, str):
        own["rows"] = EXAMPLES[network].rows
    return update(network=network, **(own | changes))


def open_page(name: str, *, upload: Upload | None = None, **changes: Any) -> None:
    """Go to pages/NAME.py with a changed scenario, and with this table or none to learn from."""
    update(**changes)
    remember_upload(upload)
    st.session_state.update(page_opened=name, pages_opened=pages_opened() + 1)
    _switch_page()


def pages_opened() -> int:
    return st.session_state.get("pages_opened", 0)


def stay_on_page_opened(since: int) -> None:
    """A request that was sent before the browser knew of `open_page` names the page before."""
    if since < pages_opened():
        _switch_page()


def write_link() -> None:
    """Put the scenario in the address bar. A broken link stays there, to be mended."""
    query, shown = _query(current()), st.query_params.to_dict()
    if query != shown and not (shown and st.session_state.get("link_is_broken")):
        st.query_params.from_dict(query)


def draws(scenario: Scenario) -> Bits:
    """The scenario's draws, rows by outputs. They are shared, and so read-only."""
    return _draws(scenario.network, scenario.rows, scenario.seed)[0]


@contextmanager
def complaining() -> Iterator[None]:
    """For widgets' callbacks, which run before the page: show an InputError above it."""
    try:
        yield
    except InputError as error:
        st.session_state.setdefault("complaints_due", []).append(str(error))


def complaints(page: str) -> list[str]:
    """They stay until the user's next change or another page, however many runs that takes."""
    shown_on, shown = st.session_state.get("complaints_shown", (page, []))
    shown = st.session_state.pop("complaints_due", None) or (shown if shown_on == page else [])
    st.session_state.complaints_shown = page, shown
    return list(shown)


def withdraw_complaints() -> None:
    st.session_state.pop("complaints_shown", None)


def _switch_page() -> None:
    forget_fragments()
    st.switch_page(f"{st.session_state.page_opened}.py", query_params=_query(current()))


def _others(scenario: Scenario) -> list[Earlier]:
    return [each for each in earlier() if not each.is_of(scenario)]


def _take(scenario: Scenario, **marks: object) -> Scenario:
    if scenario != current():
        st.session_state.update(scenario=scenario, link_is_broken=False, **marks)
        withdraw_complaints()
        write_link()
    return scenario


@cached(LRUCache(_CACHED_BYTES, getsizeof=lambda entry: entry[1]), lock=Lock(), info=True)
def _draws(network: Network, rows: int, seed: int) -> tuple[Bits, int]:
    """The table, and the bytes that it and its network take."""
    size = rows * network.n_outputs + network.eta.nbytes + 2**12
    with large_job(size):
        table = sample(network, rows, seed)
    table.flags.writeable = False
    return table, size


_query = lru_cache(maxsize=4)(scenario_to_query)
