"""Any view as HTML that needs no server and makes no request."""

import json
from html import escape
from uuid import uuid4

from noisyor_core.views.view import View, Viewer, bundle

_SAVING = Viewer(
    "saving", "saving/figures.js", "saving/menu.js", "saving/menu_view.js", "saving/menu.css"
)


def to_html(view: View) -> str:
    """A whole page, light or dark as the reader's system is."""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(view.title)}</title>
<link rel="icon" href="data:,">
<style>{bundle("host/theme.css", "host/page.css")}</style>
<main>{to_fragment(view, "view")}</main>
</html>
"""


def to_fragment(view: View, element_id: str | None = None) -> str:
    """A piece for another's page, such as a notebook. Its styles and names stay its own."""
    element_id = element_id or f"noisyor-{uuid4().hex}"
    # A notebook may show one output in two places, which then share their id.
    copies = f"[...document.querySelectorAll({script_json('#' + element_id)})]"
    place = f"{copies}.find((each) => !each.firstChild.shadowRoot)"
    return f"""<div id="{escape(element_id)}" role="group" aria-label="{escape(view.title)}">\
<div></div><div></div></div>
<script>(() => {{
{bundle("host/mount.js")}
const [saving, place] = {place}.children;
mountView({viewer_script(view.viewer)}, place, {script_json(view.data)});
mountView({viewer_script(_SAVING)}, saving);
}})();</script>"""


def viewer_script(viewer: Viewer) -> str:
    """A JavaScript expression for the viewer, as `mountView` in host/mount.js takes it."""
    body = viewer.script.replace("export default ", "return ")
    return f'{{ style: {script_json(viewer.style)}, show: (() => {{ "use strict";\n{body}\n}})() }}'


def script_json(value: object) -> str:
    """JSON with no "<" in it, so that no name can end a script element."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")
