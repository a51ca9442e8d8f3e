"""What a certificate from estimates cannot rule out: weaker edges, and rarer causes.

A cause adds to the link ln(Q_ij / (Q_i·Q_j)) of each two of its children, and no leak can take
that away. So whatever the network lacks must fit between its own links and the table's.
"""

from typing import NamedTuple

import numpy as np

from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.model.network import Network
from noisyor_core.model.output_pairs import pair_table
from noisyor_core.model.structure import Structure

_STANDARD_ERRORS = 3.0


class Unseen(NamedTuple):
    eta: float
    """A further edge from a cause that was found would have shown, had its η been below this."""
    p_on: float
    """A further cause of two or more outputs, with edges like the others, if on more often."""


def unseen(network: Network, absent: float, moments: Moments) -> Unseen:
    """The limits at the place in the network where each is hardest to see."""
    structure, p_off = Structure.of(network.eta, absent), network.common_p_off
    log_q = np.log(np.maximum(pair_table(structure, p_off, network.common_leak), 1e-300))
    own_links = log_q - log_q.diagonal() - log_q.diagonal()[:, None]
    excess = np.maximum(moments.links - own_links, 0)
    room = np.expm1(np.minimum(excess + _STANDARD_ERRORS * moments.link_errors, 50))
    np.fill_diagonal(room, 0)
    # A cause multiplies Q_ij by 1 + u_i·u_j, where u = √(p(1 − p))·w / (1 − (1 − p)w), w = 1 − η.
    spread, most = np.sqrt(p_off * (1 - p_off)), 0.0
    for edges in filter(None, structure.children):
        fed, eta = map(np.array, zip(*edges, strict=True))
        u = spread * (1 - eta) / (p_off + (1 - p_off) * eta)
        most = max(most, np.delete((room[fed] / u[:, None]).min(axis=0), fed).max(initial=0))
    fires = most / (spread + (1 - p_off) * most)
    like_the_others = 1 - max(network.eta[network.eta != absent], default=0)
    return Unseen(max(0.0, 1 - float(fires)), min(1.0, float(room.max() / like_the_others**2)))
