"""The gap between two networks when a group of their inputs has a bias of its own."""

from functools import lru_cache

import streamlit as st
from plotly.graph_objects import Figure

from noisyor_core.analysis.matchup import Pair
from noisyor_core.analysis.two_biases import TwoBiases
from noisyor_core.views.gaps.maps import two_bias_map, two_bias_words
from pages.ui.chart import show_chart


def show_two_biases(pair: Pair) -> None:
    left, right = st.columns([1, 2])
    left.markdown(
        "The paper gives every input the same bias. Here the inputs that you pick have the bias "
        "p₁, and all the others have p₂. Dark is where the two networks are hard to tell apart."
    )
    ours, theirs = (
        [name for name, row in zip(each.inputs, each.eta, strict=True) if row.min() < 1]
        for each in (pair.ours, pair.theirs)
    )
    groups = (
        tuple(left.multiselect("Your inputs with the bias p₁", ours, ours[:1])),
        tuple(left.multiselect("The rival's inputs with the bias p₁", theirs)),
    )
    figure, words = _mapped(pair, groups)
    left.markdown(f"**{words}**")
    with right:
        show_chart(figure, "two_biases", f"The pair gap over two biases. {words}")


@lru_cache(maxsize=8)
def _mapped(pair: Pair, groups: tuple[tuple[str, ...], tuple[str, ...]]) -> tuple[Figure, str]:
    found = TwoBiases(pair.ours, pair.theirs, groups)
    return two_bias_map(found), two_bias_words(found)
