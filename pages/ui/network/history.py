"""Undo and redo, over edits from the browser and changes made by any other control."""

from dataclasses import dataclass, replace

from noisyor_core.errors import InputError
from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.numbers import counted
from noisyor_core.views.network.drawing import Drawing, Edit

_MOST_STEPS = 200
_MOST_CELLS = 30_000_000


@dataclass(frozen=True)
class History:
    """`refusal` says why the last edits were not all made, and `remark` what they did to k."""

    present: Drawing
    past: tuple[Drawing, ...] = ()
    future: tuple[Drawing, ...] = ()
    refusal: str = ""
    remark: str = ""

    def following(self, scenario: Scenario) -> "History":
        """Take in a network or class that was changed elsewhere."""
        if scenario == self.present.scenario:
            return self
        ours, theirs = self.present.network, scenario.network
        if ours == theirs.replace(p_off=ours.p_off, leak=ours.leak):
            return self._recorded(replace(self.present, scenario=scenario))
        return self._recorded(Drawing.of(scenario))

    def after(self, edits: list[Edit]) -> "History":
        """Make the edits in turn. A bad one is left out, and costs none of the others."""
        history, refusal = self, ""
        for edit in edits:
            try:
                history = history._stepped(edit)
            except InputError as error:
                refusal = str(error)
        return replace(history, refusal=refusal)

    def _stepped(self, edit: Edit) -> "History":
        past, present, future = self.past, self.present, self.future
        if edit["do"] == "undo":
            return History(past[-1], past[:-1], (present, *future)) if past else self
        if edit["do"] == "redo":
            return History(future[0], (*past, present), future[1:]) if future else self
        drawing = present
        for part in edit.get("parts", [edit]):
            drawing = drawing.edited(part)
        if drawing == present:
            return self
        return replace(self._recorded(drawing), remark=_fan_in_remark(present, drawing))

    def _recorded(self, drawing: Drawing) -> "History":
        past = (*self.past, self.present)[-_MOST_STEPS:]
        while sum(each.network.eta.size for each in past) > _MOST_CELLS:
            past = past[1:]
        return History(drawing, past)


def _fan_in_remark(before: Drawing, after: Drawing) -> str:
    """Name the output that has just raised a fan-in that follows the drawing."""
    was = int((before.network.eta != before.absent).sum(axis=0).max())
    parents = (after.network.eta != after.absent).sum(axis=0)
    now = int(parents.max())
    if after.scenario.fan_in is not None or not 0 < was < now:
        return ""
    name = after.network.outputs[parents.argmax()]
    return (
        f"{name} now has {counted(now, 'parent')}, which raises the fan-in k from {was} to {now}."
    )
