"""The exercises' questions and marks, against slow and obvious references."""

import json
import re
from itertools import product

import pytest
from hypothesis import given, settings

from noisyor_core import InputError, Network, example
from noisyor_core.formats.scenario import MAX_TEXT_LENGTH, Scenario
from noisyor_core.model.distribution import q
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.paper.classes import network_class
from noisyor_core.paper.random_networks import random_network
from noisyor_core.views.exercises.desk import (
    ON_EXAMPLES,
    ON_THE_NETWORK,
    TITLES,
    exercise_in_hand,
    quiz_of,
)
from noisyor_core.views.exercises.game import Game
from noisyor_core.views.exercises.lesson import MOST_INPUTS, MOST_OUTPUTS, exact_film, opening
from noisyor_core.views.exercises.notebook import Notebook
from noisyor_core.views.exercises.quiz import Sitting
from tests.model.test_classes import CLASSES
from tests.pages.app import started
from tests.reference import networks


def quiz(kind, network, **fields):
    return quiz_of(kind, opening(Scenario(network, **fields)))


def answers(question):
    return ["".join(map(str, each)) for each in product(*map(range, question.choices))]


def frame(scenario, step):
    return exact_film(scenario).part(range(step, step + 1))["frames"][0]


def check_every_question(scenario):
    for each in (quiz_of(kind, opening(scenario)) for kind in ON_THE_NETWORK):
        assert each.questions or each.remark
        for question in each.questions:
            every = answers(question)
            right = next(answer for answer in every if question.is_right(answer))
            for answer in (None, right, *every[:3], every[-1]):
                view = question.view(answer)
                assert not re.search(r"\b(nan|inf)\b", json.dumps(view, allow_nan=False))
                assert all(line.endswith(".") for line in view.get("lines", ()))


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_question_on_an_example_has_a_right_answer_and_reasons(name):
    check_every_question(Scenario(name))


@settings(max_examples=30)
@given(networks(inputs=3, weights=(0, 0.5), leaks=(0, 0.1, 1)))
def test_so_does_every_question_on_any_network(network):
    check_every_question(Scenario(network))


def scenario_in(options):
    cls = network_class(fan_in=2, inputs=4, **options)
    weak = cls.absent if cls.n_inputs else None
    network = random_network(cls, cls.n_inputs or 4, 4, seed=3)
    return Scenario(network, cls.fan_in, cls.weights, cls.kind, weak)


@pytest.mark.parametrize("options", CLASSES, ids=str)
def test_and_in_any_class(options):
    check_every_question(scenario_in(options))


def test_the_right_split_is_the_one_that_the_learn_page_tells():
    splits = 0
    for question in quiz("split", "diseases").questions:
        [right] = filter(question.is_right, answers(question))
        label = question.view(None)["options"][int(right)]
        told = frame(Scenario(), question.step)["sentence"]
        assert ("splits" in label) == ("splits" in told)
        assert label.startswith("None") == told.startswith("No input")
        splits += "splits" in label
    assert splits == 2


def test_a_ratio_is_a_pair_frequency_over_the_product_of_its_halves():
    network = example("chain").replace(leak=0.1)
    view = quiz("split", network).questions[0].view("0")
    _, frequencies, factors = view["cards"]
    together, apart = q(network, [0, 1]), q(network, [0]) * q(network, [1])
    [[label, *numbers]] = frequencies["rows"]
    assert label == "Y1, Y2"
    assert [*map(float, numbers)] == pytest.approx([together, apart, together / apart], abs=1e-3)
    assert factors["rows"] == [["Each parent shared with one output", numbers[-1]]]
    assert f"1.000 times as often, not {numbers[-1]}" in view["lines"][1]


@pytest.mark.parametrize(("name", "rights"), [("triangle", 1), ("star", 1), ("bad-bias", 2)])
def test_a_triple_is_given_where_pairs_fail_and_a_true_tie_has_two_right_answers(name, rights):
    question = quiz("split", name).questions[-1]
    sets = [row[0] for row in question.view(None)["cards"][1]["rows"]]
    assert sum(map(question.is_right, answers(question))) == rights
    assert ("Y1, Y2, Y3" in sets) == (rights == 1)


@pytest.mark.parametrize(
    ("kind", "network", "asks", "says"),
    [
        ("split", Network([[1, 1]]), False, "no split to predict"),
        ("split", Network([[0.5, 0.5]]), True, "ever splits"),
        ("split", example("chain").replace(p_off=1), False, "move p away"),
        ("name", Network([[1, 1]]), False, "no block to name"),
        ("name", Network([[0.5, 0.5]]), True, "only one block"),
        ("seq", Network([[1, 1]]), True, "no edge"),
    ],
)
def test_a_thin_scenario_says_what_it_lacks(kind, network, asks, says):
    questions, remark = quiz(kind, network)
    assert (bool(questions), says in remark) == (asks, True)


def test_an_seq_against_the_target_has_the_answer_that_the_learn_page_gives():
    given_answers = set()
    for question in quiz("seq", "diseases").questions:
        if "exact oracle" in question.sentence:
            word = "YES" if question.is_right("0") else "NO"
            assert frame(Scenario(), question.step)["sentence"].endswith(f"{word}.")
            given_answers.add(word)
    assert given_answers == {"YES", "NO"}


def test_an_seq_from_draws_is_marked_on_the_numbers_shown():
    questions = [each for each in quiz("seq", "diseases").questions if "draws" in each.sentence]
    assert {each.is_right("0") for each in questions} == {True, False}
    for question in questions:
        view = question.view(None)
        cut = float(re.search(r"α/2 = ([\d.]+)", view["sentence"])[1])
        refutes = [abs(float(a) - float(b)) > cut + 1e-9 for _, a, b in view["cards"][1]["rows"]]
        assert [*map(question.is_right, answers(question))] == [not any(refutes), *refutes]


@pytest.mark.parametrize("name", ["diseases", "twins"])
def test_a_name_is_right_exactly_when_it_is_short_and_fits_only_the_block(name):
    fan_in, most_names = example(name).fan_in, 0
    for question in quiz("name", name).questions:
        rows = [*question.structure.eta().tolist(), [1] * question.structure.n_outputs]
        for answer in answers(question):
            pairs = question.name(answer)
            fitting = tuple(i for i, row in enumerate(rows) if all(row[j] == w for j, w in pairs))
            assert question.is_right(answer) == (fitting == question.block and len(pairs) <= fan_in)
        most_names = max(most_names, sum(map(question.is_right, answers(question))))
    assert most_names > 1


def test_a_wrong_name_shows_its_strangers():
    question = next(each for each in quiz("name", "diseases").questions if len(each.learners) == 2)
    view = question.view("10")
    assert view["lines"][0] == "Your name also lets in block B. Aches would tell B from A."
    assert [x["classes"]["stray"] for x in view["cards"][0]["inputs"]] == [True, False]
    assert "leaves out block A itself" in question.view("01")["lines"][0]
    assert "not been found yet" in question.view("02")["lines"][0]


def test_a_large_network_is_cut_to_an_opening_whose_steps_are_the_whole_runs():
    scenario = Scenario(random_network(network_class(3, 0.5), 20, 14, seed=1))
    first = opening(scenario).network
    assert 1 < first.n_outputs <= MOST_OUTPUTS
    assert (first.eta != 1).any(axis=1).sum() <= MOST_INPUTS
    question = quiz_of("seq", opening(scenario)).questions[-1]
    whole, part = (frame(each, question.step) for each in (scenario, opening(scenario)))
    assert [whole[key] for key in ("lit", "queries")] == [part[key] for key in ("lit", "queries")]


def reopened(scenario, notebook):
    return Notebook(scenario.replace(exercise=notebook.text()))


def acted(scenario, *actions):
    for action in actions:
        notebook = Notebook(scenario)
        exercise_in_hand(scenario, notebook).act(*action)
        scenario = scenario.replace(exercise=notebook.text())
    return scenario


def test_only_the_first_answer_counts_and_the_score_outlasts_other_networks():
    here = acted(Scenario(), ("answer", "0"), ("answer", "1"), ("go", "3"), ("answer", "7"))
    assert Notebook(here).score() == (0, 1)
    there = here.replace(network="chain")
    assert exercise_in_hand(there, Notebook(there)).marks()[0] is None
    back = acted(there, ("answer", "1")).replace(network="diseases")
    sitting = exercise_in_hand(back, Notebook(back))
    assert (sitting.number, sitting.marks()[0], Notebook(back).score()) == (3, False, (1, 2))
    assert Notebook(acted(back, ("restart", "1"))).score() == (1, 1)


def test_a_link_from_the_first_release_keeps_its_answers():
    scenario = Scenario(exercise="kind=name&split=2&split-answers=1.1&for=b3e15c69")
    notebook = Notebook(scenario)
    exercise_in_hand(scenario, notebook)
    assert (notebook.score(), notebook.number("split")) == ((1, 2), 2)


@pytest.mark.parametrize(
    ("kind", "rights"),
    [
        ("away", ["rises", "falls", "stays", "rises", "stays", "falls"]),
        ("twins", ["Yes", "twins", "the same", "twins", "Yes"]),
        ("bias", ["0.05 and 0.25", "four times", "0.75", "0.25 and 0.5"]),
    ],
)
def test_the_engine_gives_the_answers_that_the_reasons_explain(kind, rights):
    assert kind in ON_EXAMPLES
    for question, words in zip(quiz_of(kind).questions, rights, strict=True):
        [right] = (option.label for option in question.options if option.is_right)
        assert words in right
        json.dumps(question.view("0"), allow_nan=False)


@pytest.mark.parametrize(
    "text",
    [
        "split=99&split-answers=9.x..00&split-work=²",
        "split=-1&against=7&game=x&asked=1e9&end=yes",
        "board=12&log=..1.zzzz.1111f.1{}11.0000111&asked=2",
        "x=" + "y" * 990,
    ],
)
def test_a_mangled_link_still_shows_an_exercise(text):
    scenario = Scenario(exercise=text)
    notebook = Notebook(scenario)
    assert Sitting("split", quiz("split", "diseases"), notebook).view().get("verdict") is None
    assert "cards" not in Game(opening(scenario), notebook).view()
    assert len(notebook.text()) <= MAX_TEXT_LENGTH


def game_on(scenario, against="own"):
    notebook = Notebook(scenario)
    notebook["against"] = against
    return Game(opening(scenario), notebook), notebook


def ask(game, picked, *rows, do="ask"):
    eta = [[0.5 if digit == "1" else 1 for digit in row] for row in rows]
    game.draw(Network(eta))
    game.act("work", picked)
    game.act(do, "")


def test_the_game_answers_up_to_renaming_and_a_double_click_costs_one():
    game, _ = game_on(Scenario("chain"))
    ask(game, "100", "100")
    ask(game, "110", "010", "000", "111", "100")
    ask(game, "100", "110", do="hand-in")
    game.act("hand-in", "")
    view = game.view()
    assert [each["answer"] for each in view["log"]] == ["NO", "YES", "NO"]
    assert view["sentence"].endswith("it follows from SEQ 1.")
    ask(game, "000", "001", "110", "011", "100", do="hand-in")
    par = exact_film(Scenario("chain")).run.result.queries
    assert game.view()["count"] == f"You have asked 3 SEQs. The block learner needs {par}."
    assert game.view()["sentence"].startswith("✓")


def test_a_guess_outside_the_class_is_named_and_costs_nothing():
    game, _ = game_on(Scenario("chain"))
    ask(game, "100", "100", "100", "100")
    view = game.view()
    assert (view["warning"], view["log"]) == ("Y1 has 3 parents; the fan-in allows 2.", [])
    with pytest.raises(InputError, match=r"every edge has η = 0\.5"):
        game.draw(Network([[0.3, 1, 1]]))


def test_no_view_depends_on_the_target_until_the_game_is_over():
    games = [game_on(Scenario(name, eta=[0.25, 0.5]))[0] for name in ("triangle", "star")]
    for game in games:
        ask(game, "110", "110", "100", "010")
    ours, theirs = (game.view() | {"count": None} for game in games)
    assert ours == theirs
    games[0].act("give-up", "")
    assert len(games[0].view()["cards"][1]["edges"]) == 6


@pytest.mark.parametrize("options", CLASSES, ids=str)
def test_a_hidden_network_is_in_the_class_survives_a_refresh_and_can_be_won(options):
    scenario = scenario_in(options)
    game, notebook = game_on(scenario, "4")
    target = game.setting.network
    scenario.network_class.require(target)
    assert Game(opening(scenario), reopened(scenario, notebook)).setting.network == target
    game.draw(Network(target.eta[::-1]))
    game.act("hand-in", "")
    assert game.is_over


def test_a_long_game_keeps_its_count_and_its_latest_seqs_in_the_link():
    scenario = Scenario("chain")
    game, notebook = game_on(scenario)
    for picked in ["111", "110"] * 50:
        ask(game, picked, "100", "010", "001")
    view = Game(opening(scenario), reopened(scenario, notebook)).view()
    assert "asked 100 SEQs" in view["count"]
    assert (view["log"][-1]["number"], 40 < len(view["log"]) < 100) == (100, True)


@pytest.mark.parametrize("kind", TITLES)
def test_every_exercise_opens_or_says_why_not_on_a_network_that_the_paper_excludes(kind):
    unequal = example("chain").replace(p_off=[0.3, 0.9, 0.5, 0.95])
    for network, barred in [
        (unequal, ("split", "seq")),
        (Network([[0.5, 0.5]] * 9), ("split", "seq", "name", "learner")),
    ]:
        app = started(Scenario(network, exercise=f"kind={kind}"), "exercises")
        assert (bool(app.info), bool(app.error)) == (kind in barred, False)
