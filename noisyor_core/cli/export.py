"""`noisyor export`."""

import click

import noisyor_core


@click.command("export")
@click.argument("network_file", metavar="NETWORK.json")
@click.option(
    "--to",
    required=True,
    type=click.Choice(["bif", "graphml", "dot", "tikz"], case_sensitive=False),
    help="bif for pgmpy and pyAgrum, graphml for graph tools, dot for Graphviz, tikz for LaTeX.",
)
def command(network_file: str, to: str) -> None:
    """Write a network in another tool's format."""
    click.echo(noisyor_core.export(noisyor_core.load_network(network_file), to), nl=False)
