"""The usual way to step, by a rerun that sends a new pyvis page."""

import re

import numpy as np
import streamlit as st
from pyvis.network import Network

from benchmarks.stepping import NETWORK

st.session_state.step = step = st.session_state.get("step", 0) + st.button("Step")
drawing = Network(height="400px", cdn_resources="in_line")
drawing.toggle_physics(False)
for y, names in enumerate([NETWORK.inputs, NETWORK.outputs]):
    for x, name in enumerate(names):
        drawing.add_node(name, x=800 * x / len(names), y=200 * y, size=10 + 8 * (x == step % 12))
for i, j in np.argwhere(NETWORK.eta != 1):
    drawing.add_edge(NETWORK.inputs[i], NETWORK.outputs[j])
# Even in line, pyvis would fetch Bootstrap. Leaving that out only makes the baseline faster.
page = re.sub(
    r'<link\s+href="https[^>]*>|<script\s+src="https[^>]*></script>|<!--\s+<link.*?-->',
    "",
    drawing.generate_html(),
    flags=re.DOTALL,
)
signal = f'<script>requestAnimationFrame(() => parent.postMessage({step}, "*"))</script>'
st.iframe(page.replace("</body>", f"{signal}</body>"), height=420)
