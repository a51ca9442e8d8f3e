"""Undo and redo, over edits from the browser and changes made by any other control."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.network.drawing import Drawing, Edit, marks

_MOST_STEPS = 200
_MOST_CELLS = 30_000_000
_DRAWN = {"network", "fan_in", "eta", "class_", "weak", "seen_on", "seen_off"}


class _Step(NamedTuple):
    """A drawing to return to, and the fields that changed on leaving it: only those return."""

    drawing: Drawing
    fields: frozenset[str]


@dataclass(frozen=True)
class History:
    present: Drawing
    past: tuple[_Step, ...] = ()
    future: tuple[_Step, ...] = ()
    era: int = 0
    """How often another control has put a different network in the drawing's place."""
    refusal: str = ""
    """Why the last edit was not made."""

    @property
    def latest_mark(self) -> str | None:
        """The output that the last step marked, if it marked just one."""
        before = marks(self.past[-1].drawing.scenario) if self.past else {}
        new = marks(self.present.scenario).items() - before.items()
        return new.pop()[0] if len(new) == 1 else None

    def following(self, scenario: Scenario) -> "History":
        """Take in changes that were made elsewhere."""
        moved = replace(self.present, scenario=scenario)
        if not _differences(self.present, moved) & _DRAWN:
            return replace(self, present=moved)
        ours, theirs = self.present.network, scenario.network
        same_names = (ours.inputs, ours.outputs) == (theirs.inputs, theirs.outputs)
        if same_names and np.array_equal(ours.eta, theirs.eta):
            return self._recorded(moved)
        return replace(self._recorded(Drawing.of(scenario)), era=self.era + 1)

    def after(self, edit: Edit) -> "History":
        """An edit with "parts" is one step. A bad edit changes nothing but the refusal."""
        try:
            return replace(self._stepped(edit), refusal="")
        except InputError as error:
            return replace(self, refusal=str(error))

    def _stepped(self, edit: Edit) -> "History":
        if edit["do"] in ("undo", "redo"):
            return self._undone() if edit["do"] == "undo" else self._flipped()._undone()._flipped()
        if edit.get("era", self.era) < self.era:
            return self  # it was meant for a network that a later action has replaced
        drawing = self.present
        for part in edit.get("parts", [edit]):
            drawing = drawing.edited({**edit, **part})
        return self if drawing == self.present else self._recorded(drawing)

    def _undone(self) -> "History":
        if not self.past:
            return self
        drawing, fields = self.past[-1]
        restored = {name: getattr(drawing.scenario, name) for name in fields | _DRAWN}
        present = replace(drawing, scenario=self.present.scenario.replace(**restored))
        future = (*self.future, _Step(self.present, fields))
        return History(present, self.past[:-1], future, self.era)

    def _flipped(self) -> "History":
        return replace(self, past=self.future, future=self.past)

    def _recorded(self, drawing: Drawing) -> "History":
        past = (*self.past, _Step(self.present, _differences(self.present, drawing)))[-_MOST_STEPS:]
        while len(past) > 1 and sum(step.drawing.network.eta.size for step in past) > _MOST_CELLS:
            past = past[1:]
        return History(drawing, past, (), self.era)


def _differences(one: Drawing, other: Drawing) -> frozenset[str]:
    ours, theirs = vars(one.scenario), vars(other.scenario)
    return frozenset(
        name for name, value in ours.items() if value is not theirs[name] and value != theirs[name]
    )
