"""`noisyor learn` in Python."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from noisyor_core.certify.estimation.columns import odd_columns
from noisyor_core.certify.estimation.findings import Findings, estimate
from noisyor_core.certify.estimation.settings import Given
from noisyor_core.certify.runs import AnyOracle, Progress, Result, check_run_size, run
from noisyor_core.errors import InputError, check_progress, one_of
from noisyor_core.formats.table import Table, read_table
from noisyor_core.limits import MAX_FAN_IN
from noisyor_core.model.network import Network, check_network
from noisyor_core.model.numbers import Number, probability
from noisyor_core.model.structure import Structure
from noisyor_core.paper.classes import Kind, network_class
from noisyor_core.paper.incremental import ALGORITHMS
from noisyor_core.paper.oracles import ORACLES, ExactOracle, LikelihoodOracle, ThresholdOracle
from noisyor_core.paper.queries import Assumptions
from noisyor_core.paper.tally import Tally


def learn(
    draws: Any = None,
    *,
    fan_in: int | None = None,
    eta: Number | Iterable[Number] | None = None,
    p_off: Number | None = None,
    leak: Number | None = None,
    oracle: str | None = None,
    alpha: Number | None = None,
    target: Network | None = None,
    algorithm: str = "block",
    class_: str | None = None,
    weak: Number | None = None,
    inputs: int | None = None,
    beta: Number | None = None,
    blank: str | None = None,
    on: str | None = None,
    unaided: bool = False,
    trace: bool = False,
    progress: Progress | None = None,
) -> Findings:
    """Rebuild a network from `draws` (an array, a DataFrame or a file), or from `target` exactly.

    Whichever of `fan_in`, `eta`, `p_off` and `leak` are left out are estimated from the draws,
    except that the leak is 0 when both `eta` and `p_off` are given. `unaided` runs the paper's
    algorithm, with no pair screening and no rewiring.

    >>> from noisyor_core import equivalent, example, sample
    >>> chain = example("chain")
    >>> result = learn(sample(chain, rows=8000, seed=1), fan_in=2, eta=[0.5], p_off=0.6)
    >>> equivalent(result.network, chain), result.verdict == "certified"
    (True, True)
    """
    _check_choices(draws, target, oracle, alpha, algorithm)
    check_progress(progress)
    if target is not None:
        if blank is not None or on is not None:
            raise InputError("blank and on say how to read a table, and a target has none.")
        chosen = network_class(fan_in, eta, class_, weak, inputs, beta, like=target)
        chosen.require(target)
        assumptions = Assumptions(
            chosen,
            target.common_p_off if p_off is None else probability(p_off, "p_off"),
            target.common_leak if leak is None else probability(leak, "leak"),
        )
        exact = ExactOracle(Structure.of(target.eta, chosen.absent))
        result = run(exact, assumptions, target.outputs, algorithm, trace, progress, not unaided)
        return Findings(**vars(result))

    given = _given(fan_in, eta, p_off, leak, class_, weak, inputs, beta)
    table = draws if isinstance(draws, Table) else read_table(draws, blank=blank, on=on)
    aided = not unaided and oracle != "threshold"
    least_fan_in = given.network_class.fan_in if given.has_fan_in else 1
    check_run_size(len(table.outputs), least_fan_in, algorithm, aided)  # before any estimating
    tally = Tally(table.draws)

    def run_under(assumptions: Assumptions) -> Result:
        likelihood = LikelihoodOracle(tally, assumptions)
        answerer: AnyOracle = likelihood
        if oracle == "threshold":
            answerer = ThresholdOracle(likelihood, _alpha(alpha, assumptions))
        return run(answerer, assumptions, table.outputs, algorithm, trace, progress, aided=aided)

    if given.has_fan_in and not any(given.free):
        findings = Findings(**vars(run_under(given.assumptions(given.known))))
    else:
        as_searched = aided and algorithm == "block" and not trace
        rerun = None if as_searched else run_under
        findings = estimate(table.draws, tally, given, table.outputs, progress, rerun)
    notes = (*table.notes, *odd_columns(tally, table.outputs))
    return replace(findings, notes=notes, given=given, draws=table.draws)


def _given(
    fan_in: int | None,
    eta: Number | Iterable[Number] | None,
    p_off: Number | None,
    leak: Number | None,
    class_: str | None,
    weak: Number | None,
    inputs: int | None,
    beta: Number | None,
) -> Given:
    has_eta = eta is not None or beta is not None
    ceiling = MAX_FAN_IN if fan_in is None else fan_in
    chosen = network_class(ceiling, eta if has_eta else 0, class_, weak, inputs, beta)
    if chosen.kind is Kind.STRONG_WEAK and not has_eta:
        raise InputError("The class strong-weak needs eta: its strong weight is not estimated.")
    if leak is None and has_eta and p_off is not None:
        leak = 0
    return Given(
        chosen,
        has_fan_in=fan_in is not None,
        has_eta=has_eta,
        p_off=None if p_off is None else probability(p_off, "p_off"),
        leak=None if leak is None else probability(leak, "leak"),
    )


def _check_choices(
    draws: Any, target: Network | None, oracle: str | None, alpha: Number | None, algorithm: str
) -> None:
    if (draws is None) == (target is None):
        raise InputError("Give either draws to learn from or a target to query, and not both.")
    if target is not None:
        check_network(target, "The target")
    if oracle is not None:
        one_of(ORACLES, oracle, "The oracle")
    one_of(ALGORITHMS, algorithm, "The algorithm")
    if oracle is not None and (oracle == "exact") != (target is not None):
        raise InputError(f"The {oracle} oracle needs {'draws' if target else 'a target'}.")
    if alpha is not None and oracle != "threshold":
        raise InputError("alpha belongs to the threshold oracle; choose that oracle too.")


def _alpha(alpha: Number | None, assumptions: Assumptions) -> float:
    if alpha is not None:
        return probability(alpha, "alpha")
    from noisyor_core.analysis.gaps import class_gap  # only this oracle needs the analysis

    try:
        return class_gap(*assumptions)
    except InputError as error:
        raise InputError(f"Give alpha, as the class gap is out of reach. {error}") from None
