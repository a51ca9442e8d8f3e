"""The least that a Streamlit page with a chart can cost: a button, and a line that it moves."""

import plotly.graph_objects as go
import streamlit as st

st.session_state.clicks = clicks = st.session_state.get("clicks", 0) + st.button("Rerun")
st.plotly_chart(go.Figure(go.Scatter(y=[0, clicks, 1])), key="chart")
