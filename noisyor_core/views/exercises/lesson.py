"""What questions are made from: the block learner's exact run on the scenario's first outputs."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import Block, basic_blocks
from noisyor_core.paper.candidates import Subnetwork
from noisyor_core.paper.classes import Kind
from noisyor_core.paper.events import CandidatesTried, Purpose
from noisyor_core.views.block_names import name_in_words
from noisyor_core.views.diagram import diagram
from noisyor_core.views.learn.cast import Cast
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.runs import traced_run
from noisyor_core.views.palette import block_mark

MOST_OUTPUTS, MOST_INPUTS = 8, 12
MOST_QUESTIONS = 8

AS_ON_THE_LEARN_PAGE = {"oracle": "exact", "algorithm": "block"}
"""The run whose steps the questions point to."""

View = dict[str, Any]
T = TypeVar("T")


class Question(Protocol):
    """An answer is a string of hexadecimal digits, one for each thing that the student chooses."""

    step: int
    """Where the Learn page shows the answer."""

    @property
    def choices(self) -> Sequence[int]:
        """How many values each digit may take."""
        ...

    def is_right(self, answer: str) -> bool: ...

    def view(self, answer: str | None) -> View:
        """The question as exercises/quiz.js shows it, marked if there is an answer."""
        ...


class Quiz(NamedTuple):
    questions: Sequence[Question]
    remark: str = ""
    """What this scenario lacks. With no question, it stands in their place."""


def opening(scenario: Scenario) -> Scenario:
    """The scenario on as many of its first outputs as fit a picture, in the same class.

    The learner adds outputs in order, so its steps there are the first steps of the whole run.
    """
    network, network_class = scenario.network, scenario.network_class
    is_edge = network.eta[:, :MOST_OUTPUTS] != network_class.absent
    inputs_so_far = (is_edge.cumsum(axis=1) > 0).sum(axis=0)
    return Scenario(
        network.subnetwork(range(max(1, int((inputs_so_far <= MOST_INPUTS).sum())))),
        network_class.fan_in,
        network_class.weights,
        network_class.kind,
        network_class.absent if network_class.kind is Kind.STRONG_WEAK else None,
    )


def exact_film(scenario: Scenario) -> Film:
    return Film(traced_run(scenario.replace(**AS_ON_THE_LEARN_PAGE), None))


def rounds(film: Film, *purposes: Purpose) -> list[tuple[int, CandidatesTried]]:
    """The rounds of SEQs that have a choice to make, each with its place among the moments."""
    return [
        (place, event)
        for place, (event, *_) in enumerate(film.steps.moments)
        if isinstance(event, CandidatesTried)
        and event.purpose in purposes
        and len(set(event.question.outcomes)) > 1
    ]


def best(options: Sequence[T], interest: Callable[[T], Any]) -> list[T]:
    """The most interesting few, in their own order."""
    ranked = sorted(range(len(options)), key=lambda n: interest(options[n]), reverse=True)
    return [options[n] for n in sorted(ranked[:MOST_QUESTIONS])]


def digits(answer: str) -> list[int]:
    return [int(digit, 16) for digit in answer]


def fits(answer: str, choices: Sequence[int]) -> bool:
    """Whether text from a link or a browser has one digit in range for each choice."""
    return len(answer) == len(choices) and all(
        digit in "0123456789abcdef"[:count] for digit, count in zip(answer, choices, strict=True)
    )


def fed_only(network: Network, absent: float) -> Network:
    """The network without its inputs that have no edge."""
    fed = np.flatnonzero((network.eta != absent).any(axis=1))
    return network.replace(eta=network.eta[fed], inputs=[network.inputs[i] for i in fed])


def picture_of(network: Network, cast: Cast, lit: Collection[int] = ()) -> View:
    """A diagram in the shape of a card, with the outputs in the learner's order."""
    return diagram(network, cast.absent, lit, True, cast.weighted, width=360, gap=130)


def numbered(picture: View) -> View:
    """The picture with grey, numbered inputs: a guess has no blocks of the target."""
    for number, node in enumerate(picture["inputs"], start=1):
        node |= block_mark(None) | {"letter": str(number), "name": f"Input {number}", "lines": []}
    return picture


def guess_picture(rows: Subnetwork, outputs: Sequence[str], cast: Cast) -> View:
    eta = np.reshape(rows, (len(rows), len(outputs)))
    return numbered(picture_of(Network(eta, outputs=outputs), cast))


def learned_card(structure: Structure, cast: Cast, block: Block, lit: Collection[int]) -> View:
    """The network so far in the Learn page's colours, with one block outlined."""
    network = Network(structure.eta(), outputs=cast.outputs[: structure.n_outputs])
    picture = picture_of(network, cast, lit)
    for each in basic_blocks(structure):
        for i in each:
            picture["inputs"][i] |= block_mark(cast.number(each)) | {
                "name": f"Block {cast.letter(each)}",
                "lines": [],
                "classes": {"asked": each == block},
            }
    legend = f"○ hidden input, by block   □ output   outlined: block {cast.letter(block)}"
    return {"title": "Learned so far", "diagram": picture, "legend": legend}


def difference(
    whose: str, ours: Subnetwork, target: Subnetwork, names: Sequence[str], cast: Cast
) -> str:
    """One way of feeding the outputs that the two have in different numbers."""
    here, there = Counter(ours), Counter(target)
    row = min((here - there) + (there - here))
    feed = name_in_words(tuple(enumerate(row)), names, cast.absent, cast.weighted)
    return (
        f"Count the inputs that {feed}: {whose} has {counted(here[row], 'such input')} and the "
        f"target has {there[row]}. No renaming can change a count."
    )
