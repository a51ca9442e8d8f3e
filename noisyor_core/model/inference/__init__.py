"""Inference: the chance of each cause given some outputs, and the chance of those outputs.

Outputs that are off fold into the priors (`evidence`), and unknown ones drop out. What is left is
summed `by_inputs` or `by_outputs`, whichever is less work, or else estimated by `annealing`.

Every question is put as a *probe*: one more output, unseen, with a column of η of its own. An
input is off exactly when a probe that it alone feeds, with η = 0, stays off.
"""

from noisyor_core.model.inference.impossible import why_impossible
from noisyor_core.model.inference.posterior import Posterior, posterior

__all__ = ["Posterior", "posterior", "why_impossible"]
