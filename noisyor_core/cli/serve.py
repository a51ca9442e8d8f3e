"""`noisyor` with no command: open the app."""

import socket
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from noisyor_core.errors import InputError

_USUAL_PORTS = range(8501, 8601)


def serve(host: str, port: int | None, browser: bool) -> None:
    """Run the app until it is interrupted. With no port, take the first free one from 8501."""
    port = _free_port(host, _USUAL_PORTS if port is None else [port])
    from streamlit.web.cli import main as streamlit  # slow to import

    if browser:
        threading.Thread(target=_open_when_ready, args=(host, port), daemon=True).start()
    # As flags these outrank any STREAMLIT_* variable. The rest is in the config beside app.py.
    settings = {
        "server.address": host,
        "server.port": port,
        "server.headless": "true",
        "browser.gatherUsageStats": "false",
    }
    flags = [f"--{name}={value}" for name, value in settings.items()]
    with suppress(click.Abort):  # Ctrl+C is the usual way to stop
        streamlit(["run", str(_app_folder() / "app.py"), *flags], standalone_mode=False)


def _app_folder() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "_app" if (package / "_app").is_dir() else package.parent


def _free_port(host: str, ports: range | list[int]) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        if not 0 <= port <= 65535:
            raise InputError(f"The port must be from 0 to 65535, not {port}.")
        try:
            with socket.create_server((host, port), family=family) as probe:
                return probe.getsockname()[1]
        except OSError as error:
            reason = (error.strerror or str(error)).partition(" (while")[0]
    raise InputError(
        f"Cannot listen on {host}, port {port}: {reason}. Choose another --port or --host."
    )


def _open_when_ready(host: str, port: int) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        try:
            socket.create_connection((host, port)).close()
            break
        except OSError:
            time.sleep(0.1)
    webbrowser.open(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
