"""The pair gap: the largest difference in Q_Y between two networks on the same outputs."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np

from noisyor_core.analysis.curves import GapCurve
from noisyor_core.analysis.identity import telling_subset
from noisyor_core.analysis.polynomials import Difference, degree, q_factors
from noisyor_core.limits import refuse_above
from noisyor_core.model.distribution import silence
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.structure import Structure

MAX_DEGREE = 60
MOST_SUBSETS = 2**16

_MOST_EDGES_READ = 10_000_000
_ROUNDING = 1e-14  # relative to Q_Y

Subset = tuple[int, ...]


@dataclass(frozen=True)
class SubsetsTried:
    """The subsets over which a pair gap is taken."""

    subsets: tuple[Subset, ...]
    up_to: int | None
    """All subsets of this size or less were tried. None if no other could give a larger gap."""
    telling: Subset | None
    """A smallest subset whose polynomials differ; None if they are all the same."""


def subsets_to_try(network: Network, other: Network, most: int = MOST_SUBSETS) -> SubsetsTried:
    """Choose about `most` subsets at most, smallest first. Outputs must be in the same order.

    An output with a common leak that only common inputs feed shrinks both Q_Y alike, so it never
    widens the gap.
    """
    ours, theirs = Structure.of(network.eta), Structure.of(other.eta)
    surplus = Counter(zip(ours.children, network.biases.tolist(), strict=True))
    surplus.subtract(zip(theirs.children, other.biases.tolist(), strict=True))
    fed = {j for (row, _), count in surplus.items() if count for j, _ in row}
    outputs = sorted(fed.union(np.flatnonzero(network.leaks != other.leaks).tolist()))
    fan_in = max((len(s.parents[j]) for s in (ours, theirs) for j in outputs), default=0)
    size, count = 1, len(outputs)
    while size < len(outputs):
        count += math.comb(len(outputs), size + 1)
        if count > most or count * (size + 1) * fan_in > _MOST_EDGES_READ:
            break
        size += 1
    subsets = subsets_up_to(size, outputs)
    telling = telling_subset(ours, theirs)
    if telling and len(telling) > size:
        subsets.append(telling)
    return SubsetsTried(tuple(subsets), size if size < len(outputs) else None, telling)


def subsets_up_to(size: int, outputs: Sequence[int]) -> list[Subset]:
    return [subset for length in range(1, size + 1) for subset in combinations(outputs, length)]


def pair_gap(network: Network, other: Network, subsets: Sequence[Subset]) -> tuple[float, Subset]:
    """The gap with each network's own biases and leaks, and the first subset that attains it."""
    if not subsets:
        return 0.0, ()
    ours, theirs = (_q_of_each(each, subsets) for each in (network, other))
    sizes = np.abs(ours - theirs)
    sizes[sizes <= _ROUNDING * ours] = 0
    widest = int((sizes >= sizes.max() * (1 - 1e-12)).argmax())
    return float(sizes[widest]), subsets[widest] if sizes[widest] else ()


def pair_curve(network: Network, other: Network, subsets: Sequence[Subset]) -> GapCurve:
    """The pair gap at every p, with the first network's leaks. Differences follow `subsets`."""
    differences = [
        Difference.between(q_factors(network, subset), q_factors(other, subset), len(subset))
        for subset in subsets
    ]
    highest = max(degree(side) for each in differences for side in (each.ours, each.theirs))
    refuse_above(MAX_DEGREE, highest, "factors in which two Q_Y differ", "Compare fewer outputs.")
    return GapCurve(differences, "upper", [no_leak(network, subset) for subset in subsets])


def no_leak(network: Network, subset: Subset) -> float:
    """The chance that none of these outputs fires with no cause."""
    return float((1 - network.leaks[list(subset)]).prod())


def _q_of_each(network: Network, subsets: Sequence[Subset]) -> Floats:
    """Equation 4, reading only the edges into each subset."""
    from scipy import sparse  # slow to import, and only this function needs it

    eta = network.eta
    starts = np.cumsum([0, *map(len, subsets)])
    members = np.fromiter(chain.from_iterable(subsets), dtype=np.intp)
    shape = (len(subsets), eta.shape[1])
    chosen = sparse.csr_array((np.ones(len(members)), members, starts), shape)
    inputs, outputs = np.nonzero(eta != 1)
    with np.errstate(divide="ignore"):
        logs = sparse.csr_array((np.log(eta[inputs, outputs]), (outputs, inputs)), eta.T.shape)
        log_factors = chosen @ logs
        biases = network.biases[log_factors.indices]
        log_factors.data = np.log(silence(np.exp(log_factors.data), biases))
        return np.exp(log_factors.sum(axis=1) + chosen @ np.log1p(-network.leaks))
