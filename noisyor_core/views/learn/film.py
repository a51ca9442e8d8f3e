"""A run as frames. Python works out every fact and word; the player only shows them."""

from functools import cached_property
from typing import Any

from noisyor_core.analysis.missteps import first_wrong
from noisyor_core.model.network import Network
from noisyor_core.paper.candidates import matrix
from noisyor_core.paper.events import BlockNamed, BlockSplit, CandidatesTried, Finished
from noisyor_core.views.learn import narration, notes
from noisyor_core.views.learn.cast import Cast
from noisyor_core.views.learn.pictures import Stage
from noisyor_core.views.learn.rounds import round_view
from noisyor_core.views.learn.runs import Run
from noisyor_core.views.learn.steps import FIRST_WRONG, Steps

PART_STEPS = 1000
_PART_STEPS_IF_LARGE = 60


class Film:
    """The frames of one run. A long run goes to the browser in parts."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.steps = Steps(run.result.trace, run.result.assumptions.network_class.absent)
        self.cast = Cast(run, max(moment.structure.n_inputs for moment in self.steps.moments))
        self.stage = Stage(self.cast, run.target)

    @cached_property
    def first_wrong(self) -> int | None:
        """The step of the first wrong decision, if the run ends with a wrong network."""
        place = None if self.cast.is_exact else first_wrong(self.run.result.trace, self.cast.goal)
        # The moments begin with one before the trace, and a decision is a moment's last step.
        return None if place is None else self.steps.starts[place + 2] - 1

    def within(self, step: int) -> int:
        """A scenario's step as a step of this film."""
        last = self.steps.count - 1
        return (self.first_wrong or last) if step == FIRST_WRONG else min(step, last)

    def part_around(self, step: int) -> range:
        length = PART_STEPS if self.stage.is_drawn else _PART_STEPS_IF_LARGE
        first = step - step % length
        return range(first, min(first + length, self.steps.count))

    def candidate(self, place: int, index: int) -> Network:
        """A candidate of the round at this moment, as a network on the round's outputs."""
        tried = self.steps.moments[place].event
        assert isinstance(tried, CandidatesTried)
        network_class, p_off, leak = self.run.result.assumptions
        outputs = tried.question.outputs
        eta = matrix(network_class, tried.question.candidates.subnetwork(index), len(outputs))
        return Network(eta, p_off, leak, outputs=[self.cast.outputs[j] for j in outputs])

    @cached_property
    def outline(self) -> dict[str, Any]:
        """What holds for every frame."""
        run, method = self.run, self.run.result.method
        used = {narration.line_of(moment, method.algorithm) for moment in self.steps.moments}
        listed = used.union(narration.ALWAYS_LISTED[method.algorithm])
        return {
            "last": self.steps.count - 1,
            "queries": run.result.queries,
            "splits": self.steps.splits(),
            "outputSteps": self.steps.outputs(),
            "outputs": len(self.cast.outputs),
            "stage": self.stage.outline(),
            "hasTarget": run.target is not None,
            "weighted": self.cast.weighted,
            "observed": "Draws" if run.tally else "Target",
            "band": "what chance allows" * bool(run.tally) if method.alpha is None else "α/2",
            "lines": [[line, text] for line, text in narration.LINES.items() if line in listed],
        }

    def part(self, steps: range) -> dict[str, Any]:
        """These frames, with the pictures and rounds that they refer to by number."""
        frames: list[dict[str, Any]] = []
        pictures: list[dict[str, Any]] = []
        rounds: dict[int, dict[str, Any]] = {}
        pictured = None
        for step in steps:
            place, candidate = self.steps.locate(step)
            moment = self.steps.moments[place]
            if pictured != (moment.structure, moment.granted):
                pictured = moment.structure, moment.granted
                pictures.append(self.stage.picture(moment))
            if moment.queries and place not in rounds:
                here = range(candidate, min(moment.queries, candidate + steps.stop - step))
                rounds[place] = round_view(moment, here, self.run, self.cast)
            frames.append(self._frame(step, place, candidate) | {"picture": len(pictures) - 1})
        shown = {"first": steps.start, "frames": frames, "pictures": pictures, "rounds": rounds}
        return self.outline | shown

    def _frame(self, step: int, place: int, candidate: int) -> dict[str, Any]:
        """Beside the network stands a round, a note, or else the blocks."""
        moment, run, cast = self.steps.moments[place], self.run, self.cast
        event, named = moment.event, moment.named
        frame: dict[str, Any] = {
            "line": narration.line_of(moment, run.result.method.algorithm),
            "output": moment.output,
            "lit": [*dict(named.name), moment.output] if named else [moment.output],
            "block": named.block if named else (),
            "queries": moment.queries_before + (candidate + 1 if moment.queries else 0),
            "lead": "side" if isinstance(event, BlockNamed | Finished | None) else "network",
        }
        if event is None:
            return frame | notes.opening(run, cast)
        if isinstance(event, Finished):
            return frame | notes.closing(run, cast, self.steps, self.first_wrong)
        frame["sentence"] = narration.sentence(moment, candidate, cast)
        if step == self.first_wrong:
            frame["flag"] = "First wrong decision"
        if isinstance(event, CandidatesTried):
            is_over = candidate + 1 == moment.queries
            frame |= {"round": place, "answered": candidate + 1, "over": is_over}
            return frame | {"lit": event.question.outputs, "lead": "side"}
        if isinstance(event, BlockSplit) and moment.is_split:
            return frame | {"splitFrom": cast.mark(event.block)["colour"]}
        note = notes.aside(event, cast)
        return frame | {"note": note, "lead": "side"} if note else frame
