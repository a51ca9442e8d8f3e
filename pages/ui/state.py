"""The one scenario that runs through every page.

The session holds it and the link mirrors it. The link is read only when a session begins: a
browser may send a stale one along with a quick second edit.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NoReturn

import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario, scenario_from_query, scenario_to_query
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.model.network import Network
from noisyor_core.model.sampling import Bits, sample

CLASS_FIELDS = ("fan_in", "eta", "class_", "weak")

_LARGEST_CACHED_CELLS = 20_000_000


def current() -> Scenario:
    """The scenario in hand."""
    if "scenario" not in st.session_state:
        st.session_state.scenario, faults = scenario_from_query(st.query_params.to_dict())
        st.session_state.link_is_broken = bool(faults)
        if faults:
            _complain(f"Part of this link could not be read, and is left out. {' '.join(faults)}")
    return st.session_state.scenario


def update(**changes: Any) -> Scenario:
    """Change fields, as `Scenario.replace` does. After an InputError nothing has changed."""
    scenario = current().replace(**changes)
    if scenario != current():
        st.session_state.scenario, st.session_state.link_is_broken = scenario, False
        write_link()
    return scenario


def load(network: Network | str, **changes: Any) -> Scenario:
    """Take up another network with its own class and gap, or an example by name with its rows."""
    own: dict[str, Any] = dict.fromkeys([*CLASS_FIELDS, "alpha", "rival"])
    if isinstance(network, str):
        own["rows"] = EXAMPLES[network].rows
    return update(network=network, **(own | changes))


def open_page(name: str, **changes: Any) -> NoReturn:
    """Go to pages/NAME.py with a changed scenario."""
    update(**changes)
    st.switch_page(f"{name}.py", query_params=_query(current()))


def write_link() -> None:
    """Put the scenario in the address bar. A broken link stays there, to be mended."""
    query, shown = _query(current()), st.query_params.to_dict()
    if query != shown and not (shown and st.session_state.get("link_is_broken")):
        st.query_params.from_dict(query)


def draws(scenario: Scenario) -> Bits:
    """The scenario's draws, rows by outputs. They are shared, and so read-only."""
    is_small = scenario.rows * scenario.network.n_outputs <= _LARGEST_CACHED_CELLS
    cache = _small_draws if is_small else _large_draws
    return cache(scenario.network, scenario.rows, scenario.seed)


@contextmanager
def complaining() -> Iterator[None]:
    """For widgets' callbacks, which run before the page: show an InputError above it."""
    try:
        yield
    except InputError as error:
        _complain(str(error))


def take_complaints() -> list[str]:
    """The messages that have not been shown yet."""
    return st.session_state.pop("complaints_due", [])


def _complain(message: str) -> None:
    st.session_state.setdefault("complaints_due", []).append(message)


def _read_only_sample(network: Network, rows: int, seed: int) -> Bits:
    table = sample(network, rows, seed)
    table.flags.writeable = False
    return table


_query = lru_cache(maxsize=4)(scenario_to_query)
_small_draws = lru_cache(maxsize=8)(_read_only_sample)
_large_draws = lru_cache(maxsize=1)(_read_only_sample)
