"""What questions are made from: the block learner's exact run on the scenario's first outputs."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from noisyor_core.analysis.rivals import trimmed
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
from noisyor_core.views.exercises.quiz import Json
from noisyor_core.views.learn.cast import Cast
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.runs import traced_run
from noisyor_core.views.palette import block_mark

MOST_OUTPUTS, MOST_INPUTS = 8, 12
MOST_QUESTIONS = 8

AS_ON_THE_LEARN_PAGE: dict[str, Any] = {"oracle": "exact", "algorithm": "block"}
"""The run whose steps the questions point to."""

T = TypeVar("T")


def opening(scenario: Scenario) -> Scenario:
    """The scenario on as many of its first outputs as fit a picture, in the same class.

    The learner adds outputs in order, so its steps there are the first steps of the whole run.
    """
    network, network_class = scenario.network, scenario.network_class
    is_edge = network.eta[:, :MOST_OUTPUTS] != network_class.absent
    inputs_so_far = (is_edge.cumsum(axis=1) > 0).sum(axis=0)
    kept = network.subnetwork(range(max(1, int((inputs_so_far <= MOST_INPUTS).sum()))))
    network_class.require(kept)
    weak = network_class.absent if network_class.kind is Kind.STRONG_WEAK else None
    return Scenario(kept, network_class.fan_in, network_class.weights, network_class.kind, weak)


@lru_cache(maxsize=8)
def exact_film(scenario: Scenario) -> Film:
    return Film(traced_run(scenario.replace(**AS_ON_THE_LEARN_PAGE)))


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


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> Json:
    return {"head": head, "rows": list(rows)}


def picture(title: str, network: Network, absent: float = 1.0, lit: Collection[int] = ()) -> Json:
    """A card with a diagram, of only the inputs that have an edge."""
    shown = trimmed(network.tied(), range(network.n_outputs), absent)
    width = 70 * max(4, network.n_outputs)
    return diagram(shown, absent, lit, width=width, gap=130) | {"title": title}


def guess_picture(
    title: str, rows: Subnetwork, outputs: Sequence[str], absent: float = 1.0
) -> Json:
    """With grey, numbered inputs: a guess has no blocks of the target."""
    eta = np.reshape(rows, (len(rows), len(outputs)))
    card = picture(title, Network(eta, outputs=outputs), absent)
    for number, node in enumerate(card["inputs"], start=1):
        node |= block_mark(None) | {"letter": str(number), "name": f"Input {number}", "lines": []}
    return card


def learned_picture(structure: Structure, cast: Cast, block: Block, lit: Collection[int]) -> Json:
    """The network so far in the Learn page's colours, with one block outlined."""
    network = Network(structure.eta(), outputs=cast.outputs[: structure.n_outputs])
    card = picture(
        f"Learned so far; block {cast.letter(block)} is outlined", network, cast.absent, lit
    )
    for each in basic_blocks(structure):
        look = {"name": f"Block {cast.letter(each)}", "lines": []} | cast.mark(each)
        for i in each:
            card["inputs"][i] |= look | {"classes": {"asked": each == block}}
    return card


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
