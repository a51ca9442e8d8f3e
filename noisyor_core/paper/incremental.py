"""Moved to paper.learner."""

from noisyor_core.paper.learner import ALGORITHMS as ALGORITHMS
from noisyor_core.paper.learner import learner as learner
