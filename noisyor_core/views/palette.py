"""Blocks' colours and letters. A block's number is its place in `basic_blocks`."""

from string import ascii_uppercase

from noisyor_core.model.structure import Structure
from noisyor_core.paper.blocks import basic_blocks

# After Okabe and Ito, with the lightest and darkest moved to the middle: each shows on a light
# and on a dark page, and carries a near-black letter.
COLOURS = ("#e69f00", "#56b4e9", "#1fae85", "#cc79a7", "#8088f0", "#e8702a", "#c4bb2d", "#b08d73")
NEUTRAL = "#9aa1b2"
"""For an input that is in no block."""


def block_colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def block_letter(number: int) -> str:
    """A to Z, then AA, AB and so on: colours repeat, letters never do."""
    earlier, last = divmod(number, len(ascii_uppercase))
    return (block_letter(earlier - 1) if earlier else "") + ascii_uppercase[last]


def block_mark(number: int | None) -> dict[str, str]:
    """The colour and letter, as the browser's `chip` takes them."""
    if number is None:
        return {"colour": NEUTRAL, "letter": ""}
    return {"colour": block_colour(number), "letter": block_letter(number)}


def block_numbers(structure: Structure) -> list[int | None]:
    """Each input's block, or None if it has no edge."""
    number = {i: b for b, block in enumerate(basic_blocks(structure)) for i in block}
    return [number.get(i) for i in range(structure.n_inputs)]
