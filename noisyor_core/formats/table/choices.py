"""What only a table's owner can say."""

import shlex
from collections.abc import Iterable

from noisyor_core.errors import InputError

BLANK_CHOICES = ("unknown", "zero", "drop")
LAYOUTS = ("wide", "baskets", "long")
MAY_BE_BASKETS = "If each row lists the outputs that are on, choose --layout baskets."


class ChoiceNeededError(InputError):
    """The table cannot be read until its owner chooses.

    `question` says why without naming any option, for a page that offers buttons. The answer is
    one of `values` for `read_table`'s keyword `option`, or else to leave out the `columns`.
    """

    def __init__(
        self, question: str, option: str, values: Iterable[str], columns: Iterable[str] = ()
    ) -> None:
        self.question, self.option = question, option
        self.values, self.columns = tuple(values), tuple(columns)
        super().__init__(question, option, self.values, self.columns)

    def __str__(self) -> str:
        flag = self.option.replace("_", "-")
        ways = [f"--{flag} {shlex.quote(value)}" for value in self.values]
        if 0 < len(self.columns) <= 3:
            ways.append(" ".join(f"--leave-out {shlex.quote(name)}" for name in self.columns))
        in_python = f"in Python, {self.option}={self.values[0]!r}"
        return f"{self.question} Choose {' or '.join(ways)} ({in_python})."
