"""Pipes, a full disk, Ctrl-C and a lack of memory."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import noisyor_core
from noisyor_core import example, save_network
from noisyor_core.cli import noisyor
from noisyor_core.formats.network_file import dump_network

NOISYOR = [sys.executable, "-m", "noisyor_core"]


@pytest.fixture(autouse=True)
def _a_network_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_network(example("chain"), "net.json")


@pytest.mark.parametrize(
    "line",
    [
        "random --seed 1",
        "sample net.json --seed 1",
        "export net.json --to dot",
        "learn --target net.json",
        "compare net.json net.json --json",
        "sweep --runs 1 --rows 50 --workers 1",
    ],
)
def test_o_writes_in_utf_8_what_would_be_printed(line):
    printed = CliRunner().invoke(noisyor, line).stdout_bytes
    result = CliRunner().invoke(noisyor, f"{line} -o net.json")
    assert (result.exit_code, result.stdout) == (0, "")
    assert Path("net.json").read_bytes() == printed != b""


def test_o_spares_the_file_when_the_command_fails():
    before = Path("net.json").read_bytes()
    assert CliRunner().invoke(noisyor, "sample absent.json -o net.json").exit_code == 2
    assert Path("net.json").read_bytes() == before
    assert "no folder" in CliRunner().invoke(noisyor, "random -o absent/net.json").stderr


def test_a_dash_is_standard_input():
    network = dump_network(example("chain"))
    draws = CliRunner().invoke(noisyor, "sample - --rows 9000 --seed 1", input=network).stdout
    learned = CliRunner().invoke(noisyor, "learn - --eta 0.5 --p-off 0.6 --json", input=draws)
    assert json.loads(learned.stdout)["verdict"] == "certified"


@pytest.mark.parametrize("rows", [0, 1, 100_000])
def test_draws_as_json_are_written_in_blocks(rows):
    text = CliRunner().invoke(noisyor, f"sample net.json --rows {rows} --seed 0 --json").stdout
    assert json.loads(text)["draws"] == noisyor_core.sample(example("chain"), rows, 0).tolist()


@pytest.mark.parametrize("line", ["sample net.json --rows 1000000", "random --outputs 2000"])
def test_a_closed_pipe_ends_quietly(line):
    command = [*NOISYOR, *line.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["sample net.json", "random"])
def test_a_full_disk_is_one_line_and_a_failure(line):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*NOISYOR, *line.split()], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr == b"Error: No space left on device. The output is incomplete.\n"


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [(KeyboardInterrupt, 130, "Stopped."), (MemoryError, 2, "not enough memory")],
)
def test_ctrl_c_and_a_lack_of_memory(fault, status, message, monkeypatch):
    def interrupted(**options):
        raise fault

    monkeypatch.setattr(noisyor_core, "learn", interrupted)
    result = CliRunner().invoke(noisyor, "learn --target net.json", catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
