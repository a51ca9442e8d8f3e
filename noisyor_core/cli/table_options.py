"""The options of every command that reads a table, under the names of `read_table`'s arguments."""

import click

from noisyor_core.cli.options import Command

_OPTIONS = [
    click.option(
        "--blank",
        type=click.Choice(["unknown", "zero", "drop"], False),
        help="A blank cell is unknown, is off, or drops its row. By default its column decides.",
    ),
    click.option("--on", metavar="VALUE", help="The value that means on, such as 2 in 1/2."),
    click.option(
        "--leave-out",
        metavar="COLUMN",
        multiple=True,
        callback=lambda _context, _option, columns: columns or None,
        help="Read without this column, by name or number. May be repeated.",
    ),
    click.option("--counts", metavar="COLUMN", help="It says how many draws each row stands for."),
    click.option(
        "--layout",
        type=click.Choice(["wide", "baskets", "long"], False),
        help="A line is a cell for each output, a list of those that are on, or a single cell.",
    ),
]


def table_options(command: Command) -> Command:
    """Each option that is not given is None."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
