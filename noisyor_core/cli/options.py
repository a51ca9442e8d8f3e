"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

INTERRUPTED = 130
"""The exit status that a shell reports for Ctrl-C."""

_QUIET_SECONDS = 1.0
_TICK_SECONDS = 0.1

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
seed_option = click.option("--seed", type=int, help="The same seed gives the same result.")
p_off_option = click.option("--p-off", metavar="P", help="The bias p: Pr[an input is off].")
leak_option = click.option("--leak", metavar="P", help="Pr[an output fires with no cause].")


def class_options(command: Command) -> Command:
    """The options that describe a class, under the names of `network_class`'s arguments."""
    options = [
        click.option("--fan-in", type=int, help="The most parents that an output may have (k)."),
        click.option(
            "--eta",
            metavar="W[,W…]",
            help="The weight values: Pr[an active input fails to fire]. 0 is a plain OR.",
        ),
        click.option("--beta", metavar="W", help="Use every multiple of this below 1 as a weight."),
        click.option(
            "--class",
            "class_",
            type=click.Choice(["any", "per-output", "per-input", "strong-weak"], False),
            help="How the weights may be spread over the edges.",
        ),
        click.option("--weak", metavar="W", help="The weak weight ξ of the class strong-weak."),
        click.option(
            "--inputs",
            type=int,
            help="The number of inputs, where it is not learned.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that the user set, so that Python's defaults are the only ones."""
    return {name: value for name, value in options.items() if value is not None}


def print_json(content: dict[str, Any]) -> None:
    click.echo(json.dumps(content, ensure_ascii=False, allow_nan=False))


@contextmanager
def progress_line() -> Iterator[Callable[[float, str], None]]:
    """For work that reports its share done, and what it is doing."""
    with _status_line() as show:
        yield lambda share, doing: show(f"{share:4.0%} {doing}")


@contextmanager
def waiting_line(doing: str) -> Iterator[None]:
    """For work that cannot tell how much is left: count its seconds."""
    start, done = monotonic(), Event()

    def count() -> None:
        with _status_line() as show:
            while not done.wait(_TICK_SECONDS):
                show(f"{doing}: {monotonic() - start:.0f} s")

    counter = Thread(target=count)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()


@contextmanager
def _status_line() -> Iterator[Callable[[str], None]]:
    """A line on a terminal's standard error, shown once work has taken a second and then wiped."""
    start, width = monotonic(), 0

    def show(line: str) -> None:
        nonlocal width
        if sys.stderr.isatty() and monotonic() - start > _QUIET_SECONDS:
            width = max(width, len(line))
            click.echo(f"\r{line:{width}}", err=True, nl=False)

    try:
        yield show
    finally:
        if width:
            click.echo(f"\r{'':{width}}\r", err=True, nl=False)
