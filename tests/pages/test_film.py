"""The frames that the Learn page's player shows."""

import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import noisyor_core
from noisyor_core import InputError, Network, example
from noisyor_core.formats.scenario import ORACLES, Scenario
from noisyor_core.model.distribution import q
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.views.learn import costs
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.needs import rows_needed
from noisyor_core.views.learn.player import replay_html, result_player, scenario_player
from noisyor_core.views.learn.runs import traced_run
from noisyor_core.views.learn.steps import FIRST_WRONG
from pages.ui.upload import Upload
from tests.model.test_classes import CLASSES
from tests.pages.app import act, control, shown, started
from tests.reference import networks


def film_of(network, **fields):
    return Film(traced_run(Scenario(network, **fields)))


def whole(film):
    return json.loads(json.dumps(film.part(range(film.steps.count)), allow_nan=False))


def check_frames(film):
    part = whole(film)
    queries = [frame["queries"] for frame in part["frames"]]
    assert queries[-1] == film.run.result.queries
    assert set(np.diff(queries)) <= {0, 1}
    assert not re.search(r"\b(nan|inf)\b", json.dumps(part))
    for frame in part["frames"]:
        assert frame["sentence"].endswith(".")
        assert frame["line"] in [None, *(line[0] for line in part["lines"])]
        if "round" in frame:
            listed = part["rounds"][str(frame["round"])]["candidates"]
            assert frame["answered"] - 1 in [candidate["index"] for candidate in listed]
    return part


@given(
    networks(inputs=3, weights=(0, 0.5), leaks=(0, 0.1)),
    st.sampled_from(ORACLES),
    st.sampled_from(["block", "simple"]),
    st.sampled_from([0, 3, 60, 5000]),
    st.booleans(),
)
def test_every_run_has_a_frame_for_each_step(network, oracle, algorithm, rows, aided):
    check_frames(film_of(network, oracle=oracle, algorithm=algorithm, rows=rows, aided=aided))


@pytest.mark.parametrize("aided", [False, True])
@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_teaches_what_it_says(name, aided):
    film = film_of(example(name), rows=EXAMPLES[name].rows, aided=aided)
    note = check_frames(film)["frames"][-1]["note"]
    assert any("are twins" in line["text"] for line in note["lines"]) == (name == "twins")
    assert note["verdict"] == ("ambiguous" if name in ("twins", "bad-bias") else "certified")


@pytest.mark.parametrize("rows", [80, 20_000])
@pytest.mark.parametrize("options", CLASSES, ids=str)
def test_every_class_can_be_stepped(options, rows):
    network = noisyor_core.random(5, 5, 2, seed=1, **options)
    told = {key: options[key] for key in ("class_", "weak") if key in options}
    check_frames(film_of(network, rows=rows, aided=True, **told))


def test_a_block_is_named_by_what_only_its_block_feeds():
    target = noisyor_core.random(8, 10, 3, seed=4)
    film = film_of(target, oracle="exact")
    is_edge = film.run.result.network.eta != 1
    for picture in whole(film)["pictures"]:
        for block in picture["blocks"]:
            fed, *unfed = block["formula"].split(" − ")
            matching = np.ones(len(is_edge), dtype=bool)
            for text, wanted in [(fed, True), (" ".join(unfed), False)]:
                for number in re.findall(r"Y(\d+)", text):
                    matching &= is_edge[:, int(number) - 1] == wanted
            assert np.flatnonzero(matching).tolist() == block["inputs"]


def test_the_evidence_is_equation_4_against_the_frequencies():
    chain = example("chain")
    film, draws = film_of(chain), noisyor_core.sample(chain, 4000, seed=1)
    for place, each in whole(film)["rounds"].items():
        for candidate in each["candidates"]:
            network = film.candidate(int(place), candidate["index"])
            for subset, predicted in zip(candidate["subsets"], candidate["predicted"], strict=True):
                evidence = each["subsets"][str(subset)]
                names = evidence["label"].split(", ")
                columns = draws[:, [chain.outputs.index(name) for name in names]]
                expected = q(network, map(network.outputs.index, names)), (~columns).all(1).mean()
                assert (predicted, evidence["observed"]) == pytest.approx(expected, abs=1e-6)


def test_only_the_triple_refutes_the_star():
    film = film_of(example("triangle"), oracle="exact")
    refuted = [
        each["subsets"][str(candidate["refuting"])]["label"]
        for place, each in whole(film)["rounds"].items()
        for candidate in each["candidates"]
        if len(each["outputs"]) == 3
        and noisyor_core.equivalent(film.candidate(int(place), candidate["index"]), example("star"))
    ]
    assert set(refuted) == {"Y1, Y2, Y3"}


def test_the_first_wrong_decision_follows_only_right_ones():
    wrong_runs = 0
    for seed in range(12):
        target = noisyor_core.random(seed=seed)
        film, exact = film_of(target, rows=150, seed=seed), film_of(target, oracle="exact")
        assert (film.first_wrong is None) == noisyor_core.equivalent(
            film.run.result.network, target
        )
        if film.first_wrong is not None:
            wrong_runs += 1
            place, _ = film.steps.locate(film.within(FIRST_WRONG))
            ours, theirs = (
                [
                    moment.event.question.outcomes[moment.event.answer.chosen]
                    for moment in each.steps.moments[: place + 1]
                    if isinstance(moment.event, CandidatesTried)
                ]
                for each in (film, exact)
            )
            assert ours[:-1] == theirs[:-1]
            assert ours[-1] != theirs[-1]
    assert wrong_runs >= 5


def test_a_long_run_comes_in_parts_that_agree_with_the_whole():
    film = film_of(noisyor_core.random(20, 24, 3, [0.25, 0.5], seed=0), oracle="exact")
    frames = whole(film)["frames"]
    steps = film.part_around(1500)
    assert steps.start == 1000 < film.steps.count
    sentences = [frame["sentence"] for frame in film.part(steps)["frames"]]
    assert sentences == [frame["sentence"] for frame in frames[steps.start : steps.stop]]


def test_a_large_network_is_a_matrix_picture():
    film = film_of(noisyor_core.random(90, 150, 2, 0.25, seed=0), rows=20_000, aided=True)
    part = film.part(film.part_around(film.steps.count - 1))
    assert part["stage"] is None
    assert part["pictures"][-1]["matrix"].startswith("data:image/png")
    assert part["pictures"][-1]["columns"] == film.cast.outputs


def test_a_run_too_long_to_step_is_refused_with_its_size():
    with pytest.raises(InputError, match=r"decisions that .* the limit is 100,000"):
        film_of(noisyor_core.random(100, 1000, seed=0))


def test_a_name_cannot_end_the_replays_script():
    page = replay_html(film_of(Network([[0.5]], outputs=["</script><b>"])))
    assert page.count("</script>") == 1
    assert "<b>" not in page


def test_a_wrong_decision_shows_the_right_candidate_and_pairs_inputs_as_they_stand():
    target, checked = example("diseases"), 0
    for seed in range(1, 16):
        film = film_of(target, rows=50, seed=seed)
        if film.first_wrong is None:
            continue
        part = film.part(range(film.first_wrong, film.first_wrong + 1))
        [frame], [picture] = part["frames"], part["pictures"]
        # All that came before was right, so no edge is wrong and no input is a stranger.
        assert not any(edge["wrong"] for edge in picture["edges"])
        assert len(picture["inputs"]) == target.n_inputs
        if "round" in frame:
            checked += 1
            each = part["rounds"][frame["round"]]
            right = film.candidate(frame["round"], each["right"])
            columns = [target.outputs.index(name) for name in right.outputs]
            assert noisyor_core.equivalent(right, target.subnetwork(columns))
            assert each["right"] in [candidate["index"] for candidate in each["candidates"]]
            for subset in each["subsets"].values():
                outputs = map(target.outputs.index, subset["label"].split(", "))
                assert subset["true"] == pytest.approx(q(target, outputs), abs=1e-6)
    assert checked >= 8


@pytest.mark.parametrize("seed", range(4))
def test_blocks_are_lettered_as_they_appear(seed):
    pictures = whole(film_of(noisyor_core.random(8, 10, 3, seed=seed), oracle="exact"))["pictures"]
    settled = [sorted(block["letter"] for block in each["blocks"]) for each in pictures]
    assert all(letters == list("ABCDEFGH"[: len(letters)]) for letters in settled)


def test_learned_inputs_stand_where_the_target_draws_them():
    last = whole(film_of("diseases"))
    picture, target = last["pictures"][-1], last["frames"][-1]["note"]["diagrams"][0]
    ours, theirs = (
        sorted((each["inputs"][edge["from"]]["x"] / width, edge["to"]) for edge in each["edges"])
        for each, width in [(picture, last["stage"]["width"]), (target, target["width"])]
    )
    assert np.allclose(ours, theirs, atol=1e-3)


def test_a_result_plays_its_own_run_and_a_wide_table_keeps_its_names():
    target = noisyor_core.random(12, 26, 2, 0.25, seed=1)
    draws = noisyor_core.sample(target, 4000, seed=1)
    result = noisyor_core.learn(draws, fan_in=2, eta=0.25, p_off=target.p_off)
    data = result_player(result).data
    assert (data["queries"], data["hasTarget"]) == (result.queries, False)
    assert data["frames"][-1]["note"]["verdict"] == result.verdict
    assert [node["lines"] for node in data["stage"]["outputs"]] == [[y] for y in target.outputs]


def test_a_view_opens_at_the_scenarios_step():
    assert scenario_player(Scenario(step=9)).data["start"] == 9


def test_blocks_win_on_the_network_of_the_comparison():
    simple, block = (costs.costs_so_far(each)[-1] for each in ("simple", "block"))
    assert simple.seqs > 5 * block.seqs
    assert block.largest_seq <= costs.FAN_IN + 1 < simple.largest_seq == costs.OUTPUTS
    assert shown(started(Scenario(algorithm="both"), "learn"), "costs")["panels"]


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        (Scenario("triangle").replace(p_off=0.4), r"about [345]\d0 rows"),
        (Scenario("bad-bias"), "No number of rows"),
        (Scenario(oracle="threshold", alpha=0.2), "above the gap"),
        (Scenario(oracle="threshold"), r"Hoeffding's bound asks for [\d,]+ rows"),
        (Scenario(oracle="exact"), "^$"),
    ],
)
def test_the_page_says_how_many_rows_are_needed(scenario, words):
    assert re.search(words, rows_needed(scenario)[0])


def frame_on_show(app):
    data = shown(app, "player")
    return data["frames"][data["start"] - data["first"]]


def test_more_rows_keep_the_place_and_a_step_does_not_send_the_film_again():
    app = started(Scenario(rows=50, step=FIRST_WRONG), "learn")
    wrong = frame_on_show(app)
    control(app, "rows").set_value("5000").run()
    right = frame_on_show(app)
    assert ("flag" in wrong, "flag" in right) == (True, False)
    assert right["sentence"].partition("?")[0] == wrong["sentence"].partition("?")[0]
    assert right["sentence"].endswith("YES.")

    data = shown(app, "player")
    act(app, "player", "step", {"step": data["last"], "part": data["part"]})
    assert "frames" not in shown(app, "player")
    control(app, "rows").set_value("50").run()
    assert frame_on_show(app)["isLast"]


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"p_off": [0.3, 0.9, 0.5, 0.95]}, "one bias"),
        ({"eta": np.full((9, 6), 0.5), "inputs": None}, "outside the class"),
    ],
)
def test_a_network_that_breaks_the_assumptions_is_named_and_can_be_run_anyway(changes, says):
    app = started(Scenario(example("diseases").replace(**changes)), "learn")
    assert says in app.info[0].value.replace("\\", "")
    next(button for button in app.button if button.label == "Run it anyway").click().run()
    last = shown(app, "player")["frames"][-1]
    assert "not the target" in last["sentence"]
    assert last["note"]["firstWrong"]


def test_an_upload_plays_its_own_run_until_it_is_put_away():
    draws = noisyor_core.sample(example("chain"), 3000, seed=1)[:, :2]
    upload = Upload("t.csv", noisyor_core.learn(draws, fan_in=2, eta=0.5, p_off=0.6))
    app = started(Scenario(), "learn", upload_to_step=upload)
    assert [node["name"] for node in shown(app, "player")["stage"]["outputs"]] == ["Y1", "Y2"]
    next(button for button in app.button if button.label == "Back to the network").click().run()
    assert "from 4,000 draws" in frame_on_show(app)["sentence"]
