"""The app's server as a thing to measure: its memory, and a session with no browser."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import sleep

import psutil
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.browser import harness

_SESSION_SECONDS = 5  # that a closed session is kept, instead of two minutes
_RELEASE_SECONDS = _SESSION_SECONDS + 15


class Server:
    def __init__(self, url: str) -> None:
        self.url, self.peak_megabytes = url, 0.0
        children = psutil.Process().children()
        self._process = next(each for each in children if "--no-browser" in each.cmdline())

    def megabytes(self) -> float:
        """With its sweeps' workers."""
        total = 0
        for each in self._process, *self._process.children():
            with suppress(psutil.NoSuchProcess):
                # A child that has not yet started its own program shares the server's memory.
                if each is self._process or each.cmdline() != self._process.cmdline():
                    total += each.memory_info().rss
        self.peak_megabytes = max(self.peak_megabytes, total / 1e6)
        return total / 1e6

    def megabytes_after_leaving(self) -> float:
        """A job that is under way runs to its next pause, so first the server must fall idle."""
        before = -1.0
        while (now := self.cpu_seconds()) - before > 0.1:
            before = now
            sleep(2)
        sleep(_RELEASE_SECONDS)
        return self.megabytes()

    def cpu_seconds(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def session(self) -> ClientConnection:
        address = f"ws{self.url.removeprefix('http')}/_stcore/stream"
        return connect(address, max_size=None, max_queue=None, proxy=None, ping_interval=None)


@contextmanager
def watched_server() -> Iterator[Server]:
    """A fresh server on the loopback, whose peak memory is followed."""
    env = os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(_SESSION_SECONDS)}
    with harness.running_app("--host", "127.0.0.1", env=env) as url:
        server, done = Server(url), Event()

        def watch() -> None:
            while not done.wait(0.2):
                server.megabytes()

        (watcher := Thread(target=watch)).start()
        try:
            yield server
        finally:
            done.set()
            watcher.join()


def open_link(session: ClientConnection, link: str) -> None:
    """Ask for a page as a browser does, and do not wait."""
    message = BackMsg()
    message.rerun_script.page_name, _, message.rerun_script.query_string = link.partition("?")
    session.send(message.SerializeToString())


def until_finished(session: ClientConnection, patience: float) -> str:
    """The page's error message, if it has one. Raises TimeoutError if it is still running."""
    error = ""
    while True:
        message = ForwardMsg.FromString(session.recv(patience, decode=False))
        element = message.delta.new_element
        assert not element.HasField("exception"), message
        if element.alert.format == Alert.ERROR:
            error = element.alert.body
        if message.HasField("script_finished"):
            return error
