"""Learn: step through the learner as it rebuilds the network."""

import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.paper.incremental import ALGORITHMS
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.runs import threshold_alpha, traced_run
from noisyor_core.views.text import markdown
from pages.ui import state
from pages.ui.learn import toolbar
from pages.ui.learn.costs import show_costs
from pages.ui.learn.player import show_player
from pages.ui.progress import progress_bar
from pages.ui.tour.bar import BAR_HEIGHT
from pages.ui.upload import Upload, uploaded

_ROOM_ABOVE, _LINE_ROOM = 122, 52  # pixels of the window that are not the player's


def films_of(scenario: Scenario, upload: Upload | None) -> list[Film]:
    """A film for each learner on show. They are the session's own, as a table may be private."""
    key = scenario.run, upload
    if st.session_state.get("films_key") != key:
        algorithms = ALGORITHMS if scenario.algorithm == "both" else [scenario.algorithm]
        with progress_bar() as progress:
            runs = [traced_run(scenario.replace(algorithm=a), upload, progress) for a in algorithms]
        films = [*map(Film, runs)]
        was_over = "player" in st.session_state and st.session_state.get("verdict_of")
        if was_over == (scenario.replace(rows=0).run, upload):
            # Whoever changes only the rows at the last step wants to compare verdicts.
            state.update(step=scenario.step or films[0].steps.count - 1)
        st.session_state.update(films=films, films_key=key, second={"step": 0})
    return st.session_state.films


@st.fragment
def play(film: Film, is_first: bool, room_taken: int) -> None:
    # The scenario, and so the link, follows the first of two players side by side.
    keep = state.update if is_first else st.session_state.second.update
    step = state.current().step if is_first else st.session_state.second["step"]
    if is_first:
        is_over = step >= film.steps.count - 1
        st.session_state.verdict_of = is_over and (state.current().replace(rows=0).run, uploaded())
    key = "player" if is_first else "second_player"
    rival = show_player(film, key, step, lambda step: keep(step=step), room_taken)
    if rival is not None:
        state.open_page("polynomials", rival=rival, subset=())


scenario, upload = state.current(), uploaded()
with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    toolbar.show_choices(upload)
    with st.container(horizontal=True, vertical_alignment="center"):
        films = films_of(scenario, upload)
        toolbar.show_replay_button(films[0])
if scenario.oracle == "threshold":
    with st.container(horizontal=True, vertical_alignment="center"):
        toolbar.show_threshold(films[0], upload)
if len(films) > 1:
    try:
        show_costs(films, threshold_alpha(scenario, upload).value)
    except InputError as error:
        st.info(markdown(str(error)))

room_taken = _ROOM_ABOVE + _LINE_ROOM * (scenario.oracle == "threshold")
room_taken += BAR_HEIGHT * (scenario.tour is not None)
for column, film in zip(st.columns(len(films)), films, strict=True):
    with column:
        play(film, film is films[0], room_taken)
