"""The learner adds one output to the diseases, and its SEQs are counted (Theorem 3.2)."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

import numpy as np

from noisyor_core.model.network import Network
from noisyor_core.model.numbers import counted
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import Block, basic_blocks
from noisyor_core.paper.candidates import FRESH, Wirings
from noisyor_core.paper.events import (
    BlockNamed,
    BlockSplit,
    CandidatesTried,
    Event,
    OutputAdded,
    OutputBegun,
)
from noisyor_core.views.article.cast import DISEASES
from noisyor_core.views.article.facts import exact_run
from noisyor_core.views.article.figure import Figure, steps
from noisyor_core.views.article.markup import Node, tag
from noisyor_core.views.article.parts import drawing, edges_of, grid, listed, look, say, tinted
from noisyor_core.views.block_names import name_in_words
from noisyor_core.views.curves import Json
from noisyor_core.views.palette import NEUTRAL, block_colour, block_letter

_NEW = DISEASES.outputs.index("Cough")


class _Scene:
    """The network before Cough, with room for new inputs and for any edge into Cough."""

    def __init__(self) -> None:
        self.events = _by_output()[_NEW]
        begun = self.events[0]
        assert isinstance(begun, OutputBegun)
        self.known = begun.structure
        eta = self.known.eta(self.known.n_inputs + DISEASES.fan_in)
        into_new = np.full(len(eta), DISEASES.weights[0])
        self.network = Network(np.c_[eta, into_new], outputs=DISEASES.outputs[: _NEW + 1])
        self.blocks = {i: n for n, block in enumerate(basic_blocks(self.known)) for i in block}

    def picture(
        self,
        outputs: Collection[int] = range(_NEW + 1),
        parents: Collection[int] = (),
        ringed: Block = (),
        sure: bool = False,
        mark: str = "",
    ) -> Json:
        """Only `outputs` and their parents stand out. `parents` are drawn as feeding Cough."""
        near = {i for j in outputs if j < _NEW for i, _ in self.known.parents[j]} | set(parents)
        nodes = [
            look(
                "ringed" * (i in ringed),
                "" if i in near else "dim" if i in self.blocks else "gone",
                mark=self.mark(i),
                colour=block_colour(self.blocks[i]) if i in self.blocks else NEUTRAL,
            )
            for i in range(self.network.n_inputs)
        ]
        edges = [
            look("dim" * (j not in outputs), colour=nodes[i]["colour"])
            if j < _NEW
            else look(
                "guessed" * (not sure), "gone" * (i not in parents), colour=nodes[i]["colour"]
            )
            | {"mark": mark}
            for i, j in edges_of(self.network)
        ]
        is_part = len(outputs) <= _NEW
        lit = [look(("lit" if j in outputs else "dim") * is_part) for j in range(_NEW + 1)]
        return drawing(self.network, nodes, lit, edges, width=380)

    def parents(self, tried: CandidatesTried, index: int) -> list[int]:
        """The inputs that a candidate wires to Cough."""
        candidates, named = tried.question.candidates, tried.question.outputs[:-1]
        assert isinstance(candidates, Wirings)
        old = [i for i, _ in candidates.edges_from(self.known.rows_on(named), index)]
        first = self.known.n_inputs
        return [*old, *range(first, first + len(candidates.drawn_from(FRESH, index)))]

    def mark(self, i: int) -> str:
        return block_letter(self.blocks[i]) if i in self.blocks else "+"

    def name(self, event: BlockNamed) -> str:
        return name_in_words(event.name, DISEASES.outputs, 1, weighted=False)


def one_output() -> Figure:
    pictures, sentences = zip(*_film(_Scene()), strict=True)
    return Figure(
        [steps(len(pictures))],
        lambda step: pictures[step],
        lambda step: sentences[step],
        step=len(pictures) - 2,
    )


def _film(scene: _Scene) -> Iterator[tuple[Json, Node]]:
    blocks = counted(len(basic_blocks(scene.known)), "block")
    yield scene.picture(), say(f"So far there are {blocks}. How does Cough fit in?")
    block: Block = ()
    found: list[int] = []
    for event in scene.events:
        if isinstance(event, BlockNamed):
            block, outputs = event.block, [*(j for j, _ in event.name), _NEW]
            name = f"Block {scene.mark(block[0])} is the inputs that {scene.name(event)}."
            yield scene.picture(outputs, (), block), say(f"{name} We keep only that, and Cough.")
        elif isinstance(event, CandidatesTried):
            yield from (_query(scene, event, n, block) for n in range(event.queries))
        elif isinstance(event, BlockSplit):
            found += block[: len(event.weights)]
    counts = listed(
        f"{len(set(found) & set(each))} from {scene.mark(each[0])}"
        for each in basic_blocks(scene.known)
    )
    split = next(
        each for each in basic_blocks(scene.known) if 0 < len({*found} & {*each}) < len(each)
    )
    ending = (
        f"Cough takes {counts}. The inputs of {scene.mark(split[0])} now differ, so it **splits**."
    )
    scene.blocks[split[-1]] = len(basic_blocks(scene.known))
    yield scene.picture(parents=found, sure=True), say(ending)


def _query(scene: _Scene, tried: CandidatesTried, index: int, block: Block) -> tuple[Json, Node]:
    parents, is_right = scene.parents(tried, index), index == tried.answer.chosen
    picture = scene.picture(tried.question.outputs, parents, block, is_right)
    if not block:
        question, lesson = f"Has Cough {counted(len(parents), 'parent')}?", ""
    else:
        question = f"Are Cough's parents {listed(map(scene.mark, parents))}?"
        taken = counted(len(set(parents) & set(block)), "parent")
        lesson = f" So it has {taken} in block {scene.mark(block[0])}." * is_right
    answer = tag("b.yes", "YES.") if is_right else tag("b.no", "NO.")
    return picture, [*say(f"{question} The oracle says "), answer, lesson]


def theorem_3_2() -> Figure:
    scene = _Scene()
    place, named = max(
        ((n, each) for n, each in enumerate(scene.events) if isinstance(each, BlockNamed)),
        key=lambda each: len(each[1].name),
    )
    tried = scene.events[place + 1]
    assert isinstance(tried, CandidatesTried)

    def candidate(index: int, mark: str = "") -> Json:
        parents, is_right = scene.parents(tried, index), index == tried.answer.chosen
        return scene.picture(tried.question.outputs, parents, named.block, is_right, mark)

    everyone = range(len(tried.question.candidates))
    pictures = [
        scene.picture(),
        candidate(tried.answer.chosen),
        tag("div.many", *map(candidate, everyone)),
        candidate(tried.answer.chosen, "η"),
        grid(["Output", "Blocks before it", "SEQs"], *map(_costs, _by_output())),
    ]
    sentences = [
        "Three blocks, and so three numbers to find.",
        f"Only block {scene.mark(named.block[0])} has inputs that {scene.name(named)}.",
        f"Cough is known to have {DISEASES.fan_in} parents, which leaves {len(everyone)} wirings.",
        r"Our network has one weight, so $\ell^k = 1$.",
        f"The diseases took {exact_run(DISEASES).queries} SEQs in all.",
    ]
    factors = [("$n$", "outputs", 4), ("$m + 1$", "rounds", 4), ("$(k^2+2)^k$", "wirings", 2)]
    factors.append((r"$\ell^k$", "weights", 3))

    def product(step: int) -> Node:
        shown = [
            tag("span" + ".waiting" * (step < since), tinted(4, factor, meaning))
            for factor, meaning, since in factors
        ]
        return tag("div.product", *[part for each in shown for part in ("×", each)][1:])

    return Figure(
        [steps(len(pictures))],
        lambda step: tag("div.steady", pictures[step]),
        lambda step: say(sentences[step]),
        product,
        step=2,
    )


def _by_output() -> list[Sequence[Event]]:
    trace = exact_run(DISEASES).trace
    numbers = np.cumsum([isinstance(event, OutputBegun) for event in trace])
    groups = groupby(zip(numbers, trace, strict=True), key=lambda each: each[0])
    return [[event for _, event in group] for _, group in groups]


def _costs(events: Sequence[Event]) -> tuple[str, int, int]:
    grown: Structure = next(each.structure for each in events if isinstance(each, OutputAdded))
    queries = sum(each.queries for each in events if isinstance(each, CandidatesTried))
    blocks = sum(isinstance(each, BlockNamed) for each in events)
    return DISEASES.outputs[grown.n_outputs - 1], blocks, queries
