"""The exercises' questions and marks, against slow and obvious references."""

import json
import re
from itertools import product

import pytest
from hypothesis import given, settings

from noisyor_core import Network, example
from noisyor_core.formats.scenario import MAX_TEXT_LENGTH, Scenario
from noisyor_core.model.distribution import q
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.paper.classes import network_class
from noisyor_core.paper.random_networks import random_network
from noisyor_core.views.exercises.game import Game
from noisyor_core.views.exercises.lesson import MOST_INPUTS, MOST_OUTPUTS, exact_film, opening
from noisyor_core.views.exercises.notebook import Notebook
from noisyor_core.views.exercises.quiz import Sitting
from noisyor_core.views.exercises.seqs import AgainstTarget, FromDraws
from pages.ui.exercises.desk import quizzes, score
from tests.model.test_classes import CLASSES
from tests.reference import networks


def quiz(kind, network, **fields):
    return quizzes(opening(Scenario(network, **fields)))[kind]


def answers(question):
    return ["".join(map(str, each)) for each in product(*map(range, question.choices))]


def frame(scenario, step):
    return exact_film(scenario).part(range(step, step + 1))["frames"][0]


def check_every_question(scenario):
    for each in quizzes(opening(scenario)).values():
        assert each.questions or each.remark
        for question in each.questions:
            every = answers(question)
            right = next(answer for answer in every if question.is_right(answer))
            for answer in (None, right, *every[:3], every[-1]):
                view = question.view(answer)
                assert not re.search(r"\b(nan|inf)\b", json.dumps(view, allow_nan=False))
                assert all(line.endswith(".") for line in view["lines"])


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
        assert ("none" in label or "not" in label) == told.startswith("No input")
        splits += "splits" in label
    assert splits == 2


def test_a_ratio_is_a_pair_frequency_over_the_product_of_its_halves():
    network = example("chain").replace(leak=0.1)
    view = quiz("split", network).questions[0].view("0")
    frequencies, factors = view["cards"][1]["tables"]
    together, apart = q(network, [0, 1]), q(network, [0]) * q(network, [1])
    [[label, *numbers]] = frequencies["rows"]
    assert label == "Y1"
    assert [*map(float, numbers)] == pytest.approx([together, apart, together / apart], abs=1e-3)
    assert factors["rows"] == [["that output", f"× {numbers[-1]}"]]
    assert f"at 1.000, but it is {numbers[-1]}" in view["lines"][1]


@pytest.mark.parametrize(("name", "rights"), [("triangle", 1), ("star", 1), ("bad-bias", 2)])
def test_a_triple_is_given_where_pairs_fail_and_a_true_tie_has_two_right_answers(name, rights):
    question = quiz("split", name).questions[-1]
    sets = [row[0] for row in question.view(None)["cards"][1]["tables"][0]["rows"]]
    assert sum(map(question.is_right, answers(question))) == rights
    assert ("Y1, Y2" in sets) == (rights == 1)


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
        if isinstance(question, AgainstTarget):
            word = "YES" if question.is_right("0") else "NO"
            assert frame(Scenario(), question.step)["sentence"].endswith(f"{word}.")
            given_answers.add(word)
    assert given_answers == {"YES", "NO"}


def test_an_seq_from_draws_is_marked_on_the_numbers_shown():
    questions = [each for each in quiz("seq", "diseases").questions if isinstance(each, FromDraws)]
    assert {each.is_right("0") for each in questions} == {True, False}
    for question in questions:
        view = question.view(None)
        cut = float(re.search(r"α/2 = ([\d.]+)", view["sentence"])[1])
        shown = view["cards"][1]["evidence"]
        observed = [shown["round"]["subsets"][s]["observed"] for s in shown["candidate"]["subsets"]]
        pairs = zip(shown["candidate"]["predicted"], observed, strict=True)
        refutes = [abs(a - b) > cut + 1e-9 for a, b in pairs]
        assert [*map(question.is_right, answers(question))] == [not any(refutes), *refutes]
        assert shown["candidate"]["refuting"] is None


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
    assert view["lines"][0] == "S(Fever) also lets in block A. Aches would tell A from D."
    assert [x["lines"] for x in view["cards"][0]["diagram"]["inputs"]] == [["stranger"], []]
    assert "leaves out block D itself" in question.view("01")["lines"][0]
    assert "not been found yet" in question.view("02")["lines"][0]


def test_a_large_network_is_cut_to_an_opening_whose_steps_are_the_whole_runs():
    scenario = Scenario(random_network(network_class(3, 0.5), 20, 14, seed=1))
    first = opening(scenario).network
    assert 1 < first.n_outputs <= MOST_OUTPUTS
    assert (first.eta != 1).any(axis=1).sum() <= MOST_INPUTS
    question = quizzes(opening(scenario))["seq"].questions[-1]
    whole, part = (frame(each, question.step) for each in (scenario, opening(scenario)))
    assert [whole[key] for key in ("lit", "queries")] == [part[key] for key in ("lit", "queries")]


def reopened(scenario, notebook):
    return Notebook(scenario.replace(exercise=notebook.text()))


def test_only_the_first_answer_counts_and_the_link_keeps_it_for_this_network_alone():
    scenario, notebook = Scenario(), Notebook(Scenario())
    sitting = Sitting("split", quiz("split", "diseases"), notebook)
    for do, value in [("answer", "0"), ("answer", "1"), ("go", "3"), ("answer", "7")]:
        sitting.act(do, value)
    notebook["kind"] = "seq"
    again = reopened(scenario, notebook)
    assert (again.number("split"), score(scenario, again)) == (3, (0, 1))
    elsewhere = reopened(Scenario("chain"), notebook)
    assert (elsewhere["kind"], score(Scenario("chain"), elsewhere)) == ("seq", (0, 0))
    sitting.act("restart", "1")
    assert score(scenario, notebook) == (0, 0)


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
    assert Sitting("split", quiz("split", "diseases"), notebook).view()["answer"] is None
    assert "target" not in Game(opening(scenario), notebook).view()
    assert len(notebook.text()) <= MAX_TEXT_LENGTH


def game_on(scenario, against="own"):
    notebook = Notebook(scenario)
    notebook["against"] = against
    return Game(opening(scenario), notebook), notebook


def work(game, picked, *rows):
    return (picked + "".join(rows)).ljust(len(game.view()["work"]), "0")


def test_the_game_answers_up_to_renaming_and_counts():
    game, _ = game_on(Scenario("chain"))
    game.act("ask", work(game, "100", "100"))
    game.act("ask", work(game, "110", "010", "000", "111", "100"))
    game.act("hand-in", work(game, "100", "110"))
    view = game.view()
    assert [each["answer"] for each in view["log"]] == ["NO", "YES", "NO"]
    assert view["sentence"].endswith("it follows from SEQ 1.")
    game.act("hand-in", work(game, "000", "001", "110", "011", "100"))
    par = exact_film(Scenario("chain")).run.result.queries
    assert game.view()["counts"] == [["You", 3], ["The block learner", par]]
    assert game.view()["sentence"].startswith("✓")


def test_a_guess_outside_the_class_is_named_and_costs_nothing():
    game, _ = game_on(Scenario("chain"))
    game.act("ask", work(game, "100", "100", "100", "100"))
    view = game.view()
    assert (view["warning"], view["log"]) == ("Y1 has 3 parents; the fan-in allows 2.", [])


def test_no_view_depends_on_the_target_until_the_game_is_over():
    games = [game_on(Scenario(name))[0] for name in ("triangle", "star")]
    for game in games:
        game.act("ask", work(game, "110", "110", "100", "010"))
    ours, theirs = ({**game.view(), "cue": None, "counts": None} for game in games)
    assert ours == theirs
    games[0].act("give-up", ours["work"])
    assert len(games[0].view()["target"]["edges"]) == 6


@pytest.mark.parametrize("options", CLASSES, ids=str)
def test_a_hidden_network_is_in_the_class_survives_a_refresh_and_can_be_won(options):
    scenario = scenario_in(options)
    cls = scenario.network_class
    game, notebook = game_on(scenario, "4")
    cls.require(game.target)
    assert Game(opening(scenario), reopened(scenario, notebook)).target == game.target
    values = [cls.absent, *cls.weights]
    rows = ["".join(str(values.index(w)) for w in row) for row in game.target.eta]
    game.act("hand-in", work(game, "0000", *(row for row in rows[::-1] if row.strip("0"))))
    assert game.is_over
    assert exact_film(scenario.replace(**game.setting)).run.target == game.target


def test_a_long_game_keeps_its_count_and_its_latest_seqs_in_the_link():
    game, notebook = game_on(Scenario())
    guess = work(game, "111000", "100000", "010000", "001000")
    for _ in range(100):
        game.act("ask", guess)
    view = Game(opening(Scenario()), reopened(Scenario(), notebook)).view()
    assert view["counts"][0] == ["You", 100]
    assert (view["log"][-1]["caption"], 40 < len(view["log"]) < 100) == ("100", True)
