"""`noisyor random`."""

from typing import Any

import click

import noisyor_core
from noisyor_core.cli.options import (
    class_options,
    given,
    json_option,
    leak_option,
    p_off_option,
    seed_option,
)


@click.command("random")
@class_options
@click.option("--outputs", type=int, help="The number of outputs.")
@p_off_option
@leak_option
@seed_option
@json_option
def command(as_json: bool, **options: Any) -> None:
    """Print a random network file.

    By default it has 6 inputs, 8 outputs, fan-in 2, eta 0.5 and p 0.6. It is JSON with or
    without --json.

    --eta, --p-off and --leak also take a range such as 0.1..0.7, from which every edge, input or
    output draws a number of its own.
    """
    from noisyor_core.formats.network_file import dump_network

    click.echo(dump_network(noisyor_core.random(**given(options))), nl=False)
