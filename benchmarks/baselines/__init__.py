"""Plain Streamlit scripts that the app is measured against."""
