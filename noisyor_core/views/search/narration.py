"""A title and a few plain sentences for each step of the search."""

from collections.abc import Sequence

import numpy as np

from noisyor_core.free.results import Discovery
from noisyor_core.model.network import Floats
from noisyor_core.model.numbers import counted, some_of
from noisyor_core.views.search.steps import Step

_GLARING = 4.0
_FIXED_WORDS = {
    "merged": (
        "Two causes become one",
        "They had much the same outputs, or were on in the same rows. One may do as well.",
    ),
    "split": ("A cause splits", "Its outputs may fall into two groups, each with its own cause."),
    "faint": (
        "Add faint edges",
        "Many outputs go a little with many causes. No one such edge is sure, but together they "
        "fit better, so they are added and marked as doubtful.",
    ),
    "dropped": ("Causes are dropped", "The other causes and the leaks may do as well without."),
}


class Narrator:
    def __init__(self, discovery: Discovery, names: Sequence[str], shown: Sequence[str]) -> None:
        self.names, self.shown = names, shown
        self._discovery, self._outputs = discovery, discovery.network.outputs

    def name(self, cause: int) -> str:
        return self.names[cause] if cause < len(self.names) else "A trial cause"

    def words(self, before: Step, step: Step, z: Floats) -> tuple[str, str]:
        """`z` is the residual of the outputs that are shown."""
        match step.kind:
            case "residual":
                return "Look at what is unexplained", self._residual(step, z)
            case "born":
                return self._born(before, step)
            case "fitted":
                return "Fit the numbers", (
                    "Guess which causes were on in each row, set every number from those guesses, "
                    "and repeat until nothing moves. A row's log-likelihood, which is nearer to 0 "
                    f"the better they fit, is now −{abs(step.log_likelihood or 0):.3f}."
                )
            case "joined":
                edges = self._only_in(step, before)
                return f"Try {counted(len(edges), 'more edge')}", (
                    f"{some_of(edges, 3)}: the output is on more often with the cause than the "
                    "network says."
                )
            case "pruned":
                return self._pruned(before, step)
            case "finished":
                return "The search ends", self._discovery.sentence
        return _FIXED_WORDS[step.kind]

    def _residual(self, step: Step, z: Floats) -> str:
        opening = (
            "The causes so far predict how often each pair is on together."
            if step.causes
            else "The search starts with no causes, so outputs should meet only by chance."
        )
        if z.max() < _GLARING:
            return f"{opening} No pair shown here is on together much more often than that."
        first, second = (self.shown[j] for j in divmod(int(z.argmax()), len(z)))
        return (
            f"{opening} But {first} and {second} are on together far more often than that, "
            "which is the sign of a shared cause."
        )

    def _born(self, before: Step, step: Step) -> tuple[str, str]:
        born = [each for cause, each in step.strengths().items() if cause not in before.causes]
        if len(born) != 1:
            return "More causes are born", (
                f"The search adds {counted(len(born), 'cause')} at once. Too many do no harm: "
                "those that explain little are pruned later."
            )
        strongest = np.argsort(-born[0], kind="stable")[: np.count_nonzero(born[0])]
        return "A cause is born", (
            f"It feeds outputs that go together: {some_of([self._outputs[j] for j in strongest])}. "
            "Its numbers are only a first guess."
        )

    def _pruned(self, before: Step, step: Step) -> tuple[str, str]:
        edges, gone = self._only_in(before, step), len({*before.causes} - {*step.causes})
        text = "The table is nearly as likely without "
        text += f"{some_of(edges, 3)}." if edges else "them."
        if gone:
            text += f" That leaves {counted(gone, 'cause')} with no two outputs to link."
        return f"Prune {counted(len(edges), 'edge') if edges else 'edges'}", text

    def _only_in(self, step: Step, other: Step) -> list[str]:
        others = other.strengths()
        return [
            f"{self.name(cause)} → {self._outputs[j]}"
            for cause, strengths in sorted(step.strengths().items())
            for j in np.flatnonzero((strengths > 0) & (others.get(cause, 0) == 0))
        ]
