"""A trace as the steps that the player walks through."""

FIRST_WRONG = -1
"""A scenario's step that stands for the first wrong decision, wherever that turns out to be."""
