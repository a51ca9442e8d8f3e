"""The player on the Learn page. It steps in the browser, and reports where it rests."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.player import PLAYER, TITLE, replay_html
from noisyor_core.views.learn.runs import run_of, traced_run
from noisyor_core.views.view import View
from pages.ui import files, state
from pages.ui.component import show_view
from pages.ui.progress import progress_bar
from pages.ui.upload import Upload, uploaded

Subject = Scenario | Upload


@dataclass
class _Reel:
    """The film on show. It is the session's own, as a table may be private."""

    subject: Subject
    film: Film
    step: int = 0
    part: dict[str, Any] = field(default_factory=dict)
    held: str | None = None
    """The part that the browser has just said it holds, and so need not be sent."""


def show_player() -> None:
    reel = _reel()
    film, run = reel.film, hash(reel.subject)
    step = reel.step = film.within(state.current().step)
    steps = film.part_around(step)
    place = {"run": str(run), "part": f"{run} {steps.start}", "start": step, "page": "app"}
    if reel.part.get("first") != steps.start:
        reel.part = film.part(steps)
    data = place if reel.held == place["part"] else reel.part | place
    reel.held = None

    def moved(to: dict[str, Any]) -> None:
        reel.step, reel.held = state.update(step=to["step"]).step, to["part"]

    def compare(what: dict[str, int]) -> None:
        """With a candidate, or else with that of two tied networks which is not the target."""
        result = film.run.result
        tied = result.rival if film.cast.is_exact else result.network
        rival = film.candidate(what["round"], what["index"]) if what else tied
        state.open_page("polynomials", rival=rival, subset=())

    show_view(View(PLAYER, data, TITLE), "player", _subject, on_step=moved, on_compare=compare)
    files.offer("Replay (HTML)", "noisyor-replay.html", lambda: replay_html(film, step))


def _subject() -> Subject:
    return uploaded() or state.current().run


def _reel() -> _Reel:
    subject, last = _subject(), st.session_state.get("reel")
    if last is None or last.subject != subject:
        with progress_bar() as progress:
            if isinstance(subject, Scenario):
                film = Film(traced_run(subject, progress, state.draws))
            else:
                film = Film(run_of(subject.result, None, progress))
        is_watched = "player" in st.session_state and not state.current().step
        if last and is_watched and _only_rows_differ(last.subject, subject):
            state.update(step=film.steps.like(last.step, last.film.steps))
        st.session_state.reel = _Reel(subject, film)
    return st.session_state.reel


def _only_rows_differ(old: Subject, new: Subject) -> bool:
    return (
        isinstance(old, Scenario)
        and isinstance(new, Scenario)
        and old.replace(rows=new.rows) == new
    )
