"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

_QUIET_SECONDS = 1.0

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
        click.option("--inputs", type=int, help="The number of inputs, where it is needed."),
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
    """Report progress on a terminal's standard error, once work has taken a second."""
    start, width = monotonic(), 0

    def report(share: float, doing: str) -> None:
        nonlocal width
        if sys.stderr.isatty() and monotonic() - start > _QUIET_SECONDS:
            line = f"{share:4.0%} {doing}"
            width = max(width, len(line))
            click.echo(f"\r{line:{width}}", err=True, nl=False)

    try:
        yield report
    finally:
        if width:
            click.echo(f"\r{'':{width}}\r", err=True, nl=False)
