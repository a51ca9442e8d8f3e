"""`noisyor sweep`."""

import sys
from typing import Any

import click

import noisyor_core
from noisyor_core.cli.options import (
    INTERRUPTED,
    class_options,
    given,
    json_option,
    leak_option,
    p_off_option,
    print_json,
    progress_line,
    seed_option,
)


@click.command("sweep")
@click.option(
    "--against",
    type=click.Choice(["rows", "bias", "grid", "uniform", "spread", "size"], False),
    help="The experiment; rows by default.",
)
@class_options
@click.option("--outputs", type=int, help="The number of outputs of each random network.")
@click.option("--network", metavar="NETWORK.json", help="Learn this network, not random ones.")
@click.option("--example", metavar="NAME", help="Learn this example, such as triangle.")
@p_off_option
@leak_option
@click.option("--rows", metavar="N[,N…]", help="The sample sizes.")
@click.option("--at", metavar="P[,P…]", help="The biases to try, against bias or grid.")
@click.option("--sizes", metavar="N[,N…]", help="The numbers of outputs to try, against size.")
@click.option("--spreads", metavar="W[,W…]", help="How far apart the biases lie, against spread.")
@click.option("--oracle", metavar="NAME[,NAME…]", help="Any of threshold, likelihood and aided.")
@click.option("--alpha", metavar="A", help="The threshold's α; by default the gap at each p.")
@click.option("--runs", type=int, help="The number of runs at each point.")
@seed_option
@click.option("--workers", type=int, help="The most cores to use; all by default.")
@json_option
def command(as_json: bool, workers: int | None, **options: Any) -> None:
    """Learn many times, and print a table as CSV.

    \b
    --against rows     exact recovery against rows
    --against bias     exact recovery against p
    --against grid     exact recovery over a grid of p by rows
    --against uniform  Theorem 4.4: the same against rows, with p drawn uniformly
    --against spread   the paper's learner and the free one, as the biases spread
    --against size     SEQs of both learners against network size and fan-in

    By default each run has a new random network with 6 inputs, 8 outputs, fan-in 2, eta 0.5 and
    p 0.6, and the seed is 0. Ctrl-C stops the sweep and prints what is done.
    """
    sweep = noisyor_core.sweep(start=False, **given(options))
    try:
        with progress_line() as progress:
            sweep.run(workers, progress)
    except KeyboardInterrupt:
        click.echo(f"Stopped after {sweep.status()}.", err=True)
    if as_json:
        print_json(sweep.as_dict())
    else:
        click.echo(sweep.csv(), nl=False)
    sys.exit(0 if sweep.finished else INTERRUPTED)
