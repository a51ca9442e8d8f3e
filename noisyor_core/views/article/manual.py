"""The manual in docs/, in the article's type, so that the app needs no outside address for it."""

from pathlib import PurePosixPath

from noisyor_core.views.article.markup import Node, descendants, tag, text_of
from noisyor_core.views.article.text import markdown
from noisyor_core.views.view import ASSETS

_PAGES = {path.stem: path for path in sorted((ASSETS.parent / "docs").glob("*.md"))}


def manual_contents() -> Node:
    titles = {name: text_of(_parts(name, lines=1)[0]) for name in _PAGES}
    links = (tag("li", tag("a", title, href=f"app:manual?{n}")) for n, title in titles.items())
    contents = tag("nav.contents", tag("ul", *links), aria_label="The manual")
    return tag("section", tag("h2", "The manual"), contents, id="manual")


def manual_page(name: str) -> Node:
    """Links to its other pages work. Pictures, and links to other files, are left as words."""
    back = tag("p.back", tag("a", "← Glossary and manual", href="app:manual?"))
    page = tag("section.opening.manual", back, *_parts(name), id="manual")
    for node in descendants(page):
        address = node[1].get("href", "")
        target = PurePosixPath(address.partition("#")[0]).stem
        if node[0] == "pre":
            node[1]["tabindex"] = 0  # it may scroll
        elif target in _PAGES and ":" not in address:
            node[1]["href"] = f"app:manual?{target}"
        elif node[0] == "img" or (node[0] == "a" and ":" not in address):
            node[:2] = ["span", {}]
    return page


def _parts(name: str, lines: int | None = None) -> list[Node]:
    source = _PAGES[name].read_text(encoding="utf-8").splitlines(keepends=True)
    return markdown("".join(source[:lines]))
