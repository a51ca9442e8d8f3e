"""A student's own SEQs: how they are written down, and what earlier answers already imply."""

from collections.abc import Iterable, Sequence
from itertools import compress
from textwrap import wrap
from typing import NamedTuple

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.model.network import Floats
from noisyor_core.model.numbers import written
from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Subnetwork
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.views.exercises.notebook import digits, fits


class Query(NamedTuple):
    outputs: tuple[int, ...]
    candidate: Structure

    def agrees(self, other: Structure, outputs: Iterable[int]) -> bool:
        kept = sorted(outputs)
        return self.candidate.subnetwork(kept) == other.subnetwork(kept)

    def answer(self, target: Structure) -> bool:
        return self.agrees(target, self.outputs)

    @property
    def rows(self) -> Subnetwork:
        return self.candidate.subnetwork(self.outputs)


def read_query(text: str, n_outputs: int, network_class: NetworkClass) -> Query | None:
    """A digit for each output, 1 if it is asked about; then a row of digits for each input.

    In a row 0 is no edge, and the others count the class's weights. None if it is not so.

    >>> read_query("10" "11" "01", 2, NetworkClass(2, (0.5,))).rows
    ((0.5,),)
    """
    values = (network_class.absent, *network_class.weights)
    n_cells = max(0, len(text) // n_outputs - 1) * n_outputs
    if not fits(text, [2] * n_outputs + [len(values)] * n_cells):
        return None
    cells = np.reshape(digits(text), (-1, n_outputs))
    candidate = Structure.of(np.array(values)[cells[1:]], network_class.absent)
    return Query(tuple(np.flatnonzero(cells[0]).tolist()), candidate)


def written_rows(eta: Floats, network_class: NetworkClass) -> str:
    """The rows of such a text."""
    values = (network_class.absent, *network_class.weights)
    if not np.isin(eta, values).all():
        listed = " or ".join(map(written, network_class.weights))
        raise InputError(f"In this game every edge has η = {listed}.")
    return "".join(f"{values.index(weight):x}" for weight in eta.flat)


def shortened(text: str, n_outputs: int) -> str:
    """The same SEQ for a link: without the outputs and the inputs that it does not see.

    >>> shortened("101" "110" "010", 3), lengthened("101" "10", 3)
    ('10110', '101100')
    """
    picked, *rows = wrap(text, n_outputs)
    seen = ("".join(compress(row, digits(picked))) for row in rows)
    return picked + "".join(row for row in seen if row.strip("0"))


def lengthened(text: str, n_outputs: int) -> str:
    picked = text[:n_outputs]
    template = "".join("{}" if digit == "1" else "0" for digit in picked)
    width = picked.count("1") or 1
    rows = wrap(text[n_outputs:], width)
    return picked + "".join(template.format(*row.ljust(width, "0")) for row in rows)


def foretold_by(query: Query, earlier: Sequence[Query], target: Structure) -> int | None:
    """The place of an earlier SEQ whose answer alone gives this one's."""
    for place, old in enumerate(earlier):
        common = set(query.outputs) & set(old.outputs)
        is_alike = query.agrees(old.candidate, common)
        if old.answer(target):
            if not is_alike or common == set(query.outputs):
                return place
        elif is_alike and common == set(old.outputs):
            return place
    return None
