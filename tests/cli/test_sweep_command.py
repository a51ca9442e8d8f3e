import csv
import io
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from noisyor_core import sweep
from noisyor_core.cli import noisyor

# The real command, which also says when its workers have been launched.
ANNOUNCING = """
import signal, sys
from noisyor_core.analysis.experiments import workers
from noisyor_core.cli import main

def announcing(*arguments, submit=workers._submit):
    workers._submit = submit
    batch = submit(*arguments)
    print("begun", file=sys.stderr, flush=True)
    return batch

signal.signal(signal.SIGINT, signal.default_int_handler)
workers._submit = announcing
main()
"""


def test_json_holds_the_table_and_the_command():
    outcome = CliRunner().invoke(noisyor, "sweep --rows 200 --runs 3 --seed 0 --json")
    assert json.loads(outcome.stdout) == sweep(rows=200, runs=3).as_dict()


def test_too_large_a_sweep_is_bad_input():
    outcome = CliRunner().invoke(noisyor, "sweep --runs 1000000")
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert "27,000,000 networks to learn" in outcome.stderr


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C as a terminal does")
def test_ctrl_c_while_the_workers_start_prints_what_is_done_and_no_traceback():
    options = ["sweep", "--rows", "300", "--oracle", "likelihood", "--runs", "1000000"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", ANNOUNCING, *options]
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        try:
            assert process.stderr.readline() == "begun\n"
            time.sleep(0.15)  # any moment must do, but this one finds the workers importing
            os.killpg(process.pid, signal.SIGINT)
            table, messages = process.communicate(timeout=60)
        finally:
            process.kill()
    runs = int(next(csv.DictReader(io.StringIO(table)))["runs"])
    assert messages == f"Stopped after {runs:,} of 1,000,000 runs.\n"
    assert process.returncode == 130
    assert table == sweep(rows=300, oracle="likelihood", runs=runs, workers=1).csv()
