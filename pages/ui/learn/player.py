"""The player on a page. It steps in the browser, and reports where it rests."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import streamlit as st

from noisyor_core.model.network import Network
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.player import PLAYER
from pages.ui.component import component

_view = component(PLAYER)
_cues = count(1)


@dataclass
class _Sent:
    """What a player has. Sending the very same again costs nothing and does not move it."""

    film: Film
    part: range
    data: dict[str, Any] = field(repr=False)
    resting_at: int


def show_player(
    film: Film, key: str, step: int, on_step: Callable[[int], object], height: int
) -> Network | None:
    """Show the film from this step. Returns a rival network if the user asked to compare one."""
    step, sent_key = film.within(step), f"{key}_sent"
    sent: _Sent | None = st.session_state.get(sent_key)
    if sent is None or sent.film is not film or step not in sent.part:
        part = film.part_around(step)
        is_asked_for = sent is not None and sent.film is film and sent.resting_at == step
        cue = sent.data["cue"] if sent and is_asked_for else next(_cues)
        sent = _Sent(film, part, film.part(part) | {"cue": cue, "start": step}, step)
    elif step != sent.resting_at or key not in st.session_state:
        # Back from another page the cue stays, and the browser finds by it where it left off.
        cue = sent.data["cue"] if step == sent.resting_at else next(_cues)
        sent = _Sent(film, sent.part, sent.data | {"cue": cue, "start": step}, step)
    st.session_state[sent_key] = sent

    def rested() -> None:
        report = st.session_state[key].rest
        # A report may still be on its way when another run takes the player's place.
        if report and report["cue"] == sent.data["cue"]:
            sent.resting_at = report["step"]
            on_step(report["step"])

    asked = _view(
        key=key,
        data=sent.data | {"height": height, "host": "app"},
        on_rest_change=rested,
        on_compare_change=lambda: None,
    ).compare
    if not asked or asked["cue"] != sent.data["cue"]:
        return None
    return film.candidate(asked["round"], asked["index"]) if "round" in asked else _rival(film)


def _rival(film: Film) -> Network | None:
    """Of two networks that tie, the one that is not the target."""
    result = film.run.result
    return result.rival if film.cast.is_exact else result.network
