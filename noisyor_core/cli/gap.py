"""`noisyor gap`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

import noisyor_core
from noisyor_core.cli.options import (
    class_options,
    given,
    json_option,
    leak_option,
    print_json,
    waiting_line,
)

if TYPE_CHECKING:
    from noisyor_core.api.gap import Gaps
    from noisyor_core.model.network import Network


@click.command("gap")
@class_options
@click.option("--network", metavar="NETWORK.json", help="This network's gap, not the class's.")
@click.option(
    "--at",
    metavar="P[,P…]",
    help="Biases, Pr[an input is off], to give the gap at (the network's, or 0.6).",
)
@click.option("--alpha", metavar="A", help="A bias is good where the gap is this or more (0.01).")
@click.option("--delta", metavar="D", help="The share of biases that may fail to be good (0.1).")
@leak_option
@json_option
def command(network: str | None, as_json: bool, **options: Any) -> None:
    """Find the biases at which data can tell networks apart, and those at which it cannot."""
    loaded = None if network is None else noisyor_core.load_network(network)
    with waiting_line("Searching for the closest networks"):
        gaps = noisyor_core.gap(network=loaded, **given(options))
    if options["inputs"] is not None and gaps.network_class.n_inputs is None:
        click.echo("--inputs was not used: this class has any number of them.", err=True)
    if as_json:
        print_json(_as_dict(gaps))
    else:
        click.echo(gaps)


def _as_dict(gaps: "Gaps") -> dict[str, Any]:
    from noisyor_core.formats.network_file import network_to_dict

    def files(networks: "Iterable[Network]") -> list[dict[str, Any]]:
        return [network_to_dict(each) for each in networks]

    content = {key: value for key, value in vars(gaps).items() if key != "network"}
    return content | {
        "network_class": str(gaps.network_class),
        "twins": gaps.twins and files(gaps.twins),
        "twin": gaps.twin and network_to_dict(gaps.twin),
        "bad_pairs": [
            pair._asdict()
            | {"networks": files(pair.networks), "polynomial": list(map(str, pair.polynomial))}
            for pair in gaps.bad_pairs
        ],
    }
