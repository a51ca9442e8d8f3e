"""The words and symbols that the article teaches, from the glossary that stands with its text."""

import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from noisyor_core.errors import InputError
from noisyor_core.views.view import ASSETS

TEXT = ASSETS / "article" / "text"


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    chapter: str = ""
    """The chapter that explains it. A word that only the app's pages use has none."""
    written: str = ""
    """Its forms in prose, parted by commas."""
    symbol: str = ""

    @property
    def key(self) -> str:
        return re.sub(r"\W+", "-", self.name.lower())


class Glossary:
    def __init__(self, folder: Path = TEXT) -> None:
        try:
            entries = tomllib.loads((folder / "glossary.toml").read_text(encoding="utf-8-sig"))
            self.terms = [
                Term(name, **{key: str(value) for key, value in dict(entry).items()})
                for name, entry in entries.items()
            ]
        except (OSError, TypeError, ValueError) as error:
            raise InputError(f"glossary.toml in {folder} cannot be read: {error}") from None
        self.by_symbol = {term.symbol: term for term in self.terms if term.symbol}
        self.by_form = {
            form.strip().lower(): term
            for term in self.terms
            for form in term.written.split(",")
            if form
        }

    @cached_property
    def _forms(self) -> re.Pattern[str]:
        longest_first = sorted(self.by_form, key=len, reverse=True)
        return re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, longest_first))})(?![\w-])", re.I)

    def split(self, text: str) -> list[tuple[str, Term | None]]:
        """The text in pieces, each with the term that it is, if any.

        >>> [(piece, term and term.name) for piece, term in Glossary().split("Two bad biases")]
        [('Two ', None), ('bad biases', 'bad bias')]
        """
        pieces = self._forms.split(text)
        return [(piece, self.by_form.get(piece.lower())) for piece in pieces if piece]
