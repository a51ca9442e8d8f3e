"""`noisyor gap` in Python."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypedDict

from noisyor_core.analysis import wording
from noisyor_core.analysis.bad_biases import BadPair, bad_pairs
from noisyor_core.analysis.bounds import BadMeasureBound, largest_alphas
from noisyor_core.analysis.curves import Interval, measure
from noisyor_core.analysis.gaps import class_curve, network_curve
from noisyor_core.analysis.rows import rows_curve
from noisyor_core.analysis.twins import find_twin
from noisyor_core.errors import InputError, one_of
from noisyor_core.model.network import DEFAULT_P_OFF, Network
from noisyor_core.model.numbers import Number, probabilities, probability, written
from noisyor_core.paper.classes import NetworkClass, network_class
from noisyor_core.paper.oracles import frequencies_tested, hoeffding_rows

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from noisyor_core.views.view import View

_MOST_PAIRS_TOLD = 4


class GapAt(TypedDict):
    p_off: float
    gap: float
    rows: int | None
    """Hoeffding's number for α = gap; for a class, for one SEQ. None if no number suffices."""
    rows_by_likelihood: int | None
    """For a network: the rows predicted for 90% exact recovery. None if no number suffices."""


@dataclass(frozen=True)
class Gaps:
    """The class gap or the network gap, across biases. `print` gives it in words."""

    of: Literal["class", "network"]
    network_class: NetworkClass
    at: list[GapAt]
    alpha: float
    good: list[Interval]
    """Where the gap is at least α."""
    measure: float
    best_p_off: float | None
    best_gap: float
    bad: list[float] | None
    """The biases strictly between 0 and 1 where the gap is 0; None if it is 0 everywhere."""
    unique_polynomials: bool
    """For a network: whether none of its subnetworks has a twin in the class."""
    twins: tuple[Network, Network] | None
    """If there are any, a pair. For a network, its subnetwork and that subnetwork's twin."""
    twin: Network | None
    """For a network, a twin on all its outputs."""
    delta: float
    largest_alpha: float
    """Theorem 4.3: the largest α whose good biases have measure 1 − δ."""
    bad_measure_bound: float | None
    """Theorem 4.2's bound on 1 − measure. It does not apply to twins."""
    bad_pairs: list[BadPair] = field(repr=False)
    """For each bad bias, two networks that meet there and their exact polynomial."""
    cheapest_p_off: float | None
    """For a network, the bias that needs fewest rows by likelihood."""
    rows_refused: str | None
    """Why a network's rows by likelihood were not predicted, if it is too large for that."""
    leak: float
    network: Network | None = field(repr=False)

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def figure(self, of: str | None = None) -> "Figure":
        """Of the "gap", the "rows", the rows "near-bad" bias, or all "bad" biases against η.

        By default it is of the rows if they were predicted, and otherwise of the gap.
        """
        from noisyor_core.views.gaps.frames import figure_of

        return figure_of(self._view(of))

    def _repr_html_(self) -> str:
        from noisyor_core.views.notebook import card

        lines = list(self._lines())
        return card(
            " ".join(lines[: 2 if self.bad is None else 1 + min(len(self.at), 2)]), self._view()
        )

    def _view(self, of: str | None = None) -> "View":
        from noisyor_core.views.gaps import bad_biases, biases, frames, rows

        chosen, p_off = self.network_class, self.at[0]["p_off"] if self.at else DEFAULT_P_OFF
        network = self.network and self.network.replace(p_off=p_off)
        of = of or ("gap" if self.cheapest_p_off is None else "rows")
        if one_of(["gap", "rows", "near-bad", "bad"], of, "The figure") == "bad":
            return bad_biases.bad_biases_view(chosen.weights[0])
        if of == "gap":
            tabs = biases.gap_tabs(network, chosen, self.leak, p_off, self.alpha)
            return frames.tabs_view(tabs[::-1], f"The {self.of} gap against the bias p")
        if network is None:
            raise InputError("Rows are predicted for one network: give gap a network.")
        return (rows.rows_view if of == "rows" else rows.nearing_view)(network, chosen)

    def _lines(self) -> Iterator[str]:
        yield f"The {self.of} gap for {self.network_class}; p = Pr[input is off]."
        if self.bad is None:
            yield from self._why_flat()
        for at in self.at if self.bad is not None or self.cheapest_p_off is not None else ():
            yield f"  At p = {written(at['p_off'])} it is {at['gap']:.6g}: {self._cost(at)}."
        if self.cheapest_p_off is not None:
            yield f"Cheapest bias: p = {self.cheapest_p_off:g}."
        if self.rows_refused:
            yield f"The rows that the learner needs were not predicted. {self.rows_refused}"
        if self.bad is None:
            return
        if self.best_p_off is not None:
            yield f"Widest gap: {self.best_gap:.6g}, at p = {self.best_p_off:.6f}."
        yield f"Bad biases between 0 and 1, where it is 0: {wording.biases_listed(self.bad)}."
        for pair in self.bad_pairs[:_MOST_PAIRS_TOLD]:
            yield f"  At {wording.bias_in_words(pair.p_off)}, {pair.equation}."
        yield f"Good biases for α = {self.alpha:g}: {wording.intervals_listed(self.good)}."
        yield (
            f"Their measure is {self.measure:.6f}. The rest, {1 - self.measure:.6f}, is at most "
            f"{self.bad_measure_bound:.4g} by Theorem 4.2"
            + (", which says nothing above 1." if (self.bad_measure_bound or 0) > 1 else ".")
        )
        yield (
            f"The largest α whose good biases have measure {1 - self.delta:.12g} is "
            f"{self.largest_alpha:.6g} (Theorem 4.3)."
        )

    def _cost(self, at: GapAt) -> str:
        costs = []
        if at["rows_by_likelihood"]:
            rows = wording.about_rows(at["rows_by_likelihood"])
            costs.append(f"the learner finds this network 9 times in 10 from {rows}")
        if at["rows"]:
            job = " for one SEQ" * (self.of == "class")
            costs.append(f"Hoeffding asks for {wording.rows_in_words(at['rows'])}{job}")
        return "; ".join(costs) or "no number of rows is enough"

    def _why_flat(self) -> Iterator[str]:
        if self.twins is None:
            yield "It is 0 at every bias: with a leak of 1 every output is always on."
            return
        yield f"It is 0 at every bias, because of twins. {wording.TWINS}"
        yield f"Each bracket is one input's η towards {', '.join(self.twins[0].outputs)}:"
        for twin in self.twins:
            yield "  " + " ".join(f"({', '.join(map(written, row))})" for row in twin.eta.tolist())
        if self.twin:
            yield "The whole network has a twin, which --json gives."
        elif self.of == "network":
            yield "The other outputs break this tie: the whole network has no twin."


def gap(
    fan_in: int | None = None,
    eta: Number | Iterable[Number] | None = None,
    network: Network | None = None,
    at: Number | Iterable[Number] | None = None,
    alpha: Number = 0.01,
    *,
    delta: Number = 0.1,
    leak: Number | None = None,
    class_: str | None = None,
    weak: Number | None = None,
    inputs: int | None = None,
    beta: Number | None = None,
) -> Gaps:
    """The class's gap or, given a network, the network's. The class is by default its own.

    >>> gap(fan_in=2, eta="1/4").bad == [1 / 9]
    True
    """
    chosen = network_class(fan_in, eta, class_, weak, inputs, beta, like=network)
    level, share = probability(alpha, "alpha"), probability(delta, "delta")
    if level == 0:
        raise InputError("alpha must be above 0: every bias has a gap of at least 0.")
    if at is None:
        at = network.common_p_off if network else DEFAULT_P_OFF
    biases, own_bias = (
        probabilities(at, "at"),
        network.tied().common_p_off if network else DEFAULT_P_OFF,
    )
    leak = (network.common_leak if network else 0.0) if leak is None else probability(leak, "leak")
    network = network and network.replace(p_off=own_bias, leak=leak)
    curve = network_curve(network, chosen) if network else class_curve(chosen, leak)
    good = curve.good(level)
    tested = frequencies_tested(chosen.fan_in, network.n_outputs if network else None)
    needed, cheapest, refused = _predicted(network, chosen, biases)
    return Gaps(
        of="network" if network else "class",
        network_class=chosen,
        at=[
            GapAt(p_off=p, gap=size, rows=hoeffding_rows(size, tested), rows_by_likelihood=rows)
            for p, size, rows in zip(biases, curve(biases).tolist(), needed, strict=True)
        ],
        alpha=level,
        good=good,
        measure=measure(good),
        best_p_off=curve.best,
        best_gap=curve.peak,
        bad=None if curve.bad is None else list(curve.bad),
        unique_polynomials=curve.twins is None,
        twins=curve.twins and curve.twins.networks(chosen, own_bias, leak, network),
        twin=find_twin(network, chosen) if network and curve.twins else None,
        delta=share,
        largest_alpha=largest_alphas(curve, [share])[0],
        bad_measure_bound=None if curve.flat else BadMeasureBound.of(curve).at(level),
        bad_pairs=bad_pairs(curve, chosen, network),
        cheapest_p_off=cheapest,
        rows_refused=refused,
        leak=leak,
        network=network,
    )


def _predicted(
    network: Network | None, chosen: NetworkClass, biases: Sequence[float]
) -> tuple[list[int | None], float | None, str | None]:
    """The rows at each bias and the cheapest bias, or else why they are out of reach."""
    if network is None:
        return [None] * len(biases), None, None
    try:
        curve = rows_curve(network, chosen)
        pairs = zip(biases, curve(biases).tolist(), strict=True)
        needed = [math.ceil(rows) if rows < math.inf else curve.at(p) for p, rows in pairs]
    except InputError as error:
        return [None] * len(biases), None, str(error)
    return needed, curve.cheapest, None
