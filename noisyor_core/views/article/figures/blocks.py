"""Blocks, and the proof that each has a short name (Lemma 3.1)."""

from collections.abc import Collection

from noisyor_core.model.numbers import counted
from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import basic_blocks, narrowing
from noisyor_core.views.article.cast import CROWDED, DISEASES
from noisyor_core.views.article.figure import Figure, slider, steps
from noisyor_core.views.article.markup import Node
from noisyor_core.views.article.parts import drawing, edges_of, listed, look, say
from noisyor_core.views.curves import Json
from noisyor_core.views.palette import NEUTRAL, block_colour


def splitting() -> Figure:
    def blocks(seen: int) -> list[tuple[int, ...]]:
        return basic_blocks(Structure.of(DISEASES.eta[:, :seen]))

    def picture(seen: int) -> Json:
        colour = {i: block_colour(block[0]) for block in blocks(seen) for i in block}
        return drawing(
            DISEASES,
            [
                look("dim" * (i not in colour), colour=colour.get(i, NEUTRAL))
                for i in range(DISEASES.n_inputs)
            ],
            [look("dim" * (j >= seen)) for j in range(DISEASES.n_outputs)],
            [look("gone" * (j >= seen), colour=colour.get(i)) for i, j in edges_of(DISEASES)],
        )

    def sentence(seen: int) -> Node:
        names = (" with ".join(DISEASES.inputs[i] for i in block) for block in blocks(seen))
        count = counted(len(blocks(seen)), "block")
        return say(f"After {DISEASES.outputs[seen - 1]}, **{count}**: {'; '.join(names)}.")

    seen = slider("seen", "Outputs so far", range(1, DISEASES.n_outputs + 1), 1)
    return Figure([seen], picture, sentence, seen=3)


def lemma_3_1() -> Figure:
    structure = Structure.of(CROWDED.eta)
    block = max(basic_blocks(structure), key=len)
    clues = list(narrowing(structure, block))

    def survivors(step: int) -> Collection[int]:
        return clues[:step][-1][2] if step else range(CROWDED.n_inputs)

    def picture(step: int) -> Json:
        asked = [j for j, *_ in clues[:step]]
        # A stranger stays in view, crossed out, for the step that removes it.
        shown = survivors(max(step - 1, min(step, 1)))
        colours = [block_colour(0) if i in block else NEUTRAL for i in range(CROWDED.n_inputs)]
        inputs = [
            look("dim" * (i not in shown), colour=colour, mark="✕" * (i not in survivors(step)))
            for i, colour in enumerate(colours)
        ]
        outputs = [look("lit" * (j in asked)) for j in range(CROWDED.n_outputs)]
        edges = [look("dim" * (i not in shown), colour=colours[i]) for i, _ in edges_of(CROWDED)]
        return drawing(CROWDED, inputs, outputs, edges, width=380)

    def sentence(step: int) -> Node:
        if not step:
            return say(f"The block is orange. There are {CROWDED.n_inputs} inputs in all.")
        parts = (
            f"{'does not feed' if weight == 1 else 'feeds'} {CROWDED.outputs[j]}"
            for j, weight, _ in clues[:step]
        )
        counts = " → ".join(str(len(left)) for *_, left in clues[:step])
        return say(f"The block {listed(parts)}. Survivors: **{counts}**.")

    return Figure([steps(len(clues) + 2)], picture, sentence, step=len(clues))
