"""Every picture as data and words, for the app, a file or a notebook. It loads no Streamlit."""
