"""`noisyor compare`."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

import noisyor_core
from noisyor_core.cli.options import json_option, print_json, waiting_line

if TYPE_CHECKING:
    from noisyor_core.api.compare import Comparison


@click.command("compare")
@click.argument("first", metavar="FIRST.json")
@click.argument("second", metavar="SECOND.json")
@json_option
def command(first: str, second: str, as_json: bool) -> None:
    """Say whether two networks are equivalent, twins, or how far apart."""
    ours, theirs = map(noisyor_core.load_network, (first, second))
    with waiting_line("Comparing the polynomials"):
        comparison = noisyor_core.compare(ours, theirs)
    if (ours.p_off, ours.leak) != (theirs.p_off, theirs.leak):
        click.echo("The files differ in p_off or leak. The first's are used for both.", err=True)
    if as_json:
        print_json(asdict(comparison))
    else:
        click.echo("\n".join(_in_words(comparison)))


def _in_words(found: "Comparison") -> Iterator[str]:
    from noisyor_core.model.numbers import counted, written

    bias = f"p = Pr[input is off] = {written(found.p_off)}"
    if found.renaming is not None:
        yield "Equivalent: the same network up to renaming inputs."
        yield from (f"  {ours} → {theirs}" for ours, theirs in found.renaming.items())
    elif found.same_polynomials:
        yield "Twins: not equivalent, yet with the same polynomials. No data can tell them apart."
    else:
        yield "Different: not equivalent, and their polynomials differ."
        if found.gap:
            subset = ", ".join(found.subset)
            yield f"At {bias} the pair gap is {found.gap:.6g}, on the outputs {{{subset}}}."
        else:
            yield f"At {bias} the pair gap is 0: tell them apart at another bias."
    if found.subsets_up_to:
        yield (
            "They differ on too many outputs to try every subset. This gap is over the subsets of "
            f"at most {counted(found.subsets_up_to, 'output')} and a smallest one whose "
            "polynomials differ, so the true gap may be larger."
        )
