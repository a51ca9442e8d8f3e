"""Runs on draws, for the tests of the aided learner and its verdict."""

import numpy as np

from noisyor_core import sample
from noisyor_core.certify.runs import Method, run_learner
from noisyor_core.model.distribution import q, q_table
from noisyor_core.model.structure import Structure
from noisyor_core.paper.classes import network_class
from noisyor_core.paper.queries import Assumptions
from noisyor_core.paper.tally import Tally


class ExpectedTally(Tally):
    """Counts with no sampling error, as from very many rows."""

    def __init__(self, network, rows=10**11):
        self.network, self.rows, self.n_outputs = network, rows, network.n_outputs
        outputs = range(network.n_outputs)
        self.pairs = rows * np.array([[q(network, (i, j)) for i in outputs] for j in outputs])

    def all_off(self, outputs):
        eta = self.network.eta[:, list(outputs)]
        return self.rows * q_table(eta, self.network.p_off, self.network.leak)


def told(target, **options):
    """The target's own class, p and leak, unless the options say otherwise."""
    return Assumptions(network_class(like=target, **options), target.p_off, target.leak)


def learn_from(tally, assumptions, aided=True, progress=None, **options):
    method = Method(aided=aided, **options)
    return run_learner(tally, assumptions, method=method, trace=True, progress=progress)


def learned(target, rows, seed=0, aided=True, **options):
    return learn_from(Tally(sample(target, rows, seed)), told(target, **options), aided)


def events(result, kind):
    return [event for event in result.trace if isinstance(event, kind)]


def structure_of(result):
    return Structure.of(result.network.eta, result.assumptions.network_class.absent)
