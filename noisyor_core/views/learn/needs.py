"""How many rows a scenario's run needs, in one line."""

from functools import lru_cache

from noisyor_core.analysis.rows import RECOVERY, rows_by_likelihood
from noisyor_core.analysis.wording import about_rows, rows_in_words
from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.paper.oracles import frequencies_tested, hoeffding_rows
from noisyor_core.views.learn.runs import threshold_alpha, told_class


@lru_cache(maxsize=32)
def rows_needed(scenario: Scenario) -> tuple[str, int | None]:
    """The words, and the number if there is one. No words if it cannot be said."""
    chosen, fault = told_class(scenario)
    if scenario.oracle == "exact" or fault or not scenario.network.is_tied:
        return "", None
    if scenario.oracle == "threshold":
        return _by_threshold(scenario)
    try:
        rows = rows_by_likelihood(scenario.network, chosen)
    except InputError:
        return "", None
    if rows is None:
        return "No number of rows is enough: another wiring gives the same draws.", None
    words = f"It takes {about_rows(rows)} to be right in {RECOVERY:.0%} of runs"
    return f"{words}; certifying takes more.", None


def _by_threshold(scenario: Scenario) -> tuple[str, int | None]:
    alpha, source = threshold_alpha(scenario)
    gap, _ = threshold_alpha(scenario.replace(alpha=None))
    if alpha > gap * (1 + 1e-9):
        return f"α = {alpha:.3g} is above the gap ({gap:.3g}), so no number of rows is safe.", None
    tested = frequencies_tested(scenario.network_class.fan_in, scenario.network.n_outputs)
    rows = hoeffding_rows(alpha, tested)
    return f"α = {alpha:.3g} is {source}. Hoeffding's bound asks for {rows_in_words(rows)}.", rows
