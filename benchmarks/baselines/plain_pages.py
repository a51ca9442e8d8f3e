"""The least that a change of page can cost: to a chart, or to a few bare widgets."""

import plotly.graph_objects as go
import streamlit as st


def chart() -> None:
    st.plotly_chart(go.Figure(go.Scatter(y=[0, 2, 1])))


def widgets() -> None:
    st.subheader("Widgets")
    st.segmented_control("Show", "ab")
    st.button("Next")
    st.selectbox("Example", "abcdef")
    st.text_input("Rows", help="A hint")
    st.slider("p", help="A hint")


st.navigation([st.Page(chart), st.Page(widgets)], position="top").run()
