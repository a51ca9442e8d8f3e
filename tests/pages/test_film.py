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
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.player import replay_html
from noisyor_core.views.learn.runs import traced_run
from noisyor_core.views.learn.steps import FIRST_WRONG
from tests.model.test_classes import CLASSES
from tests.reference import networks


def film_of(network, **fields):
    return Film(traced_run(Scenario(network, **fields), None))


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
        assert frame["line"] in [None, *(line["id"] for line in part["lines"])]
        if "note" not in frame and frame["answered"]:
            shown = part["rounds"][str(frame["round"])]["candidates"]
            assert frame["answered"] - 1 in [candidate["index"] for candidate in shown]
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
    verdict = check_frames(film)["frames"][-1]["note"]["verdict"]
    assert verdict == ("ambiguous" if name in ("twins", "bad-bias") else "certified")


@pytest.mark.parametrize("rows", [80, 20_000])
@pytest.mark.parametrize("options", CLASSES, ids=str)
def test_every_class_can_be_stepped(options, rows):
    network = noisyor_core.random(5, 5, 2, seed=1, **options)
    told = {key: options[key] for key in ("class_", "weak") if key in options}
    check_frames(film_of(network, rows=rows, aided=True, **told))


def test_a_band_is_named_by_what_only_its_block_feeds():
    target = noisyor_core.random(8, 10, 3, seed=4)
    film = film_of(target, oracle="exact")
    is_edge = film.run.result.network.eta != 1
    for picture in whole(film)["pictures"]:
        for band in picture["bands"]:
            fed, *unfed = band["name"].split(" − ")
            matching = np.ones(len(is_edge), dtype=bool)
            for text, wanted in [(fed, True), (" ".join(unfed), False)]:
                for number in re.findall(r"Y(\d+)", text):
                    matching &= is_edge[:, int(number) - 1] == wanted
            assert np.flatnonzero(matching).tolist() == band["inputs"]
        live = [band for band in picture["bands"] if band["live"]]
        rows = [band["row"] + n for band in live for n in range(len(band["inputs"]))]
        assert sorted(rows) == list(range(len(rows)))


def test_the_evidence_is_equation_4_against_the_frequencies():
    chain = example("chain")
    film, draws = film_of(chain), noisyor_core.sample(chain, 4000, seed=1)
    for place, shown in whole(film)["rounds"].items():
        for candidate in shown["candidates"]:
            network = film.candidate(int(place), candidate["index"])
            for subset, predicted in zip(candidate["subsets"], candidate["predicted"], strict=True):
                evidence = shown["subsets"][str(subset)]
                names = evidence["label"].split(", ")
                columns = draws[:, [chain.outputs.index(name) for name in names]]
                expected = q(network, map(network.outputs.index, names)), (~columns).all(1).mean()
                assert (predicted, evidence["observed"]) == pytest.approx(expected, abs=1e-6)


def test_only_the_triple_refutes_the_star():
    film = film_of(example("triangle"), oracle="exact")
    refuted = [
        shown["subsets"][str(candidate["refuting"])]["label"]
        for place, shown in whole(film)["rounds"].items()
        for candidate in shown["candidates"]
        if len(shown["outputs"]) == 3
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


def test_a_run_too_long_to_step_is_refused_with_its_size():
    with pytest.raises(InputError, match=r"decisions that .* the limit is 100,000"):
        film_of(noisyor_core.random(100, 1000, seed=0))


def test_a_name_cannot_end_the_replays_script():
    page = replay_html(film_of(Network([[0.5]], outputs=["</script><b>"])))
    assert page.count("</script>") == 1
    assert "<b>" not in page
