"""A live figure: one or two controls, and each panel's frame for every setting of them.

A panel is a function whose parameters are named after the controls that it depends on. It gives a
node (markup.py), or a drawing or a chart (parts.py). assets/article/figure.js only looks frames up.
"""

from collections.abc import Callable, Iterable, Sequence
from inspect import signature
from itertools import product
from typing import Any, NamedTuple

from noisyor_core.views.article.markup import words
from noisyor_core.views.curves import Dial


class Control(NamedTuple):
    kind: str
    dial: Dial
    values: Sequence[Any]
    """What a panel gets at each place of the dial."""


def slider(
    name: str,
    label: str,
    values: Iterable[float],
    start: float,
    write: Callable[[Any], str] = "{:g}".format,
) -> Control:
    values = list(values)
    dial = Dial(name, label, values, list(map(write, values)), values.index(start))
    return Control("slider", dial, values)


def choice(name: str, label: str, options: dict[str, Any]) -> Control:
    """A row of buttons, of which the first is down. One with no text is not shown."""
    return Control("choice", Dial(name, label, [], list(options)), list(options.values()))


def steps(count: int, kind: str = "steps", label: str = "Next") -> Control:
    """The control `step`: Back and Next. A "loop" has one button, and a "film" runs by itself."""
    return Control(kind, Dial("step", label, [], []), range(count))


def switches(name: str, start: Sequence[Any], states: Sequence[Any] = (False, True)) -> Control:
    """The nodes of one layer of a drawing. A click moves a node on to its next state."""
    values = [each[::-1] for each in product(states, repeat=len(start))]
    dial = Dial(name, "", [], list(map(str, states)), values.index(tuple(start)))
    return Control("switches", dial, values)


class Figure:
    """Panels go from top to bottom, with the controls under them.

    Paper cannot be clicked, so `printed` gives controls the values that tell most.
    """

    def __init__(
        self, controls: Sequence[Control], *panels: Callable[..., Any], **printed: Any
    ) -> None:
        self.controls = {control.dial.name: control for control in controls}
        self.printed = {name: self.controls[name].values.index(v) for name, v in printed.items()}
        self.reads = [list(signature(panel).parameters) for panel in panels]
        self.frames = [
            [panel(*each) for each in product(*(self.controls[name].values for name in reads))]
            for panel, reads in zip(panels, self.reads, strict=True)
        ]

    def data(self) -> list[Any]:
        dials = [
            dial._asdict() | {"kind": kind, "count": len(values), "words": words(dial.label)}
            for kind, dial, values in self.controls.values()
        ]
        panels = {"reads": self.reads, "frames": self.frames}
        return shared({"dials": dials, "printed": self.printed} | panels)


def shared(value: Any) -> list[Any]:
    """The distinct lists and dicts in a value, the whole last. Inside them, [n] is the n-th.

    Frames differ little from each other, so this makes a figure tens of times smaller.

    >>> shared([{"a": 1}, {"a": 1}])
    [{'a': 1}, [[0], [0]]]
    """
    pool: list[Any] = []
    places: dict[str | int, int] = {}  # by content, and by identity to spare a second walk

    def stored(part: Any) -> Any:
        if not isinstance(part, list | tuple | dict):
            return part
        if id(part) not in places:
            entry: Any = (
                {key: stored(each) for key, each in part.items()}
                if isinstance(part, dict)
                else [stored(each) for each in part]
            )
            places[id(part)] = places.setdefault(repr(entry), len(pool))
            if places[id(part)] == len(pool):
                pool.append(entry)
        return [places[id(part)]]

    stored(value)
    return pool
