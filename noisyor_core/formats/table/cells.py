"""What one cell of a table can mean."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

SPELLINGS = [("0", "1"), ("false", "true"), ("no", "yes"), ("f", "t"), ("n", "y")]
IS_ON = {word: bool(on) for pair in SPELLINGS for on, word in enumerate(pair)}
BLANK = ""
ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _.-].*|index|row[ _.]?(names?)?|name|subject|patient|respondent"
    r"|participant|sample|case|unnamed: 0|\.\.\.1|#)|.*[a-z]I[Dd]"
)

_MISSING = {"na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "?", ".", "#null!"}
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]*)?(e[+-]?[0-9]+)?")


def text_of(cell: object) -> str:
    """A cell of any type as text, without the spaces around it."""
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    return "" if cell is None else str(cell).strip()


@lru_cache(maxsize=4096)
def word_of(text: str) -> str:
    """One spelling for all the ways to write a value.

    >>> [word_of(text) for text in ["1.0", "1,0", "1.000e+00", "-0", "YES", "NA", "2.5"]]
    ['1', '1', '1', '0', 'yes', '', '2.5']
    """
    word = unicodedata.normalize("NFKC", text).casefold()
    if _NUMBER.fullmatch(word) and (number := float(word.replace(",", "."))).is_integer():
        return str(int(number))
    return BLANK if word in _MISSING else word


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def quoted(text: str) -> str:
    """A user's text for a sentence, cut short if it is long."""
    shown = text if len(text) <= 60 else text[:59] + "…"
    return "“" + "".join(letter if letter.isprintable() else " " for letter in shown) + "”"


def listed(texts: Sequence[str], most: int = 5) -> str:
    """The first few texts, for a sentence.

    >>> listed(["a"]), listed("abc"), listed("abcdefg")
    ('“a”', '“a”, “b” and “c”', '“a”, “b”, “c”, “d”, “e” and 2 more')
    """
    shown = [quoted(text) for text in texts[:most]]
    if len(texts) > most:
        shown.append(f"{len(texts) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
