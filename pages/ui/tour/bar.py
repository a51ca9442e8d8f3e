"""Starting, following and leaving the tour. The user's own work waits until it ends."""

from typing import NoReturn

import streamlit as st

from noisyor_core.formats.scenario import Scenario, scenario_from_query, scenario_to_query
from noisyor_core.views.view import Viewer
from pages.ui import state
from pages.ui.component import component
from pages.ui.tour.stops import STOPS
from pages.ui.upload import forget_upload, remember_upload, uploaded

BAR_HEIGHT = 78  # pixels; shell/shell.css has it too

_bar = component(Viewer("tour", "shell/page.js", "shell/tour.js", "shell/tour.css"))


def start_tour() -> NoReturn:
    if state.current().tour is None:
        st.session_state.before_tour = state.current(), uploaded()
    _open_stop(1)


def show_tour(page: str) -> None:
    """The bar, if the tour is on. A link that gives nothing but a stop sets that stop up."""
    scenario = state.current()
    if scenario.tour is None:
        return
    number = min(max(scenario.tour, 1), len(STOPS))
    if "stops_opened" not in st.session_state and st.query_params.keys() == {"tour"}:
        _open_stop(number)
    stop = STOPS[number - 1]
    own, _ = st.session_state.get("before_tour", (None, None))
    data = {
        "number": number,
        "titles": [each.title for each in STOPS],
        "place": f"Stop {number} of {len(STOPS)} · Section {stop.section}",
        "idea": stop.idea,
        "task": stop.task,
        "isHere": page == stop.page,
        "pointsAt": stop.points_at,
        "buttons": stop.buttons,
        "opening": st.session_state.get("stops_opened", 0),
        "own": own and scenario_to_query(own),
    }
    asked = _bar(key="tour", data=data, on_go_change=lambda: None, on_leave_change=lambda: None)
    if asked.go:
        _open_stop(asked.go)
    if asked.leave:
        _leave(asked.leave["own"])


def _open_stop(number: int) -> NoReturn:
    stop = STOPS[number - 1]
    forget_upload()
    st.session_state.pop("bias_view", None)
    st.session_state.stops_opened = st.session_state.get("stops_opened", 0) + 1
    state.open_page(stop.page, **vars(stop.scenario().replace(tour=number)))


def _leave(link: dict[str, str] | None) -> NoReturn:
    """A refresh empties the session, so the browser's tab keeps the user's link as well."""
    linked = scenario_from_query(link)[0] if link else Scenario()
    own, upload = st.session_state.pop("before_tour", (linked, None))
    if upload is not None:
        remember_upload(upload)
    state.open_page("network", **vars(own))
