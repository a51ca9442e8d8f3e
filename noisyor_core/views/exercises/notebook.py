"""The student's place and answers. They live in the scenario, and so in the link."""

import zlib
from urllib.parse import parse_qsl, urlencode

from noisyor_core.formats.scenario import MAX_TEXT_LENGTH, Scenario


class Notebook:
    """Text entries by name. Those that were written for another network or class are dropped."""

    def __init__(self, scenario: Scenario) -> None:
        network = scenario.network
        setting = network.eta.shape, network.p_off, network.leak, str(scenario.network_class)
        self.stamp = zlib.crc32(network.eta.astype("<f8").tobytes() + repr(setting).encode())
        entries = dict(parse_qsl(scenario.exercise))
        if entries.pop("for", f"{self.stamp:x}") != f"{self.stamp:x}":
            entries = {"kind": entries.get("kind", "")}
        self._entries = entries

    def __getitem__(self, key: str) -> str:
        return self._entries.get(key, "")

    def __setitem__(self, key: str, value: object) -> None:
        self._entries[key] = str(value)

    def number(self, key: str, default: int = 0) -> int:
        """A link may hold anything, so what is not a count is taken as missing."""
        text = self[key]
        return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else default

    def listed(self, key: str) -> list[str]:
        return self[key].split(".") if self[key] else []

    def text(self) -> str:
        """The scenario's field. If it is too long, the game's oldest SEQs make room."""
        while len(text := self._written()) > MAX_TEXT_LENGTH:
            if self["log"]:
                self["log"] = self["log"].partition(".")[2]
            else:  # only a link written by hand is this long
                del self._entries[max(self._entries, key=lambda key: len(key + self[key]))]
        return text

    def _written(self) -> str:
        entries = {key: value for key, value in self._entries.items() if value}
        return urlencode(
            entries | ({"for": f"{self.stamp:x}"} if entries.keys() - {"kind"} else {})
        )
