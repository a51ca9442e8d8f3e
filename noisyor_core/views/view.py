"""A view is data and words, with the scripts in assets/ that show them in any host."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from noisyor_core.showing import Shown

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the app inside the package, and a checkout beside it.
ASSETS = (_PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent) / "assets"

_SHARED = ("dom.js", "saving/svg.js", "saving/save.js", "base.css", "saving/save.css")


def bundle(*names: str) -> str:
    """The text of these files in assets/, one after another."""
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


class Viewer:
    """Scripts and styles that show one kind of view, after the shared ones.

    The scripts share one scope. The last has the `export default`: a function of
    `{data, parentElement, setStateValue, setTriggerValue}`, called again when the data change.
    """

    def __init__(self, name: str, *files: str) -> None:
        self.name, self.files = name, (*_SHARED, *files)

    @cached_property
    def script(self) -> str:
        return bundle(*(file for file in self.files if file.endswith(".js")))

    @cached_property
    def style(self) -> str:
        return bundle(*(file for file in self.files if file.endswith(".css")))


@dataclass(frozen=True, repr=False)
class View(Shown):
    """All that one picture shows. `data` is plain JSON, and `title` says what the picture is."""

    viewer: Viewer
    data: dict[str, Any]
    title: str

    def __repr__(self) -> str:
        return f"<View: {self.title}>"
