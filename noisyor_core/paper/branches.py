"""A network under construction, with the doubts gathered on the way to it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from noisyor_core.model.structure import Structure
from noisyor_core.paper.candidates import Candidates, Indices
from noisyor_core.paper.events import CandidatesTried, Doubt, Purpose, Steps
from noisyor_core.paper.queries import Assumptions, Oracle, Question

HOPELESS_DOUBTS = 500
"""A run with more doubts will not be certified, so it goes on in haste."""

MAX_BRANCHES = 16
"""How many tied wirings are carried to the next output."""

MAX_OFFSHOOTS = 8 * MAX_BRANCHES
"""How many tied wirings of one output are compared. More than this means that some are lost.

The bad biases of fan-in 4 leave 99.
"""


class Branch(NamedTuple):
    structure: Structure
    doubts: tuple[Doubt, ...] = ()


AddOutput = Callable[[Oracle, Assumptions, Structure], Steps[list[Branch]]]
"""A learner's inductive step. It returns one branch, or several where answers tie."""


def ask(
    oracle: Oracle,
    purpose: Purpose,
    outputs: tuple[int, ...],
    candidates: Candidates,
    outcomes: Indices | None = None,
    contenders: int | None = None,
) -> Steps[CandidatesTried]:
    """Try the candidates until one gets YES. By default each is an outcome of its own."""
    outcomes = np.arange(len(candidates)) if outcomes is None else outcomes
    question = Question(outputs, candidates, outcomes, contenders or len(candidates))
    tried = CandidatesTried(purpose, question, oracle.answer(question))
    yield tried
    return tried


def doubts_in(*rounds: CandidatesTried) -> tuple[Doubt, ...]:
    return tuple(tried for tried in rounds if tried.answer.doubtful)
