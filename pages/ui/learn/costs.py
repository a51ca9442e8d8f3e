"""What each learner's SEQs cost, side by side."""

from collections.abc import Iterable

import pandas as pd
import streamlit as st

from noisyor_core.analysis.experiments.query_costs import cost_of
from noisyor_core.paper.oracles import hoeffding_rows
from noisyor_core.views.learn.film import Film


def show_costs(films: Iterable[Film], alpha: float) -> None:
    """The number and size of SEQs, and the rows that would answer them all at this α."""
    table = {}
    for film in films:
        cost = cost_of(film.run.result.trace)
        rows = hoeffding_rows(alpha, int(cost.frequencies))
        table[f"{film.run.algorithm.capitalize()} learner"] = {
            "SEQs": f"{cost.seqs:,}",
            "Outputs in the largest": f"{cost.largest_seq:,}",
            "Frequencies to measure": f"{cost.frequencies:,.0f}",
            f"Rows for just these, at α = {alpha:.3g}": f"{rows:,}" if rows else "none would do",
        }
    figures, moral = st.columns([2, 1], vertical_alignment="center")
    figures.table(pd.DataFrame(table).T)
    moral.markdown(
        "An SEQ on r outputs has 2ʳ − 1 frequencies to check. Blocks keep r at k + 1 or less, "
        "while the simple learner's work doubles with every output."
    )
