"""Which of the paper's assumptions a network meets."""

from collections.abc import Iterator

from noisyor_core.analysis.gaps import network_gap
from noisyor_core.analysis.twins import class_twins
from noisyor_core.analysis.wording import TWINS
from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import brief
from noisyor_core.paper.classes import Kind, NetworkClass, network_class

Check = tuple[bool, str]
"""Whether an assumption is met, and a sentence that says so."""

_NARROWER = {Kind.PER_OUTPUT: "one weight per output", Kind.PER_INPUT: "one weight per input"}


def checks(scenario: Scenario) -> Iterator[Check]:
    network = scenario.network
    if len(biases := set(network.biases)) > 1:
        spread = f"{brief(min(biases))} to {brief(max(biases))}"
        yield False, f"The paper gives all inputs one bias p. Here they run from {spread}."
    else:
        yield True, "All inputs are independent and share one bias p."
    if len(leaks := set(network.leaks)) > 1:
        yield (
            False,
            "The paper has no leak, and its learner can be told only one. Here they differ.",
        )
    elif leak := leaks.pop():
        yield False, f"The paper has no leak. The learner is told yours, {brief(leak)}."
    else:
        yield True, "There is no leak: an output fires only from an input."
    try:
        chosen = scenario.network_class
        chosen.require(network)
        yield True, f"The fan-in and the weight values are few and known: {chosen}."
        yield _unique_polynomials(network, chosen)
        if network.is_tied:
            yield _good_bias(network, chosen)
    except InputError as error:
        yield False, str(error)


def _unique_polynomials(network: Network, chosen: NetworkClass) -> Check:
    if class_twins(chosen) is None:
        return True, "No two networks of the class give the same draws at every bias (Section 4.1)."
    lack = f"Some networks of the class have twins (Section 4.1). {TWINS}"
    for kind, words in _NARROWER.items():
        if not any(network_class(class_=kind, like=network).violations(network)):
            return False, f"{lack} This network is also in the class with {words}, which has none."
    return False, f"{lack} “Find a twin” says whether this one does."


def _good_bias(network: Network, chosen: NetworkClass) -> Check:
    gap, bias = network_gap(network, chosen), f"p = {network.common_p_off:.4g}"
    if gap > 0:
        return True, f"{bias} is good (Section 4.2): the gap to the closest rival is {gap:.2g}."
    return False, f"{bias} is not good (Section 4.2): on some outputs a rival gives the same draws."
