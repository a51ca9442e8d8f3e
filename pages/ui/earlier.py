"""The networks that others have taken the place of, so that no click loses a drawing."""

from typing import NamedTuple
from uuid import uuid4

import numpy as np

from noisyor_core.formats.packed_network import fits_link
from noisyor_core.formats.scenario import Scenario, example_name, scenario_to_query
from noisyor_core.model.examples import EXAMPLES
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted

_MOST_OWN, _MOST_OTHERS = 30, 5
_MOST_CELLS = 30_000_000


class Earlier(NamedTuple):
    """A scenario that was set aside. `is_own` tells the user's work from what the app made."""

    scenario: Scenario
    is_own: bool
    id: str
    title: str
    link: dict[str, str] | None
    """For the browser's tab to keep through a refresh, if it is the user's own and fits."""

    @classmethod
    def of(cls, scenario: Scenario, is_own: bool) -> "Earlier":
        network = scenario.network
        link = scenario_to_query(scenario) if is_own and fits_link(network) else None
        return cls(scenario, is_own, uuid4().hex, _title(network, is_own), link)

    def is_of(self, scenario: Scenario) -> bool:
        return is_drawn_alike(self.scenario.network, scenario.network)


def is_drawn_alike(one: Network, other: Network) -> bool:
    """Whether they differ at most in their one bias and their one leak."""
    if not (one.is_tied and other.is_tied):
        return one == other
    same_names = (one.inputs, one.outputs) == (other.inputs, other.outputs)
    return one is other or (same_names and np.array_equal(one.eta, other.eta))


def worth_keeping(newest_first: list[Earlier]) -> list[Earlier]:
    """The user's own come first, so no number of examples or random networks pushes one out."""
    own = [each for each in newest_first if each.is_own][:_MOST_OWN]
    others = [each for each in newest_first if not each.is_own][:_MOST_OTHERS]
    kept, room = list[Earlier](), _MOST_CELLS
    for each in own + others:
        cells = each.scenario.network.eta.size
        if cells <= room:
            kept.append(each)
            room -= cells
    return kept


def _title(network: Network, is_own: bool) -> str:
    if name := example_name(network):
        return EXAMPLES[name].title
    sizes = {
        "input": network.n_inputs,
        "output": network.n_outputs,
        "edge": int(np.count_nonzero(network.eta != 1)),
    }
    size = ", ".join(counted(count, noun) for noun, count in sizes.items())
    return f"Your network: {size}" if is_own else size
