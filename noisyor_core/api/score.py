"""`noisyor score` in Python."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from noisyor_core.api.evidence import refuse_impossible, rows_for
from noisyor_core.errors import check_progress
from noisyor_core.model.inference import posterior
from noisyor_core.model.network import Network, check_network
from noisyor_core.model.numbers import counted


@dataclass(frozen=True)
class Score:
    """How well a network predicts a table. Nearer to 0 is better."""

    log_likelihood: float
    """The natural logarithm of a row's chance, as a mean over the rows."""
    exact: bool
    standard_error: float
    """Of the computation alone, and so 0 if it is exact. Other rows would score otherwise."""
    rows: int
    outputs: int
    """How many have a known cell."""
    notes: tuple[str, ...]
    """How the table was read."""

    def _repr_html_(self) -> str:
        return f"<p>{self}</p>"

    def __str__(self) -> str:
        how = "exact" if self.exact else f"sampled, standard error {self.standard_error:.2g}"
        return (
            f"Mean log-likelihood of a row: {self.log_likelihood:.6f} ({how}), over "
            f"{counted(self.rows, 'row')} and {counted(self.outputs, 'output')}."
        )


def score(
    network: Network,
    table: Any,
    *,
    progress: Callable[[float, str], None] | None = None,
    **reading: Any,
) -> Score:
    """The mean log-likelihood of a row's known cells. The options are those of `read_table`.

    >>> round(score(Network([[0.5]], p_off=0.5), [[1], [0]]).log_likelihood, 4)
    -0.837
    """
    check_network(network)
    check_progress(progress)
    rows = rows_for(network, table, reading)
    found = posterior(network, rows.draws, rows.unknown, inputs=False, progress=progress)
    refuse_impossible(network, rows, found)
    return Score(
        float(found.log_likelihood.mean()),
        bool(found.exact.all()),
        float(np.linalg.norm(found.log_likelihood_error) / len(rows.draws)),
        len(rows.draws),
        network.n_outputs - (0 if rows.unknown is None else int(rows.unknown.all(axis=0).sum())),
        rows.notes,
    )
