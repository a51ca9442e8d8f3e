import threading

import pytest

from noisyor_core import InputError, equivalent, sweep
from noisyor_core.analysis.experiments.recovery import Recovery
from noisyor_core.formats.scenario import Scenario, scenario_from_query, scenario_to_query
from noisyor_core.paper.events import CandidatesTried
from noisyor_core.views.experiments.marks import marks_of
from noisyor_core.views.experiments.words import conclusion
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.runs import traced_run
from pages.ui.experiments.failures import first_slip, replay_changes
from pages.ui.experiments.jobs import Jobs
from tests.pages.app import control, shown, started


def endless(against="rows", seed=0):
    return sweep(against, rows=100, oracle="likelihood", runs=40_000, seed=seed, start=False)


def running(jobs, sweep, key):
    job = jobs.take_up(sweep, key)
    job.start()
    return job


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        threading.Event().wait(0.01)
    raise AssertionError("It never happened.")


def sweeps_ended():
    return all(thread.name != "sweep" for thread in threading.enumerate())


@pytest.fixture
def connected():
    numbers = {0, 1}
    yield numbers
    numbers.clear()
    wait_until(sweeps_ended)


@pytest.fixture
def browsers(connected):
    return Jobs(lambda: 0 in connected), Jobs(lambda: 1 in connected)


def test_a_lost_connection_pauses_its_own_sweep_and_loses_no_run(browsers, connected):
    job, other = (running(jobs, endless(), "same settings") for jobs in browsers)
    wait_until(lambda: job.sweep.runs_done)
    connected.remove(0)
    wait_until(lambda: not job.running)
    kept, before = job.sweep.runs_done, other.sweep.runs_done
    wait_until(lambda: other.sweep.runs_done > before)
    connected.add(0)
    assert browsers[0].take_up(endless(), "same settings") is job
    wait_until(lambda: job.sweep.runs_done > kept)


def test_a_sweep_begun_after_its_browser_went_ends_by_itself():
    job = running(Jobs(lambda: False), endless(), 1)
    wait_until(lambda: not job.running)
    assert job.sweep.runs_done == 1


def test_new_settings_stop_a_sweep_and_the_old_ones_find_its_results(browsers):
    jobs = browsers[0]
    first, beside = running(jobs, endless(), 1), running(jobs, endless("uniform"), 2)
    assert not jobs.take_up(endless(seed=1), 3).running
    wait_until(lambda: not first.running)
    assert beside.running
    assert jobs.take_up(endless(), 1) is first
    assert first.sweep.runs_done
    assert not first.running


def test_an_error_midway_is_kept_for_the_page_with_what_was_done(browsers, monkeypatch):
    def second_run_fails(design, run, point, measure=Recovery.measure):
        if run:
            raise InputError("Too many candidates.")
        return measure(design, run, point)

    monkeypatch.setattr(Recovery, "measure", second_run_fails)
    job = running(browsers[0], endless(), 1)
    wait_until(lambda: not job.running)
    assert (str(job.error), job.sweep.runs_done) == ("Too many candidates.", 1)


@pytest.mark.parametrize(
    "options",
    [
        {"against": "uniform", "rows": [400], "leak": 0.02},
        {"against": "bias", "example": "triangle", "rows": 2000, "at": ["1/9", 0.4]},
        {"class_": "strong-weak", "eta": 0.25, "weak": 0.9, "rows": [500]},
        {"class_": "per-input", "eta": "1/4,1/2", "rows": [1000], "outputs": 5},
    ],
    ids=str,
)
def test_the_learn_page_replays_each_run_from_its_link_and_opens_on_the_slip(options):
    result = sweep(runs=5, workers=1, **options)
    marks = [mark for each in marks_of(result).values() for mark in each]
    assert 0 < sum(mark.recovered for mark in marks) < sum(mark.runs for mark in marks)
    for mark, run in ((mark, run) for mark in marks for run in range(5)):
        left_over = Scenario(algorithm="simple", alpha=0.3, aided=True)
        link = scenario_to_query(left_over.replace(**replay_changes(result.design, mark, run)))
        scenario, faults = scenario_from_query(link)
        film = Film(traced_run(scenario))
        rounds = [event for event in film.run.result.trace if isinstance(event, CandidatesTried)]
        succeeded = equivalent(film.run.result.network, scenario.network) and (
            not mark.curve.strict or all(tried.answer.accepted for tried in rounds)
        )
        assert (faults, succeeded) == ([], run not in mark.failed)
        if not succeeded:
            assert film.within(first_slip(scenario, mark.curve.strict)) < film.steps.count - 1


def opened(settings):
    few = "rows.runs=20&bias.runs=20&uniform.runs=20&size.runs=20&grid.runs=20&sizes=1,4&outputs=3"
    rows = "rows.rows=0,500&uniform.rows=500&bias.rows=500&grid.rows=50,500&bias.oracle=likelihood"
    return started(Scenario(sweep=f"{few}&{rows}&{settings}"), "experiments")


def words_of(app):
    return " ".join(element.value for element in app.markdown)


def test_the_page_opens_on_two_curves_and_starts_nothing():
    app = started(Scenario(), "experiments")
    [panel] = shown(app, "plot")["panels"]
    curves = [mark for mark in panel["marks"] if mark["kind"] == "series"]
    assert [len(curve["x"]) for curve in curves] == [9, 9]
    assert "Nine runs in ten" in words_of(app)
    assert "No run yet" in words_of(opened("seed=1"))
    assert sweeps_ended()


def test_a_handful_of_runs_gives_no_conclusion():
    assert conclusion(sweep(rows=500, runs=5)).startswith("5 runs so far. It takes 20")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("against=nonsense", "The paper's bound asks for"),
        ("p_off=1", "give the same draws here"),
        ("alpha=0", "as α is 0"),
        ("eta=1/4,1/2", "twins"),
        ("class_=strong-weak", "The paper's bound asks for"),
        ("rows.targets=own", "The paper's bound asks for"),
        ("against=bias", "At the bad bias 0.111"),
        ("against=grid", "The line is predicted"),
        ("against=uniform", "proof guarantees"),
        ("against=uniform&eta=1/4,1/2", "promises nothing"),
        ("against=size", "where the block learner's take"),
    ],
)
def test_each_experiment_says_what_to_see(settings, words):
    app = opened(settings)
    app.button(key="sweep_run").click().run()
    wait_until(sweeps_ended)
    assert not app.run().exception
    assert not app.error
    assert words in words_of(app)


@pytest.mark.parametrize(
    ("settings", "words"),
    [("rows.runs=900000", "networks to learn"), ("inputs=<b>", "inputs must be a whole number")],
)
def test_bad_settings_are_named_and_can_be_mended(settings, words):
    app = opened(settings)
    assert words in app.error[0].value
    app.session_state.sweep_settings = True
    control(app.run(), "sweep_rows.runs").set_value("1")
    assert not control(app, "sweep_inputs").set_value("3").run().error
