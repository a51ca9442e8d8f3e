"""Show a view whose p and α are dragged in the browser and kept in the scenario."""

from collections.abc import Callable
from typing import Any

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.numbers import probability
from noisyor_core.views.view import View
from pages.ui import state
from pages.ui.component import show_view


def alpha_of(scenario: Scenario) -> float:
    """The α to show. Every bias is 0-good, so a link with 0 gets the default."""
    return scenario.band or Scenario.band


def has_one_p(scenario: Scenario) -> bool:
    return len(set(scenario.network.biases)) <= 1


def show_live(
    view: View,
    key: str,
    offer: dict[str, Any] | None = None,
    pinned: dict[str, Any] | None = None,
    **handlers: Callable[[Any], object],
) -> None:
    """A move also sets the `pinned` fields. It never makes unequal biases equal."""
    live = ["p_off", "band"] if has_one_p(state.current()) else ["band"]

    def moved(position: dict[str, Any]) -> None:
        titles = {"p_off": "p", "band": "α"}
        changes = {n: probability(position[n], titles[n]) for n in live if n in position}
        if changes.get("band") == 0:
            raise InputError("α must be above 0: every bias has a gap of at least 0.")
        state.update(**(pinned or {}), **changes)

    hosted = View(view.viewer, view.data | {"live": live, "offer": offer}, view.title)
    show_view(hosted, key, _wiring, on_moved=moved, **handlers)


def _wiring() -> object:
    """A move that was meant for another network is dropped."""
    return state.current().network.replace(p_off=0)
