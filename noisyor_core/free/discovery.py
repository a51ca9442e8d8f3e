"""The free learner from end to end: a table in, its hidden causes out."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from noisyor_core.errors import InputError, check_progress
from noisyor_core.free.events import Event
from noisyor_core.free.faint import has_faint_edges, with_faint_edges
from noisyor_core.free.fitting import Fit, as_it_is, fit
from noisyor_core.free.misfits import unexplained
from noisyor_core.free.notes import flip_fits_better, lone_outputs, notes
from noisyor_core.free.numbers import Numbers
from noisyor_core.free.pairs import residual
from noisyor_core.free.results import Discovery
from noisyor_core.free.rows import Rows
from noisyor_core.free.search import MAX_CAUSES, Search, Steps, finish, independent, with_generation
from noisyor_core.free.states import cost_by_states
from noisyor_core.free.support import judged
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted, whole_number
from noisyor_core.model.table import Table

Progress = Callable[[float, str], None]

# Work goes with the cells that are on. The search explores on a sample, and settles on all rows.
_EXPLORED_CELLS, _FEWEST_EXPLORED = 8e5, 3_000
_MOST_CELLS, _MOST_ROWS = 1e8, 2e6  # for memory, and for sums in single precision
_EXACT_COST, _LAST_FIT = 5e7, 3e8  # the most for a step of the last fit, and for all of it
_USUAL_WORK = 2e9


def find_causes(
    table: Table,
    causes: int | None = None,
    *,
    start: Network | None = None,
    progress: Progress | None = None,
    trace: bool = False,
) -> Discovery:
    """Learn a network with free biases, weights and leaks. The same table gives the same answer.

    The search begins at `start` if there is one, and ends with `causes` inputs if that is given.
    `progress` hears the share done and a sentence, and may stop the search by raising.

    >>> from noisyor_core import Network, sample
    >>> network = Network([[0.2, 0.3, 0.4, 1, 1], [1, 1, 0.5, 0.2, 0.1]], [0.9, 0.7], leak=0.01)
    >>> found = find_causes(Table(sample(network, 4000, seed=1), tuple("ABCDE")))
    >>> found.verdict, [[edge.output for edge in cause.edges] for cause in found.causes]
    ('fitted', [['E', 'D', 'C'], ['A', 'B', 'C']])
    """
    check_progress(progress)
    _check(table, causes)
    rows = _sample(table, min(_MOST_ROWS, _MOST_CELLS / len(table.outputs)))
    wanted = max(_FEWEST_EXPLORED, _EXPLORED_CELLS * rows.total / (rows.times_on.sum() + 1))
    is_small = len(rows.counts) < 1.5 * wanted
    explored = rows if is_small else _sample(table, wanted)
    meter, events = _Meter(progress), list[Event]()

    def hear(event: Event) -> None:
        meter.doing = f"Searching: {counted(len(event.numbers.p_off), 'cause')} so far"
        if trace:
            events.append(event)

    first = None if start is None else _shared_causes(start)
    found = strict = finish(steps(rows, explored, causes, first, meter.spend), hear)
    if has_faint_edges(strict):
        meter.doing = "Adding faint edges"
        found = as_it_is(rows, with_faint_edges(strict, meter.spend))
        hear(Event("faint", found.numbers))
    elif not found.exact and unexplained(found, table.outputs):
        # The search cuts a dear fit short, and that alone can leave a pair astray.
        found = fit(rows, found.numbers, budget=_USUAL_WORK, spend=meter.spend)
    meter.doing = "Weighing the causes"
    final = _exactly(found, meter.spend)
    judgements, leaks = judged(found, final.numbers, table.outputs)
    order = np.lexsort((-found.worth, np.array([bool(each.reason) for each in judgements])))
    named = tuple(replace(judgements[i], name=f"Cause {n}") for n, i in enumerate(order, 1))
    numbers = Numbers(final.numbers.p_off[order], final.numbers.eta[order], final.numbers.leak)
    lone = lone_outputs(table.outputs, leaks)
    strays = unexplained(final, table.outputs)
    meter.doing = "Trying 0 and 1 the other way round"
    flip = flip_fits_better(explored, strict, bool(strays), meter.spend)
    if trace:
        events.append(Event("finished", numbers, final.log_likelihood / rows.total))
    return Discovery(
        network=numbers.network(table.outputs, [cause.name for cause in named]),
        causes=named,
        leaks=tuple(leaks),
        lone=lone,
        unexplained=strays,
        flip_fits_better=flip,
        log_likelihood=final.log_likelihood / rows.total,
        bic=float(len(numbers.chances()) * np.log(rows.total) - 2 * final.log_likelihood),
        exact=final.exact,
        rows=round(rows.total),
        notes=tuple(notes(table, rows, named, lone, flip)),
        events=tuple(events),
        pairs=rows.pairs if trace else None,
    )


def steps(
    rows: Rows,
    explored: Rows,
    n_causes: int | None = None,
    start: Numbers | None = None,
    spend: Callable[[float], None] = lambda cost: None,
) -> Steps:
    """The whole search, as events. `explored` is `rows`, or a sample of them."""
    search = Search(explored, spend)
    if start is None:
        start = independent(rows)
        if explored is not rows:  # pairs cost little, so the first causes come from all rows
            yield Event("residual", start)
            start = with_generation(rows, start, residual(rows.pairs, start))
            yield Event("born", start)
    best = yield from search.run(start)
    if explored is not rows:
        search = Search(rows, spend)
        best = yield from search.run(best.numbers, repairs=False)
    return best if n_causes is None else (yield from search.resize(best, int(n_causes)))


def _exactly(found: Fit, spend: Callable[[float], None]) -> Fit:
    """One last fit can afford the exact posterior where a whole search cannot."""
    rows, numbers = found.posterior.rows, found.numbers
    if not found.exact and cost_by_states(rows, len(numbers.p_off)) > _EXACT_COST:
        return found
    return fit(rows, numbers, budget=_LAST_FIT, exact_cost=_EXACT_COST, spend=spend)


class _Meter:
    """The work ahead is not known, so the share done nears 1 and never gets there."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress, self._spent, self.doing = progress, 0.0, "Searching"

    def spend(self, cost: float) -> None:
        self._spent += cost
        if self._progress:
            self._progress(self._spent / (self._spent + _USUAL_WORK), self.doing)


def _check(table: Table, causes: int | None) -> None:
    if not len(table.draws):
        raise InputError("The table has no rows to learn from.")
    if causes is not None:
        n_outputs = len(table.outputs)
        most = min(MAX_CAUSES, n_outputs * (n_outputs - 1) // 2)
        what = f"causes for {counted(n_outputs, 'output')}"
        refuse_above(most, whole_number(causes, "causes"), what, "Ask for fewer, or for no number.")


def _sample(table: Table, most: float) -> Rows:
    """A table may be sorted, so the sample is spread over all of it."""
    if len(table.draws) <= most:
        return Rows.of(table.draws, table.unknown)
    kept = np.sort(np.random.default_rng(0).choice(len(table.draws), int(most), replace=False))
    return Rows.of(table.draws[kept], None if table.unknown is None else table.unknown[kept])


def _shared_causes(network: Network) -> Numbers:
    """Identical inputs become one that is on more often, and inputs with one child become leaks."""
    eta, which = np.unique(network.eta, axis=0, return_inverse=True)
    p_off = np.ones(len(eta))
    np.multiply.at(p_off, which.ravel(), network.biases)
    merged = Numbers.of(network).with_causes(p_off, eta)
    return merged.keeping(merged.edges)
