"""The player as a view: a run of the paper's learner that steps in any host."""

from noisyor_core.certify.findings import Findings
from noisyor_core.formats.scenario import Scenario
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network
from noisyor_core.views.html import to_html
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.runs import run_of, traced_run
from noisyor_core.views.view import View, Viewer

PLAYER = Viewer(
    "player",
    *("figures/diagram.js", "figures/diagram.css", "player/cards.css", "player/player.css"),
    *("player/network.js", "player/round.js", "player/note.js", "player/transport.js"),
    *("player/player.js", "player/network.css", "player/side.css"),
)

TITLE = "Learning a noisy-OR network, step by step"

MAX_REPLAY_STEPS = 20_000
MAX_REPLAY_STEPS_IF_LARGE = 1_500


def scenario_player(scenario: Scenario) -> View:
    """The scenario's run, opening at its step."""
    return _whole(Film(traced_run(scenario)), scenario.step)


def result_player(result: Findings, target: Network | None = None) -> View:
    """The run behind a result of `learn`. With a target, wrong decisions are marked."""
    return _whole(Film(run_of(result, target)))


def replay_html(film: Film, step: int = 0) -> str:
    """A page that holds the player alone, which therefore takes the keys without a click."""
    return to_html(_whole(film, step, page="file"))


def _whole(film: Film, step: int = 0, page: str = "") -> View:
    steps = range(film.steps.count)
    limit = MAX_REPLAY_STEPS if film.stage.is_drawn else MAX_REPLAY_STEPS_IF_LARGE
    refuse_above(limit, len(steps), "steps for one replay", "Use a smaller network.")
    return View(PLAYER, film.part(steps) | {"start": film.within(step), "page": page}, TITLE)
