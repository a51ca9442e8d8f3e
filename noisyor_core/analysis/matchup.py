"""A network and a rival on some of its outputs, with their pair gap at every p."""

from dataclasses import dataclass, replace
from functools import lru_cache

from noisyor_core.analysis import pairs
from noisyor_core.analysis.curves import GapCurve
from noisyor_core.analysis.pairs import Subset, SubsetsTried, pair_curve
from noisyor_core.model.equivalence import in_output_order
from noisyor_core.model.network import Network

_EVERY_SUBSET_UP_TO = 6  # outputs
_MOST_CURVES = 255


@dataclass(frozen=True, eq=False)
class Pair:
    """Our network on the rival's outputs, and the rival. Both have p = 0 and our leaks."""

    ours: Network
    theirs: Network
    whole: Network
    shared: Subset
    """The numbers of these outputs in the whole network."""
    tried: SubsetsTried
    curve: GapCurve

    def widest(self, p_off: float) -> Subset:
        """The subset that separates them best at this bias, or would at a better one."""
        if self.curve.flat:
            return tuple(range(min(self.ours.n_outputs, 3)))
        at = p_off if self.curve.at(p_off) else self.curve.best or p_off
        return self.tried.subsets[self.curve.binding([at])[0]]


def pair_of(network: Network, rival: Network) -> Pair:
    """The rival's outputs must be among the network's."""
    return _pair_of(network.replace(p_off=0), rival.replace(p_off=0, leak=0))


@lru_cache(maxsize=16)
def _pair_of(whole: Network, rival: Network) -> Pair:
    shared = tuple(j for j, name in enumerate(whole.outputs) if name in rival.outputs)
    ours = whole.subnetwork(shared)
    theirs = in_output_order(ours, rival).replace(leak=ours.leak)
    tried = pairs.subsets_to_try(ours, theirs, _MOST_CURVES)
    if len(shared) <= _EVERY_SUBSET_UP_TO:  # also those that cannot be the largest
        tried = replace(tried, subsets=tuple(pairs.subsets_up_to(len(shared), range(len(shared)))))
    curve = pair_curve(ours, theirs, tried.subsets if tried.telling else [(0,)])
    return Pair(ours, theirs, whole, shared, tried, curve)
