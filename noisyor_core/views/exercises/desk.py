"""The exercise in hand, and its view."""

from functools import lru_cache

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.exercises.game import Game
from noisyor_core.views.exercises.ideas import away_quiz, bias_quiz, twins_quiz
from noisyor_core.views.exercises.lesson import exact_film, opening
from noisyor_core.views.exercises.names import name_quiz
from noisyor_core.views.exercises.notebook import Notebook
from noisyor_core.views.exercises.quiz import Quiz, Sitting
from noisyor_core.views.exercises.seqs import seq_quiz
from noisyor_core.views.exercises.splits import split_quiz
from noisyor_core.views.view import View, Viewer

GAME = "learner"
TITLES = {
    "split": "Predict the split",
    "seq": "Answer the SEQ",
    "name": "Name the block",
    GAME: "Be the learner",
    "away": "Explaining away",
    "twins": "Twins",
    "bias": "Bad biases",
}
ON_THE_NETWORK = {"split": split_quiz, "seq": seq_quiz, "name": name_quiz}
ON_EXAMPLES = {"away": away_quiz, "twins": twins_quiz, "bias": bias_quiz}

_VIEWER = Viewer(
    "exercises",
    *("figures/diagram.js", "player/round.js", "exercises/game.js", "exercises/quiz.js"),
    *("figures/diagram.css", "player/cards.css", "exercises/exercises.css"),
)


def kind_of(notebook: Notebook) -> str:
    return notebook["kind"] if notebook["kind"] in TITLES else next(iter(TITLES))


@lru_cache(maxsize=24)
def quiz_of(kind: str, first_outputs: Scenario | None = None) -> Quiz:
    if first_outputs is None:
        return ON_EXAMPLES[kind]()
    return ON_THE_NETWORK[kind](exact_film(first_outputs))


def exercise_in_hand(scenario: Scenario, notebook: Notebook) -> Sitting | Game:
    """An InputError says why this scenario has no such exercise."""
    kind = kind_of(notebook)
    if kind in ON_EXAMPLES:
        return Sitting(kind, quiz_of(kind), notebook)
    first_outputs = opening(scenario)
    for other in ON_THE_NETWORK:  # a link may give answers without their marks
        if notebook[f"{other}-answers"] and (quiz := quiz_of(other, first_outputs)).questions:
            Sitting(other, quiz, notebook)
    if kind == GAME:
        return Game(first_outputs, notebook)
    if not (quiz := quiz_of(kind, first_outputs)).questions:
        raise InputError(quiz.remark)
    return Sitting(kind, quiz, notebook)


def exercise_view(exercise: Sitting | Game) -> View:
    """It reports each action as "act", with what `exercise.act` takes."""
    return View(_VIEWER, exercise.view(), "An exercise")
