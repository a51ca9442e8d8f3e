"""Be the learner: find a target by SEQs of your own. It is in no view until the game is over."""

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted
from noisyor_core.paper.random_networks import random_network
from noisyor_core.views.exercises.lesson import (
    MOST_INPUTS,
    difference,
    exact_film,
    guess_picture,
    opening,
    picture,
)
from noisyor_core.views.exercises.notebook import Notebook
from noisyor_core.views.exercises.queries import (
    Query,
    foretold_by,
    lengthened,
    read_query,
    shortened,
    written_rows,
)
from noisyor_core.views.exercises.quiz import Json
from noisyor_core.views.learn.rounds import sketch
from noisyor_core.views.palette import block_mark

OPPONENTS = {
    "3": "A hidden network, 3 outputs",
    "4": "A hidden network, 4 outputs",
    "6": "A hidden network, 6 outputs",
    "own": "The network in hand",
}
_USUAL_OPPONENT = "4"
_DEALS = 3  # a random network is often too thin to make a game
_RULES = (
    "You are the learner. Draw a guess, pick some outputs, and ask an SEQ: the oracle says only "
    "whether the hidden network is wired like that on those outputs."
)
_PLAN = (
    "Take one output at a time. Ask about it alone, to count its parents. Then ask about it with "
    "earlier outputs, to find which it shares. Handing in is free if right, and one SEQ if not."
)


class Game:
    """`scenario` is the opening of the student's scenario, which gives the class."""

    def __init__(self, scenario: Scenario, notebook: Notebook) -> None:
        self.network_class, self._notebook = scenario.network_class, notebook
        self.opponent = notebook["against"] if notebook["against"] in OPPONENTS else _USUAL_OPPONENT
        self.setting = scenario if self.opponent == "own" else self._hidden(scenario)
        self._film, self._outputs = exact_film(self.setting), self.setting.network.outputs
        self._truth, self._width = self._film.cast.goal, len(self._outputs)

    @property
    def is_over(self) -> bool:
        return self._notebook["end"] in ("won", "gave-up")

    @property
    def board(self) -> Query:
        """The student's drawing, and the outputs picked for the next SEQ."""
        query = self._read(self._board_text)
        assert query is not None
        return query

    @property
    def guess(self) -> Network:
        return Network(self.board.candidate.eta(), outputs=self._outputs)

    def draw(self, guess: Network) -> None:
        if guess.outputs != self._outputs:
            raise InputError("That drawing is of an earlier game.")
        refuse_above(MOST_INPUTS, guess.n_inputs, "inputs in a guess", "The target has no more.")
        rows = written_rows(guess.eta, self.network_class)
        self._notebook["board"] = self._board_text[: self._width] + rows

    def act(self, do: str, value: str) -> None:
        notebook, rows = self._notebook, self._board_text[self._width :]
        if do == "new":
            notebook["against"], notebook["game"] = value, notebook.number("game") + 1
            for key in ("board", "log", "asked", "end"):
                notebook[key] = ""
        elif self.is_over:
            return
        elif do == "work" and self._read(value + rows):
            notebook["board"] = value + rows
        elif do == "give-up":
            notebook["end"] = "gave-up"
        elif do in ("ask", "hand-in"):
            self._ask(self._board_text if do == "ask" else "1" * self._width + rows)

    def view(self) -> Json:
        asked, par = self._notebook.number("asked"), self._film.run.result.queries
        first = max(1, asked - len(self._log) + 1)
        view = {
            "work": self._board_text[: self._width],
            "outputs": self._outputs,
            "opponents": list(OPPONENTS.items()),
            "opponent": self.opponent,
            "warning": self._violation(),
            "log": [self._sketch(query, n) for n, query in enumerate(self._log, first)],
            "weighted": self._film.cast.weighted,
            "count": f"You have asked {counted(asked, 'SEQ')}. The block learner needs {par:,}.",
            "sentence": self._reply(first) if self._log else _RULES,
            "hint": f"No output has over {counted(self.network_class.fan_in, 'parent')}. {_PLAN}",
        }
        return view | self._ending() if self.is_over else view

    def _hidden(self, scenario: Scenario) -> Scenario:
        chosen, n_outputs, own = self.network_class, int(self.opponent), scenario.network.tied()
        size = chosen.n_inputs or max(n_outputs, chosen.fan_in + 1), n_outputs
        first = self._notebook.stamp + _DEALS * self._notebook.number("game")
        dealt = (
            random_network(chosen, *size, own.common_p_off, own.common_leak, seed)
            for seed in range(first, first + _DEALS)
        )
        richest = max(dealt, key=lambda network: (network.eta != chosen.absent).sum())
        return opening(scenario.replace(network=richest))

    def _read(self, text: str) -> Query | None:
        is_small = len(text) <= self._width * (1 + MOST_INPUTS)
        return read_query(text, self._width, self.network_class) if is_small else None

    @property
    def _board_text(self) -> str:
        text = self._notebook["board"]
        return text if self._read(text) else "1".ljust(3 * self._width, "0")

    @property
    def _log(self) -> list[Query]:
        entries = self._notebook.listed("log")
        queries = (self._read(lengthened(each, self._width)) for each in entries)
        return [query for query in queries if query and query.outputs]

    def _violation(self) -> str:
        """Where the class counts the inputs, those that are not drawn have only weak edges."""
        drawn, counted_inputs = self.board.candidate, self.network_class.n_inputs or 0
        guess = Network(drawn.eta(max(counted_inputs, drawn.n_inputs)), outputs=self._outputs)
        return next(self.network_class.violations(guess), "")

    def _ask(self, text: str) -> None:
        """Asking the last SEQ again, as a double click does, costs nothing."""
        notebook, query, entry = self._notebook, self._read(text), shortened(text, self._width)
        if not query or not query.outputs or self._violation():
            return
        if len(query.outputs) == self._width and query.answer(self._truth):
            notebook["end"] = "won"
        elif notebook.listed("log")[-1:] != [entry]:
            notebook["log"] = ".".join([*notebook.listed("log"), entry])
            notebook["asked"] = notebook.number("asked") + 1

    def _reply(self, first: int) -> str:
        *earlier, query = self._log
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

    def _sketch(self, query: Query, number: int) -> Json:
        grey = {row[:-1]: block_mark(None) for row in query.rows}
        return sketch(query.rows, query.outputs, self.network_class.absent, grey) | {
            "outputs": [self._outputs[j] for j in query.outputs],
            "number": number,
            "answer": "YES" if query.answer(self._truth) else "NO",
        }

    def _ending(self) -> Json:
        cast, everything = self._film.cast, range(self._width)
        ours, theirs = (each.subnetwork(everything) for each in (self.board.candidate, self._truth))
        sentence = "✓ That is the target, up to renaming inputs."
        if self._notebook["end"] != "won":
            sentence = "You gave up, though your network was right."
        if ours != theirs:
            sentence = f"You gave up. {difference('yours', ours, theirs, cast.outputs, cast)}"
        moral = (
            "The block learner tries candidates in a fixed order and asks about every block, so a "
            "careful player can beat it. But its SEQs have at most "
            f"{self.network_class.fan_in + 1} outputs, and that is what lets draws answer them."
        )
        yours = guess_picture("Your network", ours, cast.outputs, cast.absent)
        cards = [yours, picture("The target", self.setting.network, cast.absent)]
        return {"sentence": sentence, "lines": [moral], "cards": cards, "hint": None}
