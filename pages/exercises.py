"""Exercises: predict a split, answer an SEQ, name a block, and be the learner."""

import streamlit as st

from noisyor_core.errors import InputError
from noisyor_core.views.exercises.game import Game
from noisyor_core.views.exercises.lesson import AS_ON_THE_LEARN_PAGE, opening
from noisyor_core.views.exercises.notebook import Notebook
from noisyor_core.views.exercises.quiz import Sitting
from noisyor_core.views.text import markdown
from pages.ui import controls, state
from pages.ui.exercises import desk
from pages.ui.upload import forget_upload


def open_learn_page(exercise: Sitting | Game) -> None:
    forget_upload()
    if isinstance(exercise, Sitting):
        state.open_page("learn", step=exercise.question.step, **AS_ON_THE_LEARN_PAGE)
    elif exercise.is_over:
        if exercise.opponent != "own":
            state.update(**exercise.setting)
        state.open_page("learn", step=0, **AS_ON_THE_LEARN_PAGE)


def choose(kind: str) -> None:
    notebook = Notebook(state.current())
    notebook["kind"] = kind
    state.update(exercise=notebook.text())


def take_actions(notebook: Notebook) -> Sitting | Game | str:
    exercise = desk.exercise_in_hand(state.current(), notebook)
    for action in desk.new_actions():
        # An action may still be on its way when another question takes its place.
        if isinstance(exercise, str) or action["cue"] != exercise.cue:
            continue
        if action["do"] == "learn":
            open_learn_page(exercise)
        exercise.act(action["do"], action["value"])
        state.update(exercise=notebook.text())
        exercise = desk.exercise_in_hand(state.current(), notebook)
    return exercise


def offer_example(label: str) -> None:
    if st.button(label, help="The example takes the place of your network."):
        state.load("diseases")
        st.rerun()


toolbar = st.container(horizontal=True, vertical_alignment="center")
with toolbar:
    controls.example_picker(label_visibility="collapsed", width=210)
scenario = state.current()
notebook = Notebook(scenario)
with toolbar:
    controls.synced(
        st.segmented_control,
        "Exercise",
        "exercise",
        desk.kind_of(notebook),
        choose,
        options=list(desk.TITLES),
        format_func=desk.TITLES.get,
        required=True,
        label_visibility="collapsed",
    )
try:
    exercise = take_actions(notebook)
    right, answered = desk.score(scenario, notebook)
except InputError as error:
    exercise = str(error)

if isinstance(exercise, str):
    st.info(markdown(exercise))
    offer_example("Try it on diseases and symptoms")
else:
    view = exercise.view()
    with toolbar:
        st.markdown(f"Score: **{right} of {answered}**", width="content")
        if (used := opening(scenario).network.n_outputs) < scenario.network.n_outputs:
            st.markdown(f"On the first {used} outputs", width="content")
        if view.get("remark"):
            offer_example("Try a richer example")
    desk.show_desk(view)
