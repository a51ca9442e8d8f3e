"""`noisyor site` in Python."""

import json
import os
import reprlib
from collections.abc import Iterable, Mapping
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.files import PathName, opened
from noisyor_core.formats.scenario import Scenario, parse_scenario
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import some_of
from noisyor_core.views.article.chapters import Article
from noisyor_core.views.article.glossary import TEXT
from noisyor_core.views.article.site import site_files

Source = PathName | Scenario | Network

MAX_SCENARIOS = 100

_RECORD = ".noisyor-site.json"
"""Lists the hash of all that was written, which is all that may be written over."""


def site(
    folder: PathName,
    scenarios: Source | Iterable[Source] | Mapping[str, Source] = (),
    text: PathName | None = None,
) -> Path:
    """Write the article as static files, and give the path of its first page.

    Each scenario (a file, or a network) adds a page, whose title is its key or its file's name.
    `text` is a folder with the article's Markdown, such as an edited copy of a site's `text`.
    Nothing is written if a file is in the way that `site` did not write, or was edited since.
    """
    place = _folder(folder)
    article = Article(TEXT if text is None else _folder(text))
    content = site_files(article, _titled(scenarios))
    try:
        _write(place, content)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or place}: {error.strerror}.") from None
    return place / "index.html"


def _folder(path: object) -> Path:
    if not isinstance(path, str | PathLike) or "\0" in str(path) or path == "":
        raise InputError(f"{reprlib.repr(path)} is not the name of a folder.")
    if os.path.isfile(path):  # noqa: PTH113 (it raises for no name, however long)
        raise InputError(f"{path} is a file, where a folder is needed.")
    return Path(path)


def _titled(given: Source | Iterable[Source] | Mapping[str, Source]) -> dict[str, Scenario]:
    if isinstance(given, Mapping):
        pairs = [(str(title), source) for title, source in given.items()]
    else:
        sources: Any = [given] if isinstance(given, str) or not np.iterable(given) else given
        pairs = [(_title(source, n), source) for n, source in enumerate(sources, start=1)]
    refuse_above(MAX_SCENARIOS, len(pairs), "scenarios in one site", "Make several sites.")
    titled: dict[str, Scenario] = {}
    for number, (title, source) in enumerate(pairs, start=1):
        titled[f"{title} ({number})" if title in titled else title] = _scenario(source)
    return titled


def _title(source: object, number: int) -> str:
    if not isinstance(source, str | PathLike):
        return f"Scenario {number}"
    words = Path(source).stem.replace("_", " ").replace("-", " ").strip()
    return words[:1].upper() + words[1:] or f"Scenario {number}"


def _scenario(source: Source) -> Scenario:
    if isinstance(source, Scenario | Network):
        return source if isinstance(source, Scenario) else Scenario(source)
    with opened(source) as file:
        try:
            return parse_scenario(file.read())
        except InputError as error:
            raise InputError(f"{source}: {error}") from None


def _write(folder: Path, content: Mapping[str, bytes]) -> None:
    ours = _recorded(folder / _RECORD)
    changed = {name: each for name, each in content.items() if _held(folder / name) != _hash(each)}
    in_the_way = [
        name
        for name in changed
        if (folder / name).is_symlink()
        or _held(folder / name) not in (None, *ours.get(name, ()))
        or (folder / name).parent.is_file()
    ]
    if in_the_way:
        raise InputError(
            f"Nothing was written, as {folder} holds files that were not made by this command, or "
            f"were edited since: {some_of(in_the_way)}. Move them, or choose another folder. To "
            "use edited chapters, give their folder as the text."
        )
    # The record comes first and keeps the old hashes, so that a stopped run can be repeated.
    ours |= {name: sorted({*ours.get(name, ()), _hash(each)}) for name, each in changed.items()}
    for name, each in ({_RECORD: json.dumps(ours, indent=1).encode()} | changed).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(each)


def _recorded(path: Path) -> dict[str, list[str]]:
    try:
        listed = json.loads(path.read_bytes()).items() if _held(path) else ()
        return {name: [*map(str, hashes)] for name, hashes in listed}
    except (ValueError, AttributeError, TypeError):
        raise InputError(f"{path} is damaged. Delete it, or choose another folder.") from None


def _held(path: Path) -> str | None:
    if path.is_file():
        return _hash(path.read_bytes())
    return "no file" if path.exists() or path.is_symlink() else None


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()
