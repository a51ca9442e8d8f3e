"""Which searches to make. Most real tables misfit, and they must be neither slow nor cluttered."""

from collections.abc import Sequence

from noisyor_core.certify.estimation.fitting import Fit
from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.certify.estimation.search import Search
from noisyor_core.certify.estimation.settings import Given
from noisyor_core.certify.runs import Progress, Result
from noisyor_core.certify.verdict import Verdict
from noisyor_core.model.sampling import Bits
from noisyor_core.paper.tally import Tally

_COARSE_ROWS = 80
_WIDE_OUTPUTS, _CORE_OUTPUTS = 80, 24


def searched(
    moments: Moments,
    draws: Bits,
    given: Given,
    outputs: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> tuple[Search, Result, Fit]:
    """The search that counts, its best run, and the fit behind that."""
    search, tally = Search(moments, given, outputs, progress), moments.tally
    if not any(given.free) or tally.rows <= _COARSE_ROWS:
        return search, *search.best()
    core = _on_core(moments, draws, given) if tally.n_outputs > _WIDE_OUTPUTS else None
    if core and core.verdict is Verdict.MISFIT:  # then nothing fits the whole table either
        found = search.at(core.assumptions)
        if found[0].verdict is Verdict.MISFIT:
            return search, *found
    found = search.best()
    if found[0].verdict is Verdict.MISFIT and not (core and core.verdict is Verdict.CERTIFIED):
        # The likeliest setting then piles up weak inputs to patch small faults. Counting the
        # whole table as a few rows finds a plainer network.
        coarse = Search(Moments(tally, _COARSE_ROWS / tally.rows), given, outputs, progress)
        if (plainer := coarse.best())[0].verdict is Verdict.MISFIT:
            return coarse, *plainer
    return search, *found


def _on_core(moments: Moments, draws: Bits, given: Given) -> Result:
    """The best run on a few closely linked outputs of a wide table."""
    links = moments.tally.association[moments.usable].sum(axis=1)
    core = draws[:, sorted(moments.around(int(moments.usable[links.argmax()]), _CORE_OUTPUTS))]
    return searched(Moments(Tally(core)), core, given)[1]
