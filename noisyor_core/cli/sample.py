"""`noisyor sample`."""

import sys
from typing import Any

import click

import noisyor_core
from noisyor_core.cli.options import given, json_option, seed_option


@click.command("sample")
@click.argument("network_file", metavar="NETWORK.json")
@click.option("--rows", type=int, help="The number of draws; 1,000 by default.")
@seed_option
@json_option
def command(network_file: str, as_json: bool, **options: Any) -> None:
    """Print draws of a network's outputs as CSV."""
    from noisyor_core.formats.table.writing import write_json, write_table

    network = noisyor_core.load_network(network_file)
    draws = noisyor_core.sample(network, **given(options))
    (write_json if as_json else write_table)(draws, network.outputs, sys.stdout.buffer)
    sys.stdout.flush()  # here, where click turns a closed pipe into a quiet exit
