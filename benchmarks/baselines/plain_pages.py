"""The least that a change of page can cost: to a chart, or to the Sample page's bare widgets."""

import plotly.graph_objects as go
import streamlit as st


def chart() -> None:
    st.plotly_chart(go.Figure(go.Scatter(y=[0, 2, 1])))


def widgets() -> None:
    st.subheader("Widgets")
    st.download_button("Download", "")
    st.button("Next")
    first, second, third, fourth, fifth = st.columns(5)
    first.selectbox("Example", "abcdef")
    second.slider("p", help="A hint")
    third.slider("Leak", help="A hint")
    fourth.select_slider("Rows", range(14), help="A hint")
    fifth.number_input("Seed", help="A hint")
    st.pills("Outputs", "abcdef", selection_mode="multi")
    st.latex(r"Q_Y = \prod_i \Big(p + (1-p)\prod_{j \in Y} \eta_{ij}\Big)")


st.navigation([st.Page(chart), st.Page(widgets)], position="top").run()
