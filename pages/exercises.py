"""Exercises: quizzes on the learner and on the ideas around it, and a game."""

from collections.abc import Callable

import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.model.network import Network
from noisyor_core.views.exercises import desk
from noisyor_core.views.exercises.game import Game
from noisyor_core.views.exercises.lesson import AS_ON_THE_LEARN_PAGE, opening
from noisyor_core.views.exercises.notebook import Notebook
from noisyor_core.views.exercises.quiz import Sitting
from noisyor_core.views.text import markdown
from pages.ui import controls, state
from pages.ui.component import show_view
from pages.ui.network.editor import edit_network


def change(how: Callable[[Sitting | Game], object]) -> None:
    """Do something to the exercise as it now stands, and keep the outcome."""
    notebook = Notebook(state.current())
    how(desk.exercise_in_hand(state.current(), notebook))
    state.update(exercise=notebook.text())


def choose(kind: str) -> None:
    notebook = Notebook(state.current())
    notebook["kind"] = kind
    state.update(exercise=notebook.text())


def subject() -> object:
    """An action is dropped if another question or game has taken the place of its own."""
    notebook = Notebook(state.current())
    kind = desk.kind_of(notebook)
    return notebook.stamp, kind, notebook[kind], notebook["game"]


def open_learn_page(exercise: Sitting | Game) -> None:
    if isinstance(exercise, Sitting):
        state.open_page("learn", step=exercise.question.step, **AS_ON_THE_LEARN_PAGE)
    elif exercise.is_over:
        fields = ("network", *state.CLASS_FIELDS) if exercise.opponent != "own" else ()
        hidden = {name: getattr(exercise.setting, name) for name in fields}
        state.open_page("learn", step=0, **hidden, **AS_ON_THE_LEARN_PAGE)


def take_the_example() -> None:
    state.load("diseases")


def show_board(game: Game) -> None:
    """The notebook keeps only the wiring, so the session keeps the inputs' names beside it."""

    def drawn(guess: Network) -> None:
        change(lambda now: now.draw(guess) if isinstance(now, Game) else None)
        st.session_state.last_guess = guess

    chosen, last = game.network_class, st.session_state.get("last_guess")
    guess = last if last and last.replace(inputs=None) == game.guess else game.guess
    lit = game.board.outputs
    edit_network(
        guess, "guess", weights=chosen.weights, absent=chosen.absent, lit=lit, on_change=drawn
    )


def show(exercise: Sitting | Game) -> None:
    place = st.container()
    if isinstance(exercise, Game) and not exercise.is_over:
        board, place = st.columns([3, 2])
        with board:
            show_board(exercise)
    with place:
        show_view(
            desk.exercise_view(exercise),
            "exercise_desk",
            subject,
            on_act=lambda action: change(lambda now: now.act(*action)),
            on_learn=lambda _: change(open_learn_page),
        )


scenario = state.current()
notebook = Notebook(scenario)
kind = desk.kind_of(notebook)
with (bar := st.container(horizontal=True, vertical_alignment="center", gap="xsmall")):
    controls.synced(
        st.segmented_control,
        "Exercise",
        "exercise",
        kind,
        choose,
        options=list(desk.TITLES),
        format_func=desk.TITLES.get,
        required=True,
        label_visibility="collapsed",
    )
    if kind not in desk.ON_EXAMPLES:
        controls.example_picker(label_visibility="collapsed", width=200)
if kind not in ("split", "seq") or not controls.needs_one_p("This exercise"):
    try:
        exercise = desk.exercise_in_hand(scenario, notebook)
    except InputError as error:
        st.info(markdown(str(error)))
        st.button("Try it on diseases and symptoms", on_click=take_the_example)
    else:
        show(exercise)
        used = opening(scenario).network.n_outputs if kind in desk.ON_THE_NETWORK else None
        if used and used < scenario.network.n_outputs:
            st.caption(f"These questions are on the network's first {used} outputs.")
bar.markdown("Score: **{} of {}**".format(*notebook.score()), width="content")
