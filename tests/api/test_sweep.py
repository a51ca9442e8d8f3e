import csv
import io
import json
import shlex
from itertools import islice

import pytest
from click.testing import CliRunner

from noisyor_core import InputError, example, save_network, sweep
from noisyor_core.analysis.experiments import workers
from noisyor_core.analysis.rows import rows_by_likelihood
from noisyor_core.cli import noisyor

SMALL = {
    "rows": {"rows": [0, 2000], "outputs": 4},
    "bias": {"rows": 500, "at": [0, "1/9", 1], "outputs": 4},
    "grid": {"rows": [5, 500], "at": [0.3, 0.6], "outputs": 4},
    "uniform": {"rows": [50, 2000], "outputs": 4},
    "size": {"sizes": [1, 5], "fan_in": 2},
}
CLASSES = [
    {"eta": 0},
    {"eta": "1/4,1/2", "leak": 0.05},
    {"eta": "1/4,1/2", "class_": "per-output"},
    {"eta": "1/4,1/2", "class_": "per-input"},
    {"eta": 0.25, "class_": "strong-weak", "weak": 0.9},
    {"beta": "1/3"},
]


def printed_by(command):
    program, *arguments = shlex.split(command)
    assert program == "noisyor"
    outcome = CliRunner().invoke(noisyor, arguments)
    assert outcome.exit_code == 0, outcome.output
    return outcome.stdout


def command_in(text):
    return next(csv.DictReader(io.StringIO(text)))["command"]


@pytest.mark.parametrize("class_", CLASSES, ids=str)
@pytest.mark.parametrize("against", SMALL)
def test_every_experiment_runs_in_every_class_and_its_command_repeats_it(against, class_):
    result = sweep(against, runs=2, seed=5, workers=1, **SMALL[against], **class_)
    assert len(result.table) == len(result.design.points) * len(result.design.methods)
    json.dumps(result.as_dict(), allow_nan=False)
    assert printed_by(command_in(result.csv())) == result.csv()


def test_the_command_repeats_a_sweep_of_a_file_or_an_example(tmp_path):
    path = tmp_path / "my net's.json"
    save_network(example("chain").replace(leak=0.1), path)
    for source in ({"network": path}, {"network": path, "leak": 0}, {"example": "bad-bias"}):
        result = sweep(rows=300, runs=5, alpha="1/30", **source)
        assert printed_by(result.command) == result.csv()


def test_the_table_depends_on_the_seed_and_not_on_the_workers(monkeypatch):
    spread_out, in_batches = [], workers._in_batches

    def noting(pool, work, numbers, most_queued):
        spread_out.extend(numbers)
        return in_batches(pool, work, numbers, most_queued)

    def waiting_for_workers(*arguments, submit=workers._submit):
        batch = submit(*arguments)
        if not arguments[-1]:  # the empty batch that tells when the workers are up
            batch.result()
        return batch

    monkeypatch.setattr(workers, "HEAD_START_SECONDS", 0)
    monkeypatch.setattr(workers, "_in_batches", noting)
    monkeypatch.setattr(workers, "_submit", waiting_for_workers)
    options = {"against": "uniform", "rows": [200, 800], "runs": 20}
    alone = sweep(workers=1, **options).csv()
    assert not spread_out
    assert sweep(workers=2, **options).csv() == sweep(workers=50, **options).csv() == alone
    assert len(spread_out) == 2 * 39
    assert sweep(workers=1, seed=1, **options).table != sweep(workers=1, **options).table


def test_a_stopped_sweep_is_a_shorter_one_and_can_go_on():
    options = {"rows": [100, 400], "oracle": "likelihood"}
    stopped = sweep(runs=6, start=False, **options)
    assert stopped.table == []
    list(islice(stopped.steps(1), 1))
    assert [line["rows"] for line in stopped.table] == [100]
    list(islice(stopped.steps(1), 6))
    view = stopped.snapshot()
    assert printed_by(stopped.command) == stopped.csv() == sweep(runs=3, **options).csv()
    assert stopped.run().csv() == sweep(runs=6, **options).csv()
    assert view.status() == "3 of 6 runs"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"runs": 10**6}, "27,000,000 networks to learn"),
        ({"rows": 10**8}, "800,000,000 cells"),
        ({"rows": 10**7, "runs": 10**4}, "800,000,000,000 cells"),
        ({"outputs": 1000}, "1,000 outputs"),
        ({"inputs": 200, "outputs": 200}, "108,540,000 rounds"),
        ({"rows": range(1000)}, "1,000 points"),
        ({"against": "size", "beta": 0.1}, "wirings for the simple learner"),
        ({"against": "size", "rows": 5}, "rows belongs to a sweep against rows or bias"),
        ({"against": "uniform", "p_off": 0.5}, "p_off belongs to"),
        ({"against": "spread", "rows": [1, 2]}, "one number of rows"),
        ({"against": "time"}, "against must be one of"),
        ({"against": "size", "example": "chain"}, "needs random networks"),
        ({"example": "chain", "fan_in": 1}, "outside the class"),
        ({"example": "chain", "network": "a.json"}, "not both"),
        ({"example": "chain", "inputs": 3}, "needs random networks"),
        ({"network": 3}, "a Network or a path"),
        ({"rows": "1,500"}, "Write 1500"),
        ({"rows": "500,1,500,2,500"}, "Write 1500"),
        ({"against": "spread", "spreads": 0.9}, "leaves the range"),
        ({"rows": "many"}, "rows must be a whole number"),
        ({"rows": []}, "at least one value"),
        ({"oracle": "exact"}, "threshold, likelihood, aided"),
        ({"runs": 0}, "runs must be"),
        ({"workers": 0}, "workers must be"),
        ({"seed": -1}, "seed must be"),
    ],
    ids=str,
)
def test_bad_or_oversized_options_are_refused_by_name(options, message):
    with pytest.raises(InputError, match=message):
        sweep(**options)


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("500, 1,500, 2,500", (500, 1500, 2500)),
        ("4,000", (4000,)),
        ("100,300", (100, 300)),
        ("1000,250", (250, 1000)),
        ("100,300, 1000", (100, 300, 1000)),
        ("1,000; 10,000 1,000,000", (1000, 10_000, 10**6)),
        ("1e3, 50", (50, 1000)),
    ],
)
def test_rows_are_read_as_people_type_them(typed, rows):
    assert sweep(rows=typed, start=False).options["rows"] == rows


@pytest.mark.parametrize("against", SMALL)
def test_a_sweep_stopped_anywhere_gives_a_command_that_repeats_it(against):
    stopped = sweep(against, runs=2, start=False, **SMALL[against])
    for _ in stopped.steps(1):
        assert printed_by(stopped.command) == stopped.csv()


def test_a_map_has_the_predicted_rows_over_it():
    result = sweep("bias", example="triangle", at=[0.4, 0.75], rows=[20, 2000], runs=3)
    lines = [each for each in result.figure().data if each.name.startswith("Predicted")]
    assert len(lines) == 3
    triangle = example("triangle").replace(p_off=0.75)
    drawn = dict(zip(lines[0].x, lines[0].y, strict=True))
    assert drawn[0.75] == pytest.approx(rows_by_likelihood(triangle), abs=1)


def test_a_class_with_too_many_candidates_is_refused_before_any_run():
    sweep(fan_in=6, beta="1/4", start=False)
    with pytest.raises(InputError, match="2,985,984 candidates for one round"):
        sweep(fan_in=6, beta="1/11", start=False)
