"""Sentences on constant and duplicated columns, which say little or mislead."""

from collections.abc import Iterator, Sequence

import numpy as np

from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.model.numbers import some_of

_FEWEST_ROWS = 20  # with fewer, columns are constant or equal by chance


def odd_columns(moments: Moments, names: Sequence[str]) -> Iterator[str]:
    tally = moments.tally
    if not tally.rows:
        yield "The table has no rows."
    if tally.rows < _FEWEST_ROWS:
        return
    if never := [names[j] for j in np.flatnonzero(moments.always_off).tolist()]:
        yield f"Never on, so with no sign of a cause: {some_of(never)}."
    if always := [names[j] for j in np.flatnonzero(moments.always_on).tolist()]:
        yield (
            f"Always on: {some_of(always)}. Inputs that are sometimes off cannot explain that; "
            "leave such columns out."
        )
    pairs = enumerate(moments.originals.tolist())
    if copies := [f"{names[j]} = {names[first]}" for j, first in pairs if first != j]:
        yield (
            f"Equal in every row: {some_of(copies)}. Only edges that never fail (η = 0) explain "
            "that; otherwise keep one column of each kind."
        )
