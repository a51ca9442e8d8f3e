"""Which of the paper's assumptions a network meets."""

from collections.abc import Iterator

import streamlit as st

from noisyor_core.analysis.gaps import network_gap
from noisyor_core.analysis.twins import class_twins
from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import written
from noisyor_core.paper.classes import Kind, NetworkClass, network_class
from noisyor_core.views.text import markdown

Check = tuple[bool, str]
"""Whether an assumption is met, and a sentence that says so."""

_NARROWER = {Kind.PER_OUTPUT: "one weight per output", Kind.PER_INPUT: "one weight per input"}


def show_assumptions(scenario: Scenario) -> None:
    with st.spinner("Checking…"):
        for is_met, sentence in checks(scenario):
            st.markdown(f"{':green[**✓**]' if is_met else ':red[**✕**]'} {markdown(sentence)}")


def checks(scenario: Scenario) -> Iterator[Check]:
    network = scenario.network
    yield True, "All inputs are independent and share one bias p, as they always do here."
    if network.common_leak:
        yield (
            False,
            f"The paper has no leak. The learner is told yours, {written(network.common_leak)}.",
        )
    else:
        yield True, "There is no leak: an output fires only from an input."
    try:
        chosen = scenario.network_class
        chosen.require(network)
        yield True, f"The fan-in and the weight values are few and known: {chosen}."
        yield _unique_polynomials(network, chosen)
        yield _good_bias(network, chosen)
    except InputError as error:
        yield False, str(error)


def _unique_polynomials(network: Network, chosen: NetworkClass) -> Check:
    if class_twins(chosen) is None:
        return True, "The class has unique polynomials (Section 4.1), so no member has a twin."
    lack = "The class lacks unique polynomials (Section 4.1): some members have twins."
    for kind, words in _NARROWER.items():
        if not any(network_class(class_=kind, like=network).violations(network)):
            return False, f"{lack} This network is also in the class with {words}, which has none."
    return False, f"{lack} “Find a twin” says whether this one does."


def _good_bias(network: Network, chosen: NetworkClass) -> Check:
    gap, bias = network_gap(network, chosen), f"p = {network.common_p_off:.4g}"
    if gap > 0:
        return True, f"{bias} is α-good for this network (Section 4.2), for any α up to {gap:.2g}."
    return False, f"{bias} is not good (Section 4.2): on some outputs a rival gives the same draws."
