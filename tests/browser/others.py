"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, by the W3C's protocols."""

import json
import os
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from tests.browser.harness import PATIENCE_MS, free_port, wait_until_listening

_FIND = """const find = (selector) =>
  [document, ...[...document.querySelectorAll(".stBidiComponent *")].map((e) => e.shadowRoot)]
    .flatMap((scope) => [...(scope?.querySelectorAll(selector) ?? [])]);"""


class Driven:
    """Scripts can call `find(selector)`, which also looks inside views."""

    def __init__(self, go, evaluate, perform):
        self.go, self._evaluate, self._perform = go, evaluate, perform

    def value(self, expression):
        script = f"(() => {{ {_FIND} return JSON.stringify(({expression}) ?? null); }})()"
        return json.loads(self._evaluate(script))

    def wait_for(self, expression):
        deadline = time.monotonic() + 2 * PATIENCE_MS / 1000
        while not (found := self.value(expression)):
            assert time.monotonic() < deadline, expression
            time.sleep(0.1)
        return found

    def drag(self, *points):
        """Press the mouse at the first point, and let go at the last."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        self._perform([{"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}])

    def press(self, key):
        strokes = [{"type": f"key{way}", "value": key} for way in ("Down", "Up")]
        self._perform([{"type": "key", "id": "keys", "actions": strokes}])


@contextmanager
def _program(port, *command):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        # Its own requests, such as for updates, go to a closed port.
        closed = f"http://127.0.0.1:{free_port()}"
        env = {"HOME": home, "http_proxy": closed, "https_proxy": closed, "no_proxy": "127.0.0.1"}
        with subprocess.Popen(
            [part.format(home=home) for part in command],
            env=os.environ | env,
            start_new_session=True,
            **quiet,
        ) as process:
            try:
                wait_until_listening(process, port)
                yield
            finally:
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox():
    port, ids = free_port(), count()
    options = "--headless", "--profile", "{home}", f"--remote-debugging-port={port}"
    with (
        _program(port, "firefox-esr", *options),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=60) as socket,
    ):

        def ask(method, **params):
            socket.send(json.dumps({"id": next(ids), "method": method, "params": params}))
            answer = json.loads(socket.recv(3 * PATIENCE_MS / 1000))
            assert answer["type"] == "success", answer
            return answer["result"]

        ask("session.new", capabilities={})
        tab = {"context": ask("browsingContext.getTree")["contexts"][0]["context"]}

        def evaluate(script):
            answer = ask("script.evaluate", expression=script, target=tab, awaitPromise=False)
            assert "result" in answer, answer
            return answer["result"]["value"]

        yield Driven(
            lambda url: ask("browsingContext.navigate", url=url, wait="complete", **tab),
            evaluate,
            lambda actions: ask("input.performActions", actions=actions, **tab),
        )


@contextmanager
def webkit():
    port, opener = free_port(), build_opener(ProxyHandler({}))

    def ask(path, **body):
        request = Request(f"http://127.0.0.1:{port}/{path}", json.dumps(body).encode())
        with opener.open(request, timeout=3 * PATIENCE_MS / 1000) as answer:
            return json.load(answer)["value"]

    screen = "--server-args=-screen 0 1366x900x24"
    with _program(port, "xvfb-run", "-a", screen, "WebKitWebDriver", f"--port={port}"):
        browser = {"webkitgtk:browserOptions": {"args": ["--automation", "--geometry=1366x900"]}}
        session = "session/" + ask("session", capabilities={"alwaysMatch": browser})["sessionId"]
        yield Driven(
            lambda url: ask(f"{session}/url", url=url),
            lambda script: ask(f"{session}/execute/sync", script=f"return {script}", args=[]),
            lambda actions: ask(f"{session}/actions", actions=actions),
        )
