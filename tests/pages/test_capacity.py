"""Large jobs take turns, and are refused when memory is short."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext

from noisyor_core.formats.scenario import Scenario
from pages.ui.server import capacity
from tests.pages.app import control, shown, started


def test_a_line_lets_a_few_work_in_the_order_of_coming():
    line, places = capacity.Line(places=2), [ExitStack() for _ in range(4)]
    with ExitStack() as stack:
        threads = [stack.enter_context(ThreadPoolExecutor(1)) for _ in places]
        turns = [
            thread.submit(place.enter_context, line.joined()).result()
            for thread, place in zip(threads, places, strict=True)
        ]
        assert [has_turn(0) for has_turn in turns] == [True, True, False, False]
        places[1].close()
        assert [has_turn(0) for has_turn in turns] == [True, False, True, False]


def test_a_job_within_a_job_keeps_its_place():
    line = capacity.Line(places=1)
    with line.joined() as outer:
        with line.joined() as inner:
            assert inner(0)
        assert outer(0)


def test_a_large_job_waits_for_its_turn_and_a_small_one_does_not(monkeypatch):
    turns = [False, False, False, True]
    monkeypatch.setattr(capacity.Line, "joined", lambda _: nullcontext(lambda _: turns.pop(0)))
    app = started(Scenario(seed=42), "sample")
    assert len(turns) == 4
    app.session_state.scenario = Scenario(rows=3_000_000, seed=42)
    assert not app.run().exception
    assert not turns
    assert "3,000,000 rows" in shown(app, "frequencies")["observed"]


def test_a_full_server_refuses_only_large_jobs(monkeypatch):
    monkeypatch.setattr(capacity, "memory_in_use", lambda: capacity.MEMORY_BUDGET)
    app = started(Scenario(rows=10_000_000, seed=41), "sample")
    assert "too little memory" in app.error[0].value
    control(app, "rows").set_value("1000").run()
    assert not app.error
