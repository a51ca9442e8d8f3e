"""Say why the app will not open under a name that is not its own.

Streamlit refuses only the socket, which leaves a page that loads for ever.
"""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from pages.ui.server.private import is_host_allowed

_REFUSAL = (
    "Noisy-OR Explorer does not answer to this name. Use an address that it printed, or start it "
    "with --allow-host and the name that is in your address bar."
)


def own_names_only(app: ASGIApp) -> ASGIApp:
    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        is_refused = scope["type"] == "http" and not is_host_allowed(
            Headers(scope=scope).get("host")
        )
        await (PlainTextResponse(_REFUSAL, 403) if is_refused else app)(scope, receive, send)

    return checked
