"""A scenario as a page of the site: its network, its draws, its run and its gaps."""

from collections.abc import Callable

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.numbers import counted
from noisyor_core.views.article.markup import as_html, tag
from noisyor_core.views.diagram import diagram_view
from noisyor_core.views.gaps.biases import gap_view
from noisyor_core.views.html import to_fragment
from noisyor_core.views.learn.player import scenario_player
from noisyor_core.views.sample.story import story_view
from noisyor_core.views.view import View

_CITATION = (
    "The model and the learner are from Michael Kearns and Yishay Mansour, “Exact Inference of "
    "Hidden Structure from Sample Data in Noisy-OR Networks”, Uncertainty in Artificial "
    "Intelligence, 1998. Made with Noisy-OR Explorer from "
)


def scenario_html(title: str, scenario: Scenario, file_name: str) -> str:
    """A part that cannot be made for this scenario gives the reason in its place."""
    network = scenario.network
    parts: list[tuple[str, str, Callable[[], View]]] = [
        (
            "The network",
            f"It has {counted(network.n_inputs, 'hidden cause')}, in circles, and "
            f"{counted(network.n_outputs, 'visible effect')}, in squares.",
            lambda: diagram_view(network, height=280),
        ),
        (
            "Its draws",
            f"The table has {counted(scenario.rows, 'row')}, made with seed {scenario.seed}.",
            lambda: story_view(scenario),
        ),
        (
            "The learner's run",
            "Step through its questions, one output at a time.",
            lambda: scenario_player(scenario),
        ),
        (
            "Its gaps",
            "How far its nearest rival is, at each bias. A small gap takes many rows to see.",
            lambda: gap_view(network, scenario.network_class, scenario.band),
        ),
    ]
    source = tag("a", "this scenario file", href=file_name, download=file_name)
    html = [as_html(tag("h1", title)), as_html(tag("p.citation", _CITATION, source, "."))]
    for heading, words, make in parts:
        try:
            shown = f'<div class="view">{to_fragment(make())}</div>'
        except InputError as error:
            words, shown = f"This cannot be shown. {error}", ""
        html += [as_html(tag("h2", heading)), as_html(tag("p", words)), shown]
    return f'<section class="opening scenario">{"".join(html)}</section>'
