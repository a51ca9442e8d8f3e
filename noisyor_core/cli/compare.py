"""`noisyor compare`."""

from typing import TYPE_CHECKING

import click

import noisyor_core
from noisyor_core.cli.options import json_option, print_json, waiting_line

if TYPE_CHECKING:
    from noisyor_core.model.network import Network


@click.command("compare")
@click.argument("first", metavar="FIRST.json")
@click.argument("second", metavar="SECOND.json")
@json_option
def command(first: str, second: str, as_json: bool) -> None:
    """Say whether two networks are equivalent, twins, or how far apart."""
    ours, theirs = map(noisyor_core.load_network, (first, second))
    with waiting_line("Comparing the polynomials"):
        comparison = noisyor_core.compare(ours, theirs)
    if comparison.p_off is not None and _numbers(ours) != _numbers(theirs):
        click.echo("The files differ in p or the leak. The first's are used for both.", err=True)
    if as_json:
        print_json({key: value for key, value in vars(comparison).items() if key != "networks"})
    else:
        click.echo(comparison)


def _numbers(network: "Network") -> tuple[float, float]:
    return network.common_p_off, network.common_leak
