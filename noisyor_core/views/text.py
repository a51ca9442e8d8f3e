"""Users' names made safe for each kind of markup."""

import html
import re

_LATEX_WORDS = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
_WORD_JOINER = "\u2060"


def markdown(text: str) -> str:
    """Text for st.markdown, st.error and widgets' labels."""
    # Streamlit finds :smile:, links and arrows after it has undone the escapes.
    text = re.sub(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=@)|(?<=[-<>])(?=[->=])", _WORD_JOINER, text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def latex(text: str) -> str:
    r"""Text for a formula, as \text{…}."""
    safe = re.sub(r"[\\^~#$%&_{}]", lambda hit: _LATEX_WORDS.get(hit[0], "\\" + hit[0]), text)
    return rf"\text{{{safe}}}"


def plotly(text: str) -> str:
    """Text for a Plotly title, label or hover template."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")
