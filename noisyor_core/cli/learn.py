"""`noisyor learn`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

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

if TYPE_CHECKING:
    from noisyor_core.learning.runs import Result
    from noisyor_core.model.network import Network

_DOUBTS_SHOWN = 10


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
@click.option("--blank", type=click.Choice(["zero", "drop"], False), help="What a blank cell is.")
@click.option("--on", metavar="VALUE", help="The value that means on, in a table of 1 and 2, say.")
@json_option
def command(target: str | None, as_json: bool, **options: Any) -> None:
    """Rebuild a network from its draws, and say how far to trust it."""
    network = None if target is None else noisyor_core.load_network(target)
    with progress_line() as progress:
        result = noisyor_core.learn(target=network, progress=progress, **given(options))
    if as_json:
        print_json(_as_dict(result))
    else:
        click.echo("\n".join(_in_words(result)))


def _as_dict(result: "Result") -> dict[str, Any]:
    from noisyor_core.formats.network_file import network_to_dict
    from noisyor_core.learning.summary import explain_doubt, explain_verdict

    return {
        "network": network_to_dict(result.network),
        "verdict": result.verdict,
        "explanation": explain_verdict(result),
        "assumed": str(result.assumptions),
        "queries": result.queries,
        "largest_query": result.largest_query,
        "rival": result.rival and network_to_dict(result.rival),
        "doubts": [explain_doubt(doubt, result.network.outputs) for doubt in result.doubts],
        "rows_needed": result.rows_needed,
    }


def _in_words(result: "Result") -> Iterator[str]:
    from noisyor_core.learning.summary import explain_doubt, explain_verdict
    from noisyor_core.model.numbers import counted

    yield f"Verdict: {result.verdict}. {explain_verdict(result)}"
    yield f"Assumed: {result.assumptions}."
    yield (
        f"Asked {counted(result.queries, 'SEQ')}, "
        f"each on at most {counted(result.largest_query, 'output')}."
    )
    yield from _listing("Learned", result.network)
    if result.rival:
        yield from _listing("Its rival has", result.rival)
    if result.doubts:
        yield "\nDoubtful decisions:"
        for doubt in result.doubts[:_DOUBTS_SHOWN]:
            yield "  " + explain_doubt(doubt, result.network.outputs)
        if more := len(result.doubts[_DOUBTS_SHOWN:]):
            yield f"  … and {more} more, which --json lists."


def _listing(heading: str, network: "Network") -> Iterator[str]:
    from noisyor_core.model.numbers import counted, written
    from noisyor_core.model.structure import Structure

    yield f"\n{heading} {counted(network.n_inputs, 'input')} (η in brackets):"
    for name, edges in zip(network.inputs, Structure.of(network.eta).children, strict=True):
        yield f"  {name} → " + ", ".join(f"{network.outputs[j]} ({written(w)})" for j, w in edges)
