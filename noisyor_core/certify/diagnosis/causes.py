"""The assumption most likely broken: the one whose lifting explains the table best."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from noisyor_core.certify.diagnosis import relaxed
from noisyor_core.certify.diagnosis.residuals import Cooccurrence, cooccurrence, worst_outputs
from noisyor_core.certify.estimation.moments import Moments
from noisyor_core.certify.estimation.search import Search
from noisyor_core.certify.estimation.settings import Given
from noisyor_core.certify.misfits import surprise, too_surprising
from noisyor_core.certify.runs import Result
from noisyor_core.certify.verdict import Verdict
from noisyor_core.limits import MAX_FAN_IN
from noisyor_core.model.network import Floats, Network
from noisyor_core.model.sampling import Bits
from noisyor_core.paper.classes import NetworkClass
from noisyor_core.paper.likelihood import DELTA
from noisyor_core.paper.tally import Tally, beyond_chance

_RELEARNED_OUTPUTS = 24
_NOTHING_GIVEN = Given(NetworkClass(MAX_FAN_IN, (0.0,)), has_fan_in=False, has_eta=False)


class Cause(StrEnum):
    """What a misfit is put down to."""

    ODD_COLUMNS = "stuck or duplicated columns"
    EXCLUSION = "outputs that exclude each other"
    LARGER_FAN_IN = "a larger fan-in"
    WRONG_NUMBERS = "other numbers than those given"
    UNEQUAL_BIASES = "unequal biases"
    MORE_WEIGHTS = "more weights"
    BIASES_AND_WEIGHTS = "unequal biases and more weights"
    NOT_NOISY_OR = "no noisy-OR at all"


class Suspect(NamedTuple):
    cause: Cause
    evidence: str
    """Why this cause is suspected, and what to do about it."""


@dataclass(frozen=True)
class Diagnosis:
    """A suspicion, not a proof: causes can mimic each other."""

    cause: Cause
    evidence: str
    worst_outputs: tuple[int, ...]
    pairs: Cooccurrence = field(repr=False)


def diagnose(result: Result, draws: Bits, tally: Tally, given: Given) -> Diagnosis:
    """Explain the verdict `misfit`."""
    moments, worst = Moments(tally), worst_outputs(result.misfits, tally.n_outputs)
    suspect = (
        _odd_column(moments, worst[0], result.network)
        or _exclusion(moments, result.network)
        or _within_noisy_or(moments, worst[0], draws, given)
    )
    pairs = cooccurrence(result.network, given.network_class.absent, tally)
    return Diagnosis(*suspect, worst, pairs)


def _odd_column(moments: Moments, worst: int, network: Network) -> Suspect | None:
    name = network.outputs[worst]
    if moments.always_on[worst] or (moments.always_off[worst] and network.leak):
        evidence = f"The column “{name}” never changes. Leave it out and learn again."
        return Suspect(Cause.ODD_COLUMNS, evidence)
    copies = np.flatnonzero(moments.originals == moments.originals[worst])
    if len(copies) > 1 and network.eta.min(initial=1) > 0.01:
        first, second = (network.outputs[j] for j in copies[:2])
        evidence = f"{second} equals {first} in every row. Keep one of them and learn again."
        return Suspect(Cause.ODD_COLUMNS, evidence)
    return None


def _exclusion(moments: Moments, network: Network) -> Suspect | None:
    scores = moments.tally.association
    pair = np.unravel_index(scores.argmin(), scores.shape)
    if scores[pair] > -beyond_chance(scores.size / DELTA):
        return None
    first, second = (network.outputs[j] for j in pair)
    evidence = (
        f"{first} and {second} are on together less often than chance, by {-scores[pair]:.0f} "
        "standard errors. No noisy-OR does that: a shared cause only brings outputs together. "
        "If they are answers to one question, keep one; if one is coded backwards, flip it."
    )
    return Suspect(Cause.EXCLUSION, evidence)


def _within_noisy_or(moments: Moments, worst: int, draws: Bits, given: Given) -> Suspect:
    """Lift first what was given, and then the class's own assumptions."""
    near = moments.around(worst, _RELEARNED_OUTPUTS)
    relearned = _relearned(draws[:, sorted(near)]) if given != _NOTHING_GIVEN else None
    if relearned and relearned.verdict in (Verdict.CERTIFIED, Verdict.AMBIGUOUS):
        return _blame_the_given(relearned.network, given)
    suspect = _blame_the_class(moments.tally.patterns(near[: relaxed.MAX_OUTPUTS]), given)
    if suspect:
        return suspect
    if relearned and relearned.verdict is not Verdict.MISFIT:
        return _blame_the_given(relearned.network, given)
    if moments.depths[worst] == moments.depths[moments.usable].max():
        evidence = "The worst output is also the one most often on: it may have more parents."
        return Suspect(Cause.LARGER_FAN_IN, evidence)
    evidence = "The shared causes agree, but outputs' own causes or leaks differ in strength."
    return Suspect(Cause.MORE_WEIGHTS, evidence)


def _relearned(draws: Bits) -> Result:
    return Search(Moments(Tally(draws)), _NOTHING_GIVEN).best()[0]


def _blame_the_given(fitting: Network, given: Given) -> Suspect:
    if fitting.fan_in > given.network_class.fan_in:
        evidence = f"A network with fan-in {fitting.fan_in} fits. Raise the fan-in or leave it out."
        return Suspect(Cause.LARGER_FAN_IN, evidence)
    weight = "".join(f"η = {eta:.2g}, " for eta in fitting.weights)
    evidence = (
        f"A network with p = {fitting.p_off:.2g}, {weight}and leak {fitting.leak:.2g} fits. "
        "Leave the numbers out, to have them estimated."
    )
    return Suspect(Cause.WRONG_NUMBERS, evidence)


def _blame_the_class(counts: Floats, given: Given) -> Suspect | None:
    """Compare a bias for each input with a weight for each edge. None if neither is needed."""
    freest = relaxed.grow(counts)
    models = {
        None: relaxed.refit(freest, counts, one_bias=True, one_weight=True),
        Cause.UNEQUAL_BIASES: relaxed.refit(freest, counts, one_weight=True),
        Cause.MORE_WEIGHTS: relaxed.refit(freest, counts, one_bias=True),
        Cause.BIASES_AND_WEIGHTS: freest,
    }
    cause = max(models, key=lambda each: models[each].merit(counts.sum()))
    # With about as many inputs as outputs, the freest model can imitate almost anything.
    is_imitation = cause is Cause.BIASES_AND_WEIGHTS and len(freest.p_off) >= len(freest.leak) - 1
    if is_imitation or surprise(freest.chances(), counts) > too_surprising(1):
        evidence = (
            "Even with a bias for each input and a weight for each edge, a few inputs do not fit. "
            "Outputs may act on each other directly, or the causes may not be independent."
        )
        return Suspect(Cause.NOT_NOISY_OR, evidence)
    if cause is None or not len(freest.p_off):
        return None
    model = models[cause]
    if cause is Cause.BIASES_AND_WEIGHTS and not given.has_one_weight:
        cause = Cause.UNEQUAL_BIASES  # the class has several weights already
    biases, weights = _span(model.p_off), _span(model.eta[model.eta != 1])
    evidence = (
        f"Near the worst output, a freer model fits with p {biases} and η {weights}. "
        "Some inputs and edges of the best network found may only be patches for that."
    )
    return Suspect(cause, evidence)


def _span(values: Floats) -> str:
    low, high = f"{values.min():.2f}", f"{values.max():.2f}"
    return f"at {low}" if low == high else f"from {low} to {high}"
