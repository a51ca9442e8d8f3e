"""The student's place and answers. They live in the scenario, and so in the link."""

import zlib
from collections.abc import Sequence
from urllib.parse import parse_qsl, urlencode

from noisyor_core.formats.scenario import MAX_TEXT_LENGTH, Scenario
from noisyor_core.views.learn.runs import told_class

_FOR_ANY_NETWORK = ("kind", "away", "twins", "bias")


class Notebook:
    """Text entries by name. Those for another network are shelved under its stamp and a "~"."""

    def __init__(self, scenario: Scenario) -> None:
        network = scenario.network
        setting = network.eta.shape, network.p_off, network.leak, str(told_class(scenario)[0])
        self.stamp = zlib.crc32(network.eta.astype("<f8").tobytes() + repr(setting).encode())
        entries, own = dict(parse_qsl(scenario.exercise)), f"{self.stamp:x}"
        written_for = entries.pop("for", own)

        def renamed(key: str) -> str:
            stays = "~" in key or key.startswith(_FOR_ANY_NETWORK)
            return (key if stays else f"{written_for}~{key}").removeprefix(f"{own}~")

        self._entries = {renamed(key): value for key, value in entries.items()}

    def __getitem__(self, key: str) -> str:
        return self._entries.get(key, "")

    def __setitem__(self, key: str, value: object) -> None:
        self._entries[key] = str(value)

    def number(self, key: str) -> int:
        """A link may hold anything, so what is not a count is taken as 0."""
        text = self[key]
        return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0

    def listed(self, key: str) -> list[str]:
        return self[key].split(".") if self[key] else []

    def score(self) -> tuple[int, int]:
        """The right answers and all answers, on every network."""
        marks = "".join(text for key, text in self._entries.items() if key.endswith("-marks"))
        return marks.count("1"), len(marks)

    def text(self) -> str:
        """The scenario's field. To make room, shelved work goes first, then the oldest SEQs."""
        while len(text := self._written()) > MAX_TEXT_LENGTH:
            shelved = [key for key in self._entries if "~" in key and not key.endswith("-marks")]
            if self["log"] and not shelved:
                self["log"] = self["log"].partition(".")[2]
            else:
                del self._entries[max(shelved or self._entries, key=lambda k: len(k + self[k]))]
        return text

    def _written(self) -> str:
        entries = {key: value for key, value in self._entries.items() if value}
        stamp = {"for": f"{self.stamp:x}"} if entries.keys() - {"kind"} else {}
        return urlencode(entries | stamp)


def digits(answer: str) -> list[int]:
    return [int(digit, 16) for digit in answer]


def fits(answer: str, choices: Sequence[int]) -> bool:
    """Whether text from a link or a browser has one digit in range for each choice."""
    return len(answer) == len(choices) and all(
        digit in "0123456789abcdef"[:count] for digit, count in zip(answer, choices, strict=True)
    )
