"""A table as evidence about a network, for `infer` and `score`."""

from typing import Any

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.table import read_table
from noisyor_core.model.inference import Posterior, why_impossible
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted
from noisyor_core.model.table import Table


def rows_for(network: Network, source: Any, reading: dict[str, Any]) -> Table:
    """The table under the network's outputs: matched by name, or by place if it has no names."""
    table = read_table(source, **reading).matched_to(network.outputs)
    if not len(table.draws):
        raise InputError("The table has no rows.")
    return table


def refuse_impossible(network: Network, table: Table, found: Posterior) -> None:
    impossible = np.flatnonzero(found.log_likelihood == -np.inf)
    if len(impossible):
        first = impossible[0]
        on = table.draws[first]
        off = ~on if table.unknown is None else ~on & ~table.unknown[first]
        place = table.place(int(first)).replace("Row ", "row ", 1)
        raise InputError(
            f"{counted(len(impossible), 'row')} of {len(table.draws):,} cannot happen in this "
            f"network. In {place}, {why_impossible(network, on, off)}"
        )
