"""`noisyor learn` in Python."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from noisyor_core.certify.auto import learn_either_model, learn_free_model
from noisyor_core.certify.estimation.estimates import Estimation
from noisyor_core.certify.estimation.settings import Given
from noisyor_core.certify.findings import Findings
from noisyor_core.certify.paper_model import findings_of, learn_paper_model
from noisyor_core.certify.runs import Method, Progress, assumptions_for, run_learner
from noisyor_core.errors import InputError, check_progress, one_of
from noisyor_core.formats.table import read_table
from noisyor_core.limits import MAX_FAN_IN
from noisyor_core.model.network import Network, check_network, checked_names
from noisyor_core.model.numbers import Number, probability
from noisyor_core.model.table import Table
from noisyor_core.paper.classes import Kind, network_class
from noisyor_core.paper.learner import ALGORITHMS
from noisyor_core.paper.oracles import ORACLES
from noisyor_core.paper.queries import Assumptions

MODELS = ("auto", "paper", "free")


def learn(
    draws: Any = None,
    *,
    model: str = "auto",
    causes: int | None = None,
    outputs: Iterable[str] | None = None,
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
    on: object = None,
    leave_out: str | int | Iterable[str | int] | None = None,
    counts: str | int | None = None,
    layout: str | None = None,
    unaided: bool = False,
    trace: bool = False,
    progress: Progress | None = None,
) -> Findings:
    """Find the causes behind `draws` (an array, a DataFrame or a file), or query `target` exactly.

    The `model` "paper" has one p and one leak, and estimates whichever of `fan_in`, `eta`, `p_off`
    and `leak` are left out. "free" has a number for each input, edge and output; `causes` fixes
    how many it finds. "auto" takes the paper's if it is given p and η, a class or a way to run
    that learner, and otherwise tries both. `outputs` names the columns of a bare array.

    >>> from noisyor_core import equivalent, example, sample
    >>> net = example("diseases")
    >>> found = learn(sample(net, rows=4000, seed=1), outputs=net.outputs)
    >>> equivalent(found.network, net, within=0.05), found.verdict == "certified"
    (True, True)
    """
    _check_choices(draws, target, oracle, alpha, algorithm)
    check_progress(progress)
    method = Method(oracle or "likelihood", algorithm, not unaided)
    given = None if target else _given(fan_in, eta, p_off, leak, class_, weak, inputs, beta)
    is_told = not given or not given.lacks_p_or_eta
    needs_paper = is_told or bool(class_ or oracle) or method != Method()
    has_numbers = any(each is not None for each in (fan_in, eta, beta, p_off, leak))
    model = _model(model, causes, needs_paper, has_numbers)
    if target:
        if any(each is not None for each in (blank, on, leave_out, counts, layout, outputs)):
            raise InputError("Some options say how to read a table, and a target has none.")
        chosen = network_class(fan_in, eta, class_, weak, inputs, beta, like=target)
        told = assumptions_for(target, chosen)
        p_off = told.p_off if p_off is None else probability(p_off, "p_off")
        leak = told.leak if leak is None else probability(leak, "leak")
        run = run_learner(target, Assumptions(chosen, p_off, leak), None, method, trace, progress)
        return findings_of(Estimation(run, {}))

    assert given is not None
    table = read_table(draws, blank, on, leave_out=leave_out, counts=counts, layout=layout)
    table = table if outputs is None else _named(table, outputs)
    if model == "free":
        return learn_free_model(table, causes, progress)
    if model == "auto":
        return learn_either_model(table, given, trace, progress)
    least_fan_in = given.network_class.fan_in if given.has_fan_in else 1
    method.check_size(len(table.outputs), least_fan_in)  # before any estimating

    def method_at(told: Assumptions) -> Method:
        return method._replace(alpha=_alpha(alpha, told)) if oracle == "threshold" else method

    return learn_paper_model(table, given, method_at, trace, progress)


def _model(model: str, causes: int | None, needs_paper: bool, has_numbers: bool) -> str:
    """The model that the options leave, or "auto" if they leave both."""
    if one_of(MODELS, model, "The model") == "paper" and causes is not None:
        raise InputError("The paper's learner finds the number of causes itself. Leave that out.")
    if model != "free" and causes is None:
        return "paper" if needs_paper else model
    if needs_paper or has_numbers:
        raise InputError(
            "The free model, which a number of causes also asks for, finds every number from a "
            "table. Leave out the target, the class, p, the leak and the choice of learner."
        )
    return "free"


def _named(table: Table, outputs: Iterable[str]) -> Table:
    if table.has_names:
        raise InputError("The table names its columns already, so leave out outputs.")
    return replace(table, outputs=checked_names(outputs, len(table.outputs), "output"))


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
