"""Networks and results in a notebook: each as its sentence above the app's own picture."""

from html import escape
from typing import TYPE_CHECKING, Any

from noisyor_core.analysis.experiments.sweep import Sweep
from noisyor_core.certify.findings import Findings
from noisyor_core.model.inference.case import Inference
from noisyor_core.model.network import Network
from noisyor_core.views.data.causes import causes_view
from noisyor_core.views.diagram import diagram_view
from noisyor_core.views.experiments.results import sweep_view
from noisyor_core.views.experiments.words import conclusion
from noisyor_core.views.figure import plotly_figure
from noisyor_core.views.html import to_fragment
from noisyor_core.views.learn.player import result_player
from noisyor_core.views.network.inference import in_words, inference_view
from noisyor_core.views.search import search_view
from noisyor_core.views.view import View

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# Jupyter's colours where it has them, and elsewhere the light theme on a paper of its own.
_LOOK = (
    "--st-text-color: var(--jp-content-font-color0, #1b2030);"
    "--st-background-color: var(--jp-layout-color0, #fdfdfc);"
    "--st-secondary-background-color: var(--jp-cell-editor-background);"
    "--st-border-color: var(--jp-border-color2); --st-link-color: var(--jp-content-link-color);"
    "color: var(--st-text-color); background: var(--st-background-color);"
    "width: 100%; max-width: 960px"
)


def card(sentence: str, view: View) -> str:
    """The sentence is plain HTML, so it shows even where scripts do not run."""
    # Jupyter would typeset a name that holds two dollar signs.
    words = f'<p class="mathjax_ignore tex2jax_ignore">{escape(sentence)}</p>'
    return f'<div style="{_LOOK}" data-lm-suppress-shortcuts>{words}{to_fragment(view)}</div>'


def showing(thing: object) -> tuple[str, View]:
    """What `card` needs, for anything that is `Shown`."""
    match thing:
        case Network():
            view = diagram_view(thing)
            return view.title, view
        case View():
            return thing.title, thing
        case Inference():
            return in_words(thing), inference_view(thing)
        case Findings():
            picture = causes_view(thing) if thing.free else diagram_view(thing.network)
            return f"{thing.verdict.capitalize()}. {thing.explanation}", picture
        case Sweep():
            return conclusion(thing).replace("**", ""), sweep_view(thing)
    raise TypeError(f"There is no view of a {type(thing).__name__}.")


def figure_of(thing: object) -> "Figure":
    return plotly_figure(showing(thing)[1])


def replay_of(findings: Any) -> View:
    """The search of whichever learner answered."""
    return search_view(findings.free) if findings.free else result_player(findings)
