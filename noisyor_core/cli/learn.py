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
from noisyor_core.cli.table_options import table_options


@click.command("learn")
@click.argument("draws", metavar="[DRAWS.csv]", required=False)
@click.option(
    "--model",
    type=click.Choice(["auto", "paper", "free"], False),
    help="The paper's has one p and few weights, the free one any. Default: auto.",
)
@click.option("--causes", type=int, metavar="N", help="How many causes the free model finds.")
@table_options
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
@json_option
def command(target: str | None, as_json: bool, **options: Any) -> None:
    """Find the hidden causes behind a table, and say how far to trust them.

    With --eta and --p-off the paper's learner answers. Otherwise both models are tried, and
    whichever of --fan-in, --eta, --p-off and --leak are left out are estimated. A file named - is
    standard input.
    """
    from noisyor_core.cli import learn_report

    network = None if target is None else noisyor_core.load_network(target)
    with progress_line() as progress:
        result = noisyor_core.learn(target=network, progress=progress, **given(options))
    told = result.assumptions
    if options["inputs"] is not None and not (told and told.network_class.n_inputs):
        click.echo("--inputs was not used: in this class their number is learned.", err=True)
    if as_json:
        print_json(learn_report.as_dict(result))
    else:
        click.echo("\n".join(learn_report.in_words(result)))
