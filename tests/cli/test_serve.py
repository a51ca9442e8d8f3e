import socket
import tomllib
from pathlib import Path

import pytest

from noisyor_core.cli.serve import serve
from noisyor_core.errors import InputError


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port}: .* Choose another --port"):
            serve("127.0.0.1", port, browser=False)


def test_an_impossible_port_is_refused():
    with pytest.raises(InputError, match="from 0 to 65535"):
        serve("127.0.0.1", 70_000, browser=False)


@pytest.mark.parametrize(
    ("host", "names", "details"),
    [("127.0.0.1", [], "full"), ("127.0.0.1", ["a.org"], "none"), ("0.0.0.0", [], "none")],
)
def test_other_machines_are_shown_no_traceback(host, names, details, monkeypatch, capsys):
    flags = []
    monkeypatch.setattr("noisyor_core.cli.serve._free_port", lambda *_: 8501)  # nothing listens
    monkeypatch.setattr("streamlit.web.cli.main", lambda words, **_: flags.extend(words))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    serve(host, None, browser=False, allow_host=names)
    assert f"--client.showErrorDetails={details}" in flags
    assert "--logger.hideWelcomeMessage=true" in flags
    assert {f"--server.allowedHosts={name}" for name in ["127.0.0.1", *names]} <= set(flags)
    said = capsys.readouterr().out
    assert "http://127.0.0.1:8501" in said
    assert ("no password" in said) == (host == "0.0.0.0")


@pytest.mark.parametrize("name", ["https://a.org", "a.org:80", "a.org/app", ""])
def test_a_name_to_allow_must_be_one(name):
    with pytest.raises(InputError, match="takes a name such as"):
        serve("127.0.0.1", None, browser=False, allow_host=[name])


def test_plain_streamlit_run_is_private_too():
    config = tomllib.loads(
        (Path(__file__).parents[2] / ".streamlit/config.toml").read_text("utf-8")
    )
    assert config["server"]["address"] == "127.0.0.1"
    assert "localhost" in config["server"]["allowedHosts"]
    assert config["server"]["showEmailPrompt"] is False
    assert config["browser"]["gatherUsageStats"] is False
