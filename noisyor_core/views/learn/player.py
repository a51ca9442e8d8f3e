"""The player as a view: a run of the paper's learner that steps in any host."""

from dataclasses import replace

from noisyor_core.certify.runs import Result
from noisyor_core.formats.scenario import Scenario
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network
from noisyor_core.views.html import to_html
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.pictures import is_drawn
from noisyor_core.views.learn.runs import run_of, traced_run
from noisyor_core.views.view import View, Viewer

PLAYER = Viewer(
    "player",
    *("figures/diagram.js", "figures/diagram.css", "player/player.css"),
    *("player/network.js", "player/bands.js", "player/round.js", "player/note.js"),
    *("player/numbers.js", "player/transport.js", "player/player.js", "player/view.js"),
)

MAX_REPLAY_STEPS = 20_000
MAX_REPLAY_STEPS_IF_LARGE = 1_500


def scenario_player(scenario: Scenario, output: int | None = None) -> View:
    """The scenario's run, opening at its step. With `output`, only the steps that add that one."""
    film = Film(traced_run(scenario))
    return player_view(film, scenario.step, output)


def result_player(result: Result, target: Network | None = None) -> View:
    """The run behind a result of `learn`. With a target, wrong decisions are marked."""
    return player_view(Film(run_of(result, target)))


def player_view(film: Film, step: int = 0, output: int | None = None) -> View:
    check_replay_size(film)
    start = film.within(step) if output is None else film.steps.outputs()[output]
    data = film.part(range(film.steps.count)) | {"start": start}
    return View(PLAYER, data, "Learning a noisy-OR network, step by step")


def replay_html(film: Film, step: int = 0) -> str:
    """A page that holds the player alone, which therefore takes the keys without a click."""
    view = player_view(film, step)
    return to_html(replace(view, data=view.data | {"host": "file"}))


def check_replay_size(film: Film) -> None:
    limit = MAX_REPLAY_STEPS if is_drawn(film.cast) else MAX_REPLAY_STEPS_IF_LARGE
    refuse_above(limit, film.steps.count, "steps for one replay", "Use a smaller network.")
