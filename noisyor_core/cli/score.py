"""`noisyor score`."""

from typing import Any

import click

import noisyor_core
from noisyor_core.cli.options import given, json_option, print_json, progress_line
from noisyor_core.cli.table_options import table_options


@click.command("score")
@click.argument("network_file", metavar="NETWORK.json")
@click.argument("table_file", metavar="TABLE.csv")
@table_options
@json_option
def command(network_file: str, table_file: str, as_json: bool, **options: Any) -> None:
    """Print how well a network predicts a table.

    The score is the natural logarithm of the chance of a row's known cells, as a mean over rows.
    """
    network = noisyor_core.load_network(network_file)
    with progress_line() as progress:
        found = noisyor_core.score(network, table_file, progress=progress, **given(options))
    if as_json:
        print_json(vars(found))
    else:
        click.echo("\n".join([str(found), *found.notes]))
