"""`noisyor gap`."""

from collections.abc import Iterator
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
        click.echo("\n".join(_in_words(gaps)))


def _as_dict(gaps: "Gaps") -> dict[str, Any]:
    content = vars(gaps) | {"network_class": str(gaps.network_class)}
    if gaps.twins:
        from noisyor_core.formats.network_file import network_to_dict

        content["twins"] = [network_to_dict(each) for each in gaps.twins]
        content["twin"] = gaps.twin and network_to_dict(gaps.twin)
    return content


def _in_words(gaps: "Gaps") -> Iterator[str]:
    from noisyor_core.analysis.wording import biases_listed, intervals_listed, rows_in_words
    from noisyor_core.model.numbers import written

    yield f"The {gaps.of} gap for {gaps.network_class}; p = Pr[input is off]."
    if gaps.bad is None:
        yield from _why_flat(gaps)
        return
    job = "to learn this network" if gaps.of == "network" else "for one SEQ"
    for at in gaps.at:
        rows = f"Hoeffding asks for {rows_in_words(at['rows'])} {job}"
        cost = rows if at["rows"] else "no number of rows is enough"
        yield f"  At p = {written(at['p_off'])} it is {at['gap']:.6g}: {cost}."
    if gaps.best_p_off is not None:
        yield f"Best bias: p = {gaps.best_p_off:.6f}, where it is {gaps.best_gap:.6g}."
    yield f"Bad biases between 0 and 1, where it is 0: {biases_listed(gaps.bad)}."
    yield f"Good biases for α = {gaps.alpha:g}: {intervals_listed(gaps.good)}."
    yield (
        f"Their measure is {gaps.measure:.6f}. The rest, {1 - gaps.measure:.6f}, is at most "
        f"{gaps.bad_measure_bound:.4g} by Theorem 4.2"
        + (", which says nothing above 1." if (gaps.bad_measure_bound or 0) > 1 else ".")
    )
    yield (
        f"The largest α whose good biases have measure {1 - gaps.delta:.12g} is "
        f"{gaps.largest_alpha:.6g} (Theorem 4.3)."
    )


def _why_flat(gaps: "Gaps") -> Iterator[str]:
    if gaps.twins is None:
        yield "It is 0 at every bias: with a leak of 1 every output is always on."
        return
    yield "It is 0 at every bias, because these twins have the same polynomials."
    yield f"Each bracket is one input's η towards {', '.join(gaps.twins[0].outputs)}:"
    yield from map(_rows, gaps.twins)
    if gaps.of == "network" and gaps.twin is None:
        yield "The other outputs break this tie: the whole network has no twin."
    elif gaps.twin:
        yield "The whole network has a twin, which --json gives."


def _rows(network: "Network") -> str:
    from noisyor_core.model.numbers import written

    return "  " + " ".join(f"({', '.join(map(written, row))})" for row in network.eta.tolist())
