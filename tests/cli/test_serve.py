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


def test_plain_streamlit_run_is_private_too():
    config = tomllib.loads(
        (Path(__file__).parents[2] / ".streamlit/config.toml").read_text("utf-8")
    )
    assert config["server"]["address"] == "127.0.0.1"
    assert config["server"]["showEmailPrompt"] is False
    assert config["browser"]["gatherUsageStats"] is False
