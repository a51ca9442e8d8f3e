"""`noisyor` with no command: open the app."""

import signal
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from noisyor_core.errors import InputError

_USUAL_PORTS = range(8501, 8601)
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(host: str, port: int | None, browser: bool) -> None:
    """Run the app until it is interrupted. With no port, take the first free one from 8501."""
    port = _free_port(host, _USUAL_PORTS if port is None else [port])
    from streamlit.web.cli import main as streamlit  # slow to import

    if browser:
        threading.Thread(target=_open_when_ready, args=(host, port), daemon=True).start()
    click.echo(_welcome(host, port))
    # As flags these outrank any STREAMLIT_* variable. The rest is in the config beside app.py.
    settings = {
        "server.address": host,
        "server.port": port,
        "server.headless": "true",
        "browser.gatherUsageStats": "false",
        # On 0.0.0.0, Streamlit's welcome asks an outside site for this machine's address.
        "logger.hideWelcomeMessage": "true",
        # A traceback shows this machine's paths. The terminal has it either way.
        "client.showErrorDetails": "full" if _is_private(host) else "none",
    }
    flags = [f"--{name}={value}" for name, value in settings.items()]
    # Ended outright, it would leave the sweeps' workers to be cleared up, with a warning.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(click.Abort):  # Ctrl+C is the usual way to stop
        streamlit(["run", str(_app_folder() / "app.py"), *flags], standalone_mode=False)


def _is_private(host: str) -> bool:
    return host in ("localhost", "127.0.0.1", "::1")


def _welcome(host: str, port: int) -> str:
    import psutil

    hosts = [host]
    if host in _LOOPBACK_OF:
        own = [each for card in psutil.net_if_addrs().values() for each in card]
        # An address with a % is bound to one cable, and browsers do not take it.
        hosts = [a.address for a in own if a.family == _family(host) and "%" not in a.address]
    lines = ["Noisy-OR Explorer is at", *(f"  {_address(each, port)}" for each in hosts)]
    if not _is_private(host):
        lines.append("Anyone who can reach this machine can use it: there is no password.")
    return "\n".join([*lines, "Ctrl+C stops it."])


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def _app_folder() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "_app" if (package / "_app").is_dir() else package.parent


def _free_port(host: str, ports: range | list[int]) -> int:
    for port in ports:
        if not 0 <= port <= 65535:
            raise InputError(f"The port must be from 0 to 65535, not {port}.")
        try:
            with socket.create_server((host, port), family=_family(host)) as probe:
                return probe.getsockname()[1]
        except OSError as error:
            reason = (error.strerror or str(error)).partition(" (while")[0]
    raise InputError(
        f"Cannot listen on {host}, port {port}: {reason}. Choose another --port or --host."
    )


def _open_when_ready(host: str, port: int) -> None:
    host = _LOOPBACK_OF.get(host, host)
    while True:
        try:
            socket.create_connection((host, port)).close()
            break
        except OSError:
            time.sleep(0.1)
    webbrowser.open(_address(host, port))
