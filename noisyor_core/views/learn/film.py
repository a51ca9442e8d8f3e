"""A run as frames. Python works out every fact and word; the player only shows them."""

from functools import cached_property
from typing import Any

from noisyor_core.model.network import Network
from noisyor_core.paper.candidates import matrix
from noisyor_core.paper.events import (
    BlockNamed,
    CandidatesTried,
    Finished,
    OutputAdded,
    OutputBegun,
    Purpose,
)
from noisyor_core.paper.oracles import ExactOracle, ThresholdOracle
from noisyor_core.views.learn import narration, notes, pictures
from noisyor_core.views.learn.cast import Cast
from noisyor_core.views.learn.rounds import round_view
from noisyor_core.views.learn.runs import Run
from noisyor_core.views.learn.steps import FIRST_WRONG, Moment, Steps

PART_STEPS = 1000
_PART_STEPS_IF_LARGE = 60


class Film:
    """The frames of one run. A long run goes to the browser in parts."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.steps = Steps(run.result.trace, run.result.assumptions.network_class.absent)
        self.cast = Cast(run, max(moment.structure.n_inputs for moment in self.steps.moments))

    @cached_property
    def first_wrong(self) -> int | None:
        """The step of the first wrong decision, if the run ends with a wrong network."""
        if self.cast.target is None or self.cast.is_exact:
            return None
        return self.steps.first_wrong(self.cast.target)

    def within(self, step: int) -> int:
        """A scenario's step as a step of this film."""
        last = self.steps.count - 1
        return (self.first_wrong or last) if step == FIRST_WRONG else min(step, last)

    def part_around(self, step: int) -> range:
        length = PART_STEPS if pictures.is_drawn(self.cast) else _PART_STEPS_IF_LARGE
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
        algorithm, oracle = self.run.algorithm, self.run.result.oracle
        used = {narration.line_of(moment, algorithm) for moment in self.steps.moments}
        listed = used.union(narration.ALWAYS_LISTED[algorithm])
        band = "α/2" if isinstance(oracle, ThresholdOracle) else "chance (2 standard errors)"
        return {
            "steps": self.steps.count,
            "queries": self.run.result.queries,
            "splits": self.steps.splits(),
            "outputSteps": self.steps.outputs(),
            "outputs": self.cast.outputs,
            "inputs": self.cast.n_inputs,
            "stage": pictures.stage(self.cast),
            "hasTarget": self.cast.target is not None,
            "weighted": self.cast.weighted,
            "observed": "Target" if isinstance(oracle, ExactOracle) else "Draws",
            "band": None if isinstance(oracle, ExactOracle) else band,
            "algorithm": f"The {algorithm} learner",
            "lines": [
                {"id": line, "depth": depth, "text": text}
                for line, (depth, text) in narration.LINES.items()
                if line in listed
            ],
        }

    def part(self, steps: range) -> dict[str, Any]:
        """These frames, with the pictures and rounds that they refer to by number."""
        part = _Part(self, steps)
        frames = [part.frame(step) for step in steps]
        shown = {"frames": frames, "pictures": part.pictures, "rounds": part.rounds}
        return self.outline | {"first": steps.start} | shown


class _Part:
    def __init__(self, film: Film, steps: range) -> None:
        self._film, self._steps, self._moments = film, steps, film.steps.moments
        self._pictured: Moment | None = None
        self.pictures: list[dict[str, Any]] = []
        self.rounds: dict[int, dict[str, Any]] = {}

    def frame(self, step: int) -> dict[str, Any]:
        film = self._film
        place, candidate = film.steps.locate(step)
        moment = self._moments[place]
        frame = {
            "line": narration.line_of(moment, film.run.algorithm),
            "picture": self._picture(moment),
            "output": moment.output,
            "block": moment.named.block if moment.named else (),
            "queries": moment.queries_before + (candidate + 1 if moment.queries else 0),
        }
        note: notes.Note | None
        if moment.event is None:
            sentence, note = notes.opening(film.run, film.cast)
        elif isinstance(moment.event, Finished):
            step_of = {id(each.event): end for each, end in film.steps.ends()}
            sentence, note = notes.closing(film.run, film.cast, film.first_wrong, step_of)
        else:
            sentence = narration.sentence(moment, candidate, film.cast)
            note = notes.aside(moment.event, film.run, film.cast)
            if step == film.first_wrong:
                frame["flag"] = "First wrong decision"
        return (
            frame
            | {"sentence": sentence}
            | ({"note": note} if note else self._round(place, candidate))
        )

    def _picture(self, moment: Moment) -> int:
        last, is_final = self._pictured, isinstance(moment.event, Finished)
        is_same = last and last.structure is moment.structure and last.granted == moment.granted
        if is_final or not is_same:
            self.pictures.append(pictures.picture(moment, self._film.cast))
            self._pictured = moment
        return len(self.pictures) - 1

    def _round(self, place: int, candidate: int) -> dict[str, Any]:
        """The round on show: this moment's, the one that it announces, or the one just over."""
        film, shown = self._film, self._round_place(place)
        moment, start = self._moments[shown], film.steps.starts[shown]
        tried = moment.event
        assert isinstance(tried, CandidatesTried)
        if shown not in self.rounds:
            first = min(max(0, self._steps.start - start), moment.queries - 1)
            here = range(first, max(0, min(moment.queries, self._steps.stop - start)))
            self.rounds[shown] = round_view(moment, here, film.run.result, film.cast)
        answered = candidate + 1 if shown == place else 0 if shown > place else moment.queries
        lit = tried.question.outputs
        if isinstance(self._moments[place].event, OutputAdded):
            lit = lit[-1:]
        return {
            "round": shown,
            "answered": answered,
            "over": answered == moment.queries,
            "lit": lit,
        }

    def _round_place(self, place: int) -> int:
        event = self._moments[place].event
        if isinstance(event, OutputBegun | BlockNamed):
            return place + 1
        # A new output's parents are counted against its weights, so that round comes back.
        wanted = (Purpose.WEIGHTS, Purpose.WIRING) if isinstance(event, OutputAdded) else Purpose
        while not (isinstance(event, CandidatesTried) and event.purpose in wanted):
            place -= 1
            event = self._moments[place].event
        return place
