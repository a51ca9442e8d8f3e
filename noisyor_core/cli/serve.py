"""`noisyor` with no command: open the app."""

import re
import signal
import socket
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress

import click

from noisyor_core.errors import InputError
from noisyor_core.views.view import ASSETS

_USUAL_PORTS = range(8501, 8601)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(host: str, port: int | None, browser: bool, allow_host: Sequence[str] = ()) -> None:
    """Run the app until it is interrupted. With no port, take the first free one from 8501.

    It answers only to its own names and those in `allow_host`, so that no other site can pass
    itself off as the app by pointing a name at this machine.
    """
    for name in allow_host:
        if not re.fullmatch(r"\*|(\*\.)?[\w.-]+|[0-9a-fA-F]*(:[0-9a-fA-F]*){2,}", name):
            raise InputError(f"--allow-host takes a name such as class.example.org, not {name!r}.")
    is_private = host in _LOOPBACK and not allow_host
    port = _free_port(host, _USUAL_PORTS if port is None else [port])
    from streamlit.web.cli import main as streamlit  # slow to import

    if browser:
        threading.Thread(target=_open_when_ready, args=(host, port), daemon=True).start()
    addresses = _addresses(host)
    click.echo("\n  ".join(["Noisy-OR Explorer is at", *(_address(a, port) for a in addresses)]))
    if host not in _LOOPBACK:
        click.echo("Anyone who can reach this machine can use it: there is no password.")
    click.echo("Ctrl+C stops it.")
    # As flags these outrank any STREAMLIT_* variable. The rest is in the config beside app.py.
    settings = {
        "server.address": host,
        "server.port": port,
        "server.headless": "true",
        "browser.gatherUsageStats": "false",
        # On 0.0.0.0, Streamlit's welcome asks an outside site for this machine's address.
        "logger.hideWelcomeMessage": "true",
        # A traceback shows this machine's paths. The terminal has it either way.
        "client.showErrorDetails": "full" if is_private else "none",
    }
    flags = [f"--{name}={value}" for name, value in settings.items()]
    machine = [] if host in _LOOPBACK else [socket.gethostname(), f"{socket.gethostname()}.local"]
    flags += [f"--server.allowedHosts={n}" for n in (*_LOOPBACK, *addresses, *machine, *allow_host)]
    # Ended outright, it would leave the sweeps' workers to be cleared up, with a warning.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(click.Abort):  # Ctrl+C is the usual way to stop
        streamlit(["run", str(ASSETS.parent / "app.py"), *flags], standalone_mode=False)


def _addresses(host: str) -> list[str]:
    """Where a server that listens on this host can be reached."""
    if host not in _LOOPBACK_OF:
        return [host]
    import psutil

    own = [each for card in psutil.net_if_addrs().values() for each in card]
    # An address with a % is bound to one cable, and browsers do not take it.
    return [a.address for a in own if a.family == _family(host) and "%" not in a.address]


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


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
