"""The app. `noisyor` opens it, and so does `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.ui.server.hosts import own_names_only
from pages.ui.server.housekeeping import housekeeping

# With the navigation in this file, a link straight to a page would skip it.
app = st.App("pages/shell.py", lifespan=housekeeping, middleware=[Middleware(own_names_only)])
