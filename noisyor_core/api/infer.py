"""`noisyor infer` in Python."""

import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, overload

import numpy as np

from noisyor_core.api.evidence import refuse_impossible, rows_for
from noisyor_core.errors import InputError, check_progress
from noisyor_core.model.inference import posterior
from noisyor_core.model.inference.case import Inference, infer_case
from noisyor_core.model.network import Floats, Network, check_network
from noisyor_core.model.numbers import counted


@dataclass(frozen=True, eq=False)
class RowChances:
    """The causes of each row of a table. `pandas.DataFrame(found.inputs)` makes a table of it."""

    inputs: dict[str, Floats]
    """For each input, Pr[on] in each row of the source: once if it has a count, and NaN if it was
    left out."""
    exact: bool
    standard_error: float
    """The largest among all the chances; 0 if they are exact."""
    rows: int
    size: str
    """How many rows and outputs were used, in words."""
    notes: tuple[str, ...]
    """How the table was read."""
    labels: dict[str, Sequence[Any]] = field(repr=False)
    """Each row's number in the source, its id or both."""

    def _repr_html_(self) -> str:
        import pandas as pd

        table = pd.DataFrame(self.inputs).round(3).to_html(max_rows=10, max_cols=20, na_rep="")
        # Jupyter would typeset a name that holds two dollar signs.
        return f'<div class="mathjax_ignore tex2jax_ignore"><p>{self}</p>{table}</div>'

    def __str__(self) -> str:
        how = "exact" if self.exact else f"sampled, standard error up to {self.standard_error:.2g}"
        return f"Pr[on] of {counted(len(self.inputs), 'input')} in {self.size} ({how})."


@overload
def infer(
    network: Network, *, given: Mapping[str, Any] | None = None, **more: Any
) -> Inference: ...
@overload
def infer(network: Network, table: Any, **reading: Any) -> RowChances: ...
def infer(
    network: Network,
    table: Any = None,
    *,
    given: Mapping[str, Any] | None = None,
    progress: Callable[[float, str], None] | None = None,
    **reading: Any,
) -> Inference | RowChances:
    """Pr[on] of every input and every other output, `given` some outputs as 1 or 0.

    With a `table` in its place, Pr[on] of every input in each row. It is read as `read_table`
    reads it, with the same options.

    >>> from noisyor_core import example
    >>> round(infer(example("diseases"), given={"Fever": 1}).inputs["Flu"], 3)
    0.606
    """
    check_network(network)
    check_progress(progress)
    if table is None:
        if reading:
            raise InputError(f"There is no table for the option {next(iter(reading))} to read.")
        return infer_case(network, {} if given is None else given)
    if given is not None:
        raise InputError("Give either a table or the states of some outputs, not both.")
    if isinstance(table, Mapping) and not any(map(np.ndim, table.values())):
        raise InputError(f"For one case, write given={reprlib.repr(table)}.")
    whole = rows_for(network, table, reading)
    rows = whole.uncounted()
    found = posterior(network, rows.draws, rows.unknown, progress=progress)
    refuse_impossible(network, rows, found)
    labels, is_used = rows.sources
    chances, notes = found.inputs, rows.notes
    if is_used is not None:
        chances = np.full((len(is_used), network.n_inputs), np.nan)
        chances[is_used] = found.inputs
        notes += ("Each row of the table gets one line, which is empty if the row is no draw.",)
    return RowChances(
        dict(zip(network.inputs, chances.T, strict=True)),
        bool(found.exact.all()),
        0.0 if found.exact.all() else float(found.inputs_error.max(initial=0)),
        len(chances),
        whole.size,
        notes,
        labels,
    )
