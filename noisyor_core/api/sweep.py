"""`noisyor sweep` in Python."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from noisyor_core.analysis.experiments.counts import Counts, read_counts
from noisyor_core.analysis.experiments.design import Design
from noisyor_core.analysis.experiments.query_costs import QueryCosts
from noisyor_core.analysis.experiments.recovery import METHODS, Point, Recovery
from noisyor_core.analysis.experiments.spread import BiasSpread
from noisyor_core.analysis.experiments.sweep import Sweep
from noisyor_core.analysis.experiments.targets import Targets
from noisyor_core.certify.runs import Progress
from noisyor_core.errors import InputError, one_of
from noisyor_core.formats.network_file import load_network
from noisyor_core.model import examples
from noisyor_core.model.network import DEFAULT_P_OFF, Network, check_size
from noisyor_core.model.numbers import (
    Number,
    as_list,
    probabilities,
    probability,
    whole_number,
)
from noisyor_core.paper.classes import Kind, network_class

_ROWS = "30,100,300,1000,3000,10000,30000,100000,300000"
_GRID_ROWS = "30,100,300,1000,3000,10000,30000"
_ORACLES = ",".join(METHODS)

DEFAULTS: dict[str, dict[str, Any]] = {
    "rows": {"rows": _ROWS, "p_off": None, "oracle": _ORACLES, "runs": 100},
    "bias": {"rows": "50000", "at": None, "oracle": _ORACLES, "runs": 100},
    "grid": {"rows": _GRID_ROWS, "at": None, "oracle": "likelihood", "runs": 20},
    "uniform": {"rows": _ROWS, "oracle": _ORACLES, "runs": 100},
    "spread": {"rows": "4000", "spreads": "0,0.1,0.2,0.3,0.4,0.5,0.6", "p_off": None, "runs": 20},
    "size": {"sizes": "2,4,8,16,32", "p_off": None, "runs": 20},
}
"""Each experiment's own options. It refuses the others'."""

NETWORK_FILE = "network.json"
"""What the command calls a network that did not come from a file."""

_BIASES = (0.02, *(step / 20 for step in range(1, 20)), 0.98)
_MOST_BAD_BIASES = 20


def usual_networks(against: str) -> dict[str, Any]:
    """The random networks that an experiment learns unless it is told otherwise."""
    # Free numbers are only fixed where a cause has several children.
    inputs, outputs = (3, 10) if against == "spread" else (6, 8)
    fan_in = 3 if against == "size" else 2
    return {"inputs": inputs, "outputs": outputs, "fan_in": fan_in, "eta": "0.5"}


def sweep(
    against: str = "rows",
    *,
    inputs: int | None = None,
    outputs: int | None = None,
    fan_in: int | None = None,
    eta: Number | Iterable[Number] | None = None,
    beta: Number | None = None,
    class_: str | None = None,
    weak: Number | None = None,
    network: Network | str | os.PathLike | None = None,
    example: str | None = None,
    p_off: Number | None = None,
    leak: Number | None = None,
    rows: Counts | None = None,
    at: Number | Iterable[Number] | None = None,
    sizes: Counts | None = None,
    spreads: Number | Iterable[Number] | None = None,
    oracle: str | Iterable[str] | None = None,
    alpha: Number | None = None,
    runs: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
    start: bool = True,
) -> Sweep:
    """Learn many times, against "rows", "bias", "grid", "uniform", "spread" or "size".

    With `start=False` the sweep is only checked; its `run` method does the work.

    >>> result = sweep(rows=[50, 20_000], oracle="likelihood", runs=5)
    >>> [(line["rows"], line["recovered"]) for line in result.table]
    [(50, 0), (20000, 5)]
    """
    own = _own_options(
        against,
        rows=rows,
        at=at,
        sizes=sizes,
        spreads=spreads,
        oracle=oracle,
        p_off=p_off,
        runs=runs,
    )
    target, source = _target(network, example)
    if target is None:
        usual = usual_networks(against)
        inputs = whole_number(usual["inputs"] if inputs is None else inputs, "inputs", least=1)
        outputs = whole_number(usual["outputs"] if outputs is None else outputs, "outputs", least=1)
        shape = inputs, outputs
        check_size(*shape)
        fan_in = usual["fan_in"] if fan_in is None else fan_in
        eta = usual["eta"] if eta is None and beta is None else eta
        source = {"inputs": inputs, "outputs": outputs}
    chosen = network_class(fan_in, eta, class_, weak, inputs, beta, like=target)
    if target is not None:
        shape = target.n_inputs, target.n_outputs
        if against == "size" or inputs not in (None, shape[0]) or outputs not in (None, shape[1]):
            raise InputError("A given network has one size; any other needs random networks.")
        chosen.require(target)
    leak = probability((target.common_leak if target else 0) if leak is None else leak, "leak")
    targets = Targets(chosen, *shape, leak, target)
    if "p_off" in own:
        if p_off is None:
            p_off = target.common_p_off if target else DEFAULT_P_OFF
        own["p_off"] = probability(p_off, "p_off")
    if "at" in own:
        own["at"] = own["at"] or _usual_biases(targets)
    alpha = None if alpha is None else probability(alpha, "alpha")
    seed, runs = whole_number(seed, "seed"), own.pop("runs")

    build = {"size": _query_costs, "spread": _spread}.get(against, _recovery)
    design: Design = build(targets, own, alpha, seed)
    options = {"against": against} | source | _class_options(targets) | own
    options |= {"alpha": alpha, "seed": seed}
    given = {name.replace("_", "-"): value for name, value in options.items() if value is not None}
    result = Sweep(design, runs, given)
    return result.run(workers, progress) if start else result


def _own_options(against: str, **given: Any) -> dict[str, Any]:
    """The options of this experiment, checked, with defaults for those not given."""
    one_of(DEFAULTS, against, "against")
    own = DEFAULTS[against] | {name: value for name, value in given.items() if value is not None}
    for name in sorted(own.keys() - DEFAULTS[against].keys()):
        users = " or ".join(other for other in DEFAULTS if name in DEFAULTS[other])
        raise InputError(f"{name} belongs to a sweep against {users}, not against {against}.")
    own["runs"] = whole_number(own["runs"], "runs", least=1)
    for name in own.keys() & {"rows", "sizes"}:
        own[name] = read_counts(own[name], name, least=int(name == "sizes"))
    for name in ("at", "spreads"):
        if own.get(name) is not None:
            own[name] = tuple(sorted(set(probabilities(own[name], name))))
    if "oracle" in own:
        own["oracle"] = _oracles(own["oracle"])
    for name in (name for name, value in own.items() if isinstance(value, tuple) and not value):
        raise InputError(f"{name} needs at least one value.")
    if against == "spread" and len(own["rows"]) > 1:
        raise InputError("A sweep against spread takes one number of rows.")
    return own


def _oracles(names: str | Iterable[str]) -> tuple[str, ...]:
    listed = [one_of(METHODS, name, "Each oracle") for name in as_list(names, "oracle")]
    return tuple(method for method in METHODS if method in listed)


def _target(network: Any, example: str | None) -> tuple[Network | None, dict[str, Any]]:
    """The one network to learn, if there is one, and the option that names it."""
    if network is None and example is None:
        return None, {}
    if network is not None and example is not None:
        raise InputError("Give a network or an example, not both.")
    if example is not None:
        return examples.example(example), {"example": example}
    if isinstance(network, Network):
        return network, {"network": NETWORK_FILE}
    if not isinstance(network, str | os.PathLike):
        raise InputError(f"network must be a Network or a path, not a {type(network).__name__}.")
    return load_network(network), {"network": os.fspath(network)}


def _recovery(targets: Targets, own: dict[str, Any], alpha: float | None, seed: int) -> Design:
    biases = own.get("at", [own.get("p_off")])
    points = tuple(Point(rows, p_off) for p_off in biases for rows in own["rows"])
    return Recovery(targets, points, own["oracle"], alpha, seed)


def _spread(targets: Targets, own: dict[str, Any], alpha: float | None, seed: int) -> Design:
    if alpha is not None:
        raise InputError("alpha belongs to the threshold oracle, which this sweep does not use.")
    return BiasSpread(targets, own["spreads"], own["p_off"], own["rows"][0], seed)


def _usual_biases(targets: Targets) -> tuple[float, ...]:
    """An even grid, with the bad biases added: their dips can be narrower than a step."""
    bad = targets.curve.bad if targets.curve else None
    return tuple(sorted({*_BIASES, *(bad or ())[:_MOST_BAD_BIASES]}))


def _query_costs(like: Targets, own: dict[str, Any], alpha: float | None, seed: int) -> Design:
    """Every fan-in up to the class's, at each size. The inputs grow in step with the outputs."""

    def point(fan_in: int, n_outputs: int) -> Targets:
        n_inputs = max(1, round(n_outputs * like.n_inputs / like.n_outputs))
        check_size(n_inputs, n_outputs)
        counted = like.network_class.n_inputs and n_inputs
        chosen = replace(like.network_class, fan_in=fan_in, n_inputs=counted)
        return Targets(chosen, n_inputs, n_outputs, like.leak)

    fan_ins = range(1, like.network_class.fan_in + 1)
    points = tuple(point(fan_in, size) for fan_in in fan_ins for size in own["sizes"])
    return QueryCosts(points, own["p_off"], alpha, seed)


def _class_options(targets: Targets) -> dict[str, Any]:
    chosen = targets.network_class
    return {
        "fan_in": chosen.fan_in,
        "eta": chosen.weights,
        "class": None if chosen.kind is Kind.ANY else chosen.kind,
        "weak": chosen.absent if chosen.kind is Kind.STRONG_WEAK else None,
        "leak": targets.leak if targets.leak or targets.network else None,
    }
