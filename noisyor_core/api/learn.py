"""`noisyor learn` in Python."""

from collections.abc import Iterable
from typing import Any

from noisyor_core.errors import InputError
from noisyor_core.formats.table import read_table
from noisyor_core.learning.incremental import ALGORITHMS
from noisyor_core.learning.oracles import ExactOracle, LikelihoodOracle, ThresholdOracle
from noisyor_core.learning.queries import Assumptions
from noisyor_core.learning.runs import AnyOracle, Progress, Result, run
from noisyor_core.learning.tally import Tally
from noisyor_core.model.classes import network_class
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import Number, probability
from noisyor_core.model.structure import Structure

ORACLES = ("likelihood", "threshold", "exact")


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
    trace: bool = False,
    progress: Progress | None = None,
) -> Result:
    """Rebuild a network from `draws` (an array, a DataFrame or a file), or from `target` exactly.

    >>> from noisyor_core import equivalent, example, sample
    >>> chain = example("chain")
    >>> result = learn(sample(chain, rows=8000, seed=1), fan_in=2, eta=[0.5], p_off=0.6)
    >>> equivalent(result.network, chain), result.verdict == "certified"
    (True, True)
    """
    _check_choices(draws, target, oracle, alpha, algorithm)
    chosen = network_class(fan_in, eta, class_, weak, inputs, beta, like=target)
    if target is not None:
        p_off = target.p_off if p_off is None else p_off
        leak = target.leak if leak is None else leak
    if p_off is None:
        raise InputError("Learning from draws needs p_off, the chance that an input is off.")
    assumptions = Assumptions(chosen, probability(p_off, "p_off"), probability(leak or 0, "leak"))

    answerer: AnyOracle
    if target is not None:
        chosen.require(target)
        answerer, outputs = ExactOracle(Structure.of(target.eta, chosen.absent)), target.outputs
    else:
        table = read_table(draws, blank=blank, on=on)
        answerer, outputs = LikelihoodOracle(Tally(table.draws), assumptions), table.outputs
        if oracle == "threshold":
            answerer = ThresholdOracle(answerer, _alpha(alpha, assumptions))
    return run(answerer, assumptions, outputs, algorithm, trace, progress)


def _check_choices(
    draws: Any, target: Network | None, oracle: str | None, alpha: Number | None, algorithm: str
) -> None:
    if (draws is None) == (target is None):
        raise InputError("Give either draws to learn from or a target to query, and not both.")
    if target is not None and not isinstance(target, Network):
        raise InputError(f"The target must be a Network, not a {type(target).__name__}.")
    if oracle not in (None, *ORACLES):
        raise InputError(f"The oracle must be one of {', '.join(ORACLES)}, not {oracle!r}.")
    if algorithm not in ALGORITHMS:
        raise InputError(f"The algorithm must be {' or '.join(ALGORITHMS)}, not {algorithm!r}.")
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
