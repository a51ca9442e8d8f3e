"""`noisyor learn`."""

from typing import Any

import click

import noisyor_core
from noisyor_core.cli.options import (
    class_options,
    given,
    json_option,
    leak_option,
    p_off_option,
    print_json,
    progress_line,
)


@click.command("learn")
@click.argument("draws", metavar="[DRAWS.csv]", required=False)
@click.option("--target", metavar="NETWORK.json", help="Query this network exactly, with no draws.")
@class_options
@p_off_option
@leak_option
@click.option(
    "--oracle",
    type=click.Choice(["likelihood", "threshold", "exact"], False),
    help="How SEQs are answered; likelihood by default on draws.",
)
@click.option("--alpha", metavar="A", help="The threshold's α; the class gap by default.")
@click.option("--algorithm", type=click.Choice(["block", "simple"], False), help="Default: block.")
@click.option("--unaided", is_flag=True, help="The paper's algorithm: no screening or rewiring.")
@click.option("--blank", type=click.Choice(["zero", "drop"], False), help="What a blank cell is.")
@click.option("--on", metavar="VALUE", help="The value that means on, in a table of 1 and 2, say.")
@json_option
def command(target: str | None, as_json: bool, **options: Any) -> None:
    """Rebuild a network from its draws, and say how far to trust it.

    Whichever of --fan-in, --eta, --p-off and --leak are left out are estimated, except that the
    leak is 0 when both --eta and --p-off are given. A file named - is standard input.
    """
    from noisyor_core.cli import learn_report

    network = None if target is None else noisyor_core.load_network(target)
    with progress_line() as progress:
        result = noisyor_core.learn(target=network, progress=progress, **given(options))
    if options["inputs"] is not None and result.assumptions.network_class.n_inputs is None:
        click.echo("--inputs was not used: in this class their number is learned.", err=True)
    if as_json:
        print_json(learn_report.as_dict(result))
    else:
        click.echo("\n".join(learn_report.in_words(result)))
