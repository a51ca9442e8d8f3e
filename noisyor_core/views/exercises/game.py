"""Be the learner: find a target by SEQs of your own. It is in no view until the game is over."""

from functools import lru_cache
from typing import Any

from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted
from noisyor_core.model.structure import Structure
from noisyor_core.paper.random_networks import random_network
from noisyor_core.views.exercises.board import board, sketch, violation
from noisyor_core.views.exercises.lesson import (
    MOST_INPUTS,
    View,
    difference,
    exact_film,
    fed_only,
    guess_picture,
    opening,
    picture_of,
)
from noisyor_core.views.exercises.notebook import Notebook
from noisyor_core.views.exercises.queries import (
    Query,
    foretold_by,
    lengthened,
    read_query,
    shortened,
)

OPPONENTS = {
    "3": "A hidden network, 3 outputs",
    "4": "A hidden network, 4 outputs",
    "6": "A hidden network, 6 outputs",
    "own": "The scenario's network",
}
_USUAL_OPPONENT = "4"
_DEALS = 3  # a random network is often too thin to make a game
_PLAN = (
    "Take one output at a time. Ask about it alone, to count its parents.",
    "Then ask about it together with earlier outputs, to find which parents it shares.",
    "When you are sure, hand in. That is free if you are right, and costs one SEQ if not.",
)

_film = lru_cache(maxsize=8)(exact_film)


class Game:
    """`scenario` is the opening of the student's scenario, which gives the class."""

    def __init__(self, scenario: Scenario, notebook: Notebook) -> None:
        self._scenario, self._class, self._notebook = scenario, scenario.network_class, notebook
        self.opponent = notebook["against"] if notebook["against"] in OPPONENTS else _USUAL_OPPONENT
        self.cue = f"{notebook.stamp} game {notebook['game']} {self.opponent}"
        self.target = scenario.network if self.opponent == "own" else self._hidden()
        self._truth = Structure.of(self.target.eta, self._class.absent)
        self._film = _film(scenario.replace(network=self.target))
        self._width = self.target.n_outputs
        # As many inputs as the class could need, so that their number gives nothing away.
        most = self._class.fan_in * self._width
        self._slots = min(MOST_INPUTS, most, self._class.n_inputs or most)

    @property
    def is_over(self) -> bool:
        return self._notebook["end"] in ("won", "gave-up")

    @property
    def setting(self) -> dict[str, Any]:
        """The fields of a scenario in which the Learn page runs against this target."""
        fields = {
            name: getattr(self._scenario, name) for name in ("fan_in", "eta", "class_", "weak")
        }
        return fields | {"network": self.target}

    def act(self, do: str, value: str) -> None:
        notebook = self._notebook
        if do == "new":
            notebook["against"], notebook["game"] = value, notebook.number("game") + 1
            for key in ("board", "log", "asked", "end"):
                notebook[key] = ""
        elif not self.is_over and self._is_board(value):
            notebook["board"] = value
            if do == "give-up":
                notebook["end"] = "gave-up"
            elif do == "ask":
                self._ask(value)
            elif do == "hand-in":
                self._ask("1" * self._width + value[self._width :])

    def view(self) -> View:
        work = self._notebook["board"]
        if not self._is_board(work):
            work = "1".ljust(self._width * (1 + self._slots), "0")
        drawn = self._read(work)
        assert drawn is not None
        asked, par = self._notebook.number("asked"), self._film.run.result.queries
        first = max(1, asked - len(self._log) + 1)
        view = {
            "cue": self.cue,
            "work": work,
            "board": board(self.target.outputs, self._slots, self._class),
            "opponents": list(OPPONENTS.items()),
            "opponent": self.opponent,
            "rules": f"The class: {self._class}.",
            "warning": violation(drawn.candidate, self.target.outputs, self._class),
            "log": [self._sketch(query, n) for n, query in enumerate(self._log, first)],
            "counts": [["You", asked], ["The block learner", par]],
            "sentence": self._reply(first),
            "lines": _PLAN,
        }
        return view | self._ending(drawn, asked, par) if self.is_over else view

    def _hidden(self) -> Network:
        n_outputs, own = int(self.opponent), self._scenario.network
        n_inputs = self._class.n_inputs or max(n_outputs, self._class.fan_in + 1)
        first = self._notebook.stamp + _DEALS * self._notebook.number("game")
        dealt = (
            random_network(
                self._class, n_inputs, n_outputs, own.common_p_off, own.common_leak, seed
            )
            for seed in range(first, first + _DEALS)
        )
        richest = max(dealt, key=lambda network: (network.eta != self._class.absent).sum())
        return opening(self._scenario.replace(network=richest)).network

    def _read(self, text: str) -> Query | None:
        return read_query(text, self._width, self._class)

    def _is_board(self, text: str) -> bool:
        return len(text) == self._width * (1 + self._slots) and self._read(text) is not None

    @property
    def _log(self) -> list[Query]:
        entries = self._notebook.listed("log")
        queries = (self._read(lengthened(each, self._width)) for each in entries)
        return [query for query in queries if query and query.outputs]

    def _ask(self, text: str) -> None:
        notebook, query = self._notebook, self._read(text)
        assert query is not None
        if not query.outputs or violation(query.candidate, self.target.outputs, self._class):
            return
        if len(query.outputs) == self._width and query.answer(self._truth):
            notebook["end"] = "won"
        else:
            notebook["log"] = ".".join([*notebook.listed("log"), shortened(text, self._width)])
            notebook["asked"] = notebook.number("asked") + 1

    def _reply(self, first: int) -> str:
        if not (log := self._log):
            return (
                "You are the learner. Wire a guess, pick some outputs, and ask an SEQ: the oracle "
                "says only whether the target is wired like that on those outputs."
            )
        *earlier, query = log
        outputs = self._film.cast.set_of(query.outputs)
        if query.answer(self._truth):
            reply = f"YES. On {outputs} the target is wired like that, up to renaming inputs."
        elif len(query.outputs) == 1:
            reply = f"NO. Those are not the parents of {outputs[1:-1]}: try another number"
            reply += " or other weights." if self._film.cast.weighted else "."
        else:
            reply = f"NO. On {outputs} the target is wired in some other way."
        if (place := foretold_by(query, earlier, self._truth)) is not None:
            reply += f" You could have saved this one: it follows from SEQ {first + place}."
        return f"SEQ {first + len(earlier)}: {reply}"

    def _sketch(self, query: Query, number: int) -> View:
        outputs = [self.target.outputs[j] for j in query.outputs]
        return sketch(query.rows, outputs, self._class.absent) | {
            "weighted": self._film.cast.weighted,
            "caption": str(number),
            "answer": "YES" if query.answer(self._truth) else "NO",
        }

    def _ending(self, drawn: Query, asked: int, par: int) -> View:
        cast, everything = self._film.cast, range(self._width)
        ours, theirs = drawn.candidate.subnetwork(everything), self._truth.subnetwork(everything)
        sentence = f"You gave up after {counted(asked, 'SEQ')}."
        if self._notebook["end"] == "won":
            sentence = (
                f"✓ That is the target, up to renaming inputs. You asked {counted(asked, 'SEQ')}."
            )
        lines = [
            "The block learner tries candidates in a fixed order and asks about every block, so a "
            "careful player can beat it. But its SEQs have at most k + 1 = "
            f"{self._class.fan_in + 1} outputs, and that is what lets draws answer them."
        ]
        if ours != theirs:
            lines.insert(0, difference("your network", ours, theirs, cast.outputs, cast))
        return {
            "sentence": f"{sentence} The block learner asks {par:,}.",
            "lines": lines,
            "target": picture_of(fed_only(self.target, cast.absent), cast),
            "yours": guess_picture(ours, cast.outputs, cast),
        }
