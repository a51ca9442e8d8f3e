"""What a table's owner should know beside the causes."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from noisyor_core.free.fitting import Fit, fit
from noisyor_core.free.results import Cause, Interval
from noisyor_core.free.rows import Rows
from noisyor_core.free.search import Search, finish, independent
from noisyor_core.model.numbers import some_of
from noisyor_core.model.table import Table

_CLEAR_LEAD, _CLEAR_SHARE = 10.0, 0.01  # two searches differ by less than this through luck
_LONE_LEAK = 0.03


def lone_outputs(outputs: Sequence[str], leaks: Sequence[Interval]) -> tuple[str, ...]:
    """An input with one child is that child's leak, so a large leak may be one."""
    return tuple(name for name, leak in zip(outputs, leaks, strict=True) if leak.low > _LONE_LEAK)


def flip_fits_better(
    rows: Rows, found: Fit, is_misfit: bool, spend: Callable[[float], None]
) -> bool:
    """Tried where 1 is commoner than 0, or is fairly common in a table that misfits."""
    share_on = rows.times_on.sum() / max(1, rows.times_known.sum())
    if not len(found.numbers.p_off) or share_on < (0.25 if is_misfit else 0.5):
        return False
    flipped = Rows(rows.off, rows.unknown, rows.counts)
    search = Search(flipped, spend)
    rival = finish(search.run(independent(flipped)))
    own = found if found.posterior.rows is rows else fit(rows, found.numbers, budget=0)
    # By Akaike's criterion, which asks how well each would predict new rows.
    theirs, ours = (each.log_likelihood - len(each.numbers.chances()) for each in (rival, own))
    explained = own.log_likelihood - search.with_no_causes
    return bool(theirs - ours > max(_CLEAR_LEAD, _CLEAR_SHARE * explained))


def notes(
    table: Table, rows: Rows, causes: Sequence[Cause], lone: Sequence[str], flip: bool
) -> Iterator[str]:
    if flip:
        yield (
            "The table fits clearly better with 0 and 1 exchanged, as exam answers do: a cause "
            "then turns outputs to 0. Learn it again with 0 taken as on."
        )
    if rows.total < len(table.draws):
        yield f"A sample of {round(rows.total):,} of the {len(table.draws):,} rows was used."
    if lone:
        yield f"Often on with no shared cause, so a cause of its own, or a leak: {some_of(lone)}."
    if unfixed := [cause.name for cause in causes if cause.p_off is None]:
        yield (
            f"These rows cannot fix the numbers of {some_of(unfixed)}; "
            "the network holds one choice of many that fit as well."
        )
    is_constant = (rows.times_on == 0) | (rows.times_on == rows.times_known)
    if constant := [table.outputs[j] for j in np.flatnonzero(is_constant)]:
        yield f"The same in every row, so with no sign of a cause: {some_of(constant)}."
