"""`noisyor infer`."""

import math
import sys
from typing import TYPE_CHECKING, Any

import click

import noisyor_core
from noisyor_core.cli.options import given, json_option, print_json, progress_line
from noisyor_core.cli.table_options import table_options
from noisyor_core.errors import InputError

if TYPE_CHECKING:
    from noisyor_core.api.infer import RowChances
    from noisyor_core.model.inference.case import Inference


@click.command("infer")
@click.argument("network_file", metavar="NETWORK.json")
@click.argument("table_file", metavar="[TABLE.csv]", required=False)
@click.option(
    "--given",
    "states",
    metavar="OUTPUT=1|0",
    multiple=True,
    help="An output that is seen to be on or off. May be repeated.",
)
@table_options
@json_option
def command(
    network_file: str, table_file: str | None, states: tuple[str], as_json: bool, **options: Any
) -> None:
    """Print the chance that each hidden cause is on.

    With --given, also that of every other output. With a table, print CSV: a line for each of its
    rows, empty if the row is left out, and a column for each input.
    """
    network = noisyor_core.load_network(network_file)
    case = _parsed(states)
    if table_file is None:
        _print_case(noisyor_core.infer(network, given=case, **given(options)), as_json)
        return
    with progress_line() as progress:
        found = noisyor_core.infer(
            network, table_file, given=case or None, progress=progress, **given(options)
        )
    _print_rows(found, as_json)


def _parsed(states: tuple[str]) -> dict[str, str]:
    case: dict[str, str] = {}
    for state in states:
        name, equals, value = (part.strip() for part in state.rpartition("="))
        if not equals:
            raise InputError(
                f"Say whether it is on or off: --given {state}=1 or --given {state}=0."
            )
        if case.setdefault(name, value) != value:
            raise InputError(f"{name} is given twice, as {case[name]} and as {value}.")
    return case


def _print_case(found: "Inference", as_json: bool) -> None:
    if as_json:
        keys = "inputs outputs exact standard_error inputs_error outputs_error log_likelihood"
        print_json({key: getattr(found, key) for key in keys.split()})
    else:
        click.echo(found)


def _print_rows(found: "RowChances", as_json: bool) -> None:
    from noisyor_core.formats.chances import write_chances

    if as_json:
        inputs = {
            name: [None if math.isnan(x) else x for x in chances.tolist()]
            for name, chances in found.inputs.items()
        }
        labels = {name: [*map(str, column)] for name, column in found.labels.items()}
        print_json(vars(found) | {"inputs": inputs, "labels": labels})
        return
    click.echo("\n".join([*found.notes, str(found)]), err=True)
    write_chances(found.inputs, sys.stdout.buffer)
    sys.stdout.flush()  # here, where click turns a closed pipe into a quiet exit
