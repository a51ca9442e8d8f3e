"""A run as one HTML file, which steps with no server and no network."""

import json

from noisyor_core.limits import refuse_above
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.pictures import is_drawn
from noisyor_core.views.view import Viewer
from pages.ui.learn.player import SCRIPTS, STYLES

_VIEWER = Viewer("replay", *SCRIPTS, "player/replay.js", *STYLES, "player/replay.css")

MAX_REPLAY_STEPS = 20_000
MAX_REPLAY_STEPS_IF_LARGE = 1_500


def check_replay_size(film: Film) -> None:
    limit = MAX_REPLAY_STEPS if is_drawn(film.cast) else MAX_REPLAY_STEPS_IF_LARGE
    refuse_above(limit, film.steps.count, "steps for one replay file", "Use a smaller network.")


def replay_html(film: Film, step: int = 0) -> str:
    """The whole film in the app's own player, opening at this step."""
    check_replay_size(film)
    data = film.part(range(film.steps.count)) | {"start": film.within(step)}
    # With no "<" left, no name can end the script element.
    embedded = json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Learning a noisy-OR network, step by step</title>
<link rel="icon" href="data:,">
<style>{_VIEWER.style}</style>
<main></main>
<script type="application/json" id="film">{embedded}</script>
<script type="module">{_VIEWER.script}</script>
</html>
"""
