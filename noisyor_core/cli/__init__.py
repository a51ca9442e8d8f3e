"""The `noisyor` command: one module a subcommand, each a thin face of its Python counterpart."""

import io
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from noisyor_core.cli.destination import with_destination
from noisyor_core.cli.options import INTERRUPTED
from noisyor_core.errors import InputError

COMMANDS = (
    "random",
    "sample",
    "learn",
    "infer",
    "score",
    "compare",
    "gap",
    "sweep",
    "export",
    "site",
)

_TYPED = click.core.ParameterSource.COMMANDLINE


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Loads only the subcommand that is run, and reports bad input without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command = import_module(f"{__name__}.{cmd_name}").command
        return command if cmd_name == "site" else with_destination(command)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None
        except MemoryError:
            raise _BadInput("There is not enough memory. Use fewer rows or outputs.") from None
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--port", type=click.IntRange(1, 65535), help="By default, the first free one.")
@click.option("--host", default="127.0.0.1", help="By default only this machine can connect.")
@click.option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="Another name that browsers may use for the app, such as a proxy's.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.version_option(package_name="noisyor-explorer")
@click.pass_context
def noisyor(
    context: click.Context,
    port: int | None,
    host: str,
    allow_host: tuple[str, ...],
    no_browser: bool,
) -> None:
    """Explore how a noisy-OR network is learned from its draws.

    With no command, open the app. Numbers may be fractions, such as 1/9.
    """
    if context.invoked_subcommand is None:
        from noisyor_core.cli.serve import serve

        serve(host, port, browser=not no_browser, allow_host=allow_host)
    elif any(context.get_parameter_source(name) is _TYPED for name in context.params):
        raise InputError(
            "Options before a command belong to the app: give no command, or none of them."
        )


def main() -> None:
    for stream, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, stream) is None:  # closed by the shell, or pythonw
            setattr(sys, stream, Path(os.devnull).open(mode))  # noqa: SIM115
    # Results are files as much as messages, so their encoding must not depend on the terminal's.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        noisyor(prog_name="noisyor")
    except OSError as error:  # a full disk, say; click itself ends quietly at a closed pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        sys.exit(f"Error: {error.strerror}. The output is incomplete.")
