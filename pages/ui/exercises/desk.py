"""The exercise in hand: it takes what the student did in the browser, and makes the next view."""

from collections.abc import Iterator
from functools import lru_cache

import streamlit as st

from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.exercises.game import Game
from noisyor_core.views.exercises.lesson import Quiz, View, exact_film, opening
from noisyor_core.views.exercises.names import name_quiz
from noisyor_core.views.exercises.notebook import Notebook
from noisyor_core.views.exercises.quiz import Sitting
from noisyor_core.views.exercises.seqs import seq_quiz
from noisyor_core.views.exercises.splits import split_quiz
from noisyor_core.views.view import Viewer
from pages.ui.component import component

GAME = "learner"
TITLES = {
    "split": "Predict the split",
    "seq": "Answer the SEQ",
    "name": "Name the block",
    GAME: "Be the learner",
}
_QUIZZES = {"split": split_quiz, "seq": seq_quiz, "name": name_quiz}
_KEY = "exercise_desk"

_view = component(
    Viewer(
        "exercises",
        *("figures/diagram.js", "player/network.js", "player/round.js", "player/numbers.js"),
        *("exercises/parts.js", "exercises/quiz.js", "exercises/board.js", "exercises/game.js"),
        "exercises/exercises.js",
        *("figures/diagram.css", "player/player.css", "exercises/exercises.css"),
    )
)


@lru_cache(maxsize=8)
def quizzes(first_outputs: Scenario) -> dict[str, Quiz]:
    film = exact_film(first_outputs)
    return {kind: make(film) for kind, make in _QUIZZES.items()}


def kind_of(notebook: Notebook) -> str:
    return notebook["kind"] if notebook["kind"] in TITLES else next(iter(TITLES))


def exercise_in_hand(scenario: Scenario, notebook: Notebook) -> Sitting | Game | str:
    """Text says why this scenario has no such exercise."""
    kind, first_outputs = kind_of(notebook), opening(scenario)
    if kind == GAME:
        return Game(first_outputs, notebook)
    quiz = quizzes(first_outputs)[kind]
    return Sitting(kind, quiz, notebook) if quiz.questions else quiz.remark


def score(scenario: Scenario, notebook: Notebook) -> tuple[int, int]:
    """The right answers and all answers, over the three quizzes."""
    marks = [
        mark
        for kind in _QUIZZES
        if notebook[f"{kind}-answers"]
        for mark in Sitting(kind, quizzes(opening(scenario))[kind], notebook).marks()
        if mark is not None
    ]
    return sum(marks), len(marks)


def new_actions() -> Iterator[View]:
    """The browser repeats each action until a view confirms it, so quick clicks are not lost."""
    for action in st.session_state.get(_KEY, {}).get("actions") or ():
        if action["serial"] > st.session_state.get("desk_done", 0):
            st.session_state.desk_done = action["serial"]
            yield action


def show_desk(view: View) -> None:
    data = view | {"done": st.session_state.get("desk_done", 0)}
    _view(key=_KEY, data=data, on_actions_change=lambda: None)
