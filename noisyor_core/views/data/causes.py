"""The causes behind a table: a card for each, and the rows that they explain."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from noisyor_core.certify.findings import Findings
from noisyor_core.errors import InputError
from noisyor_core.free.results import Cause, Edge, Interval
from noisyor_core.model.inference import posterior
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import brief, some_of
from noisyor_core.model.structure import Structure
from noisyor_core.model.table import Table
from noisyor_core.views.data.words import grounds, headline, lone_outputs, percent
from noisyor_core.views.palette import block_mark, block_numbers
from noisyor_core.views.view import View, Viewer

ROWS_A_PAGE = 8

_LIKELY, _MOST_CHANCES = 0.5, 8
_KEY = (
    "A bar is the chance that the cause, when on, succeeds in turning on that output (a column of "
    "the table). Other pages show the opposite: η, the chance that it fails. Lines and ranges are "
    "95% intervals. “Solid” means well supported by the rows; “tentative” and ? mean in doubt."
)
_CAUSES = Viewer("causes", "data/bars.js", "data/causes.js", "data/causes.css")
_ROWS = Viewer("rows", "data/bars.js", "data/rows.js", "data/causes.css")


def named(findings: Findings, names: Sequence[str] | None) -> Network:
    """The learned network, with these names for its causes."""
    network = findings.network
    return network if names is None else network.replace(inputs=[*names, *findings.lone_inputs])


def causes_view(
    findings: Findings, names: Sequence[str] | None = None, can_rename: bool = False
) -> View:
    """Each cause: how often it is on, its outputs by strength, and how sure we are.

    With `can_rename` the view reports the action "name": `{cause, name}`.
    """
    network = named(findings, names)
    cards = [
        _card(cause) | {"name": name, "colour": colour}
        for cause, name, colour in zip(
            findings.causes, network.inputs, cause_colours(network), strict=False
        )
    ]
    data = {"causes": cards, "lone": lone_outputs(findings), "key": _KEY, "canRename": can_rename}
    return View(_CAUSES, data, "The hidden causes")


def report_view(findings: Findings, table_name: str, names: Sequence[str] | None = None) -> View:
    """The causes, with the verdict, its grounds and how the table was read."""
    title = f"The hidden causes of “{table_name}”"
    reading = [f"{findings.table.size}.", *findings.notes] if findings.table else []
    sections = grounds(findings, named(findings, names)) | {"The table": reading}
    report = {
        "title": title,
        "lead": f"{findings.verdict.capitalize()}. {headline(findings)}",
        "sections": list(sections.items()),
    }
    return View(_CAUSES, causes_view(findings, names).data | {"report": report}, title)


def rows_view(network: Network, table: Table, row: int | None = None) -> View:
    """A page of rows, each with the causes that explain it. It reports "row": an index, and
    "find": the text for `find_row`.
    """
    table = table.uncounted()
    heading, names = _row_names(table)
    if row is None:
        row = int(table.draws[:ROWS_A_PAGE].sum(axis=1).argmax())  # the one with most to explain
    start = row - row % ROWS_A_PAGE
    span = slice(start, start + ROWS_A_PAGE)
    draws = table.draws[span]
    unknown = np.zeros_like(draws) if table.unknown is None else table.unknown[span]
    found = posterior(network, draws, unknown)
    colours = cause_colours(network)
    rows = [
        _row(network, colours, *cells)
        | {"index": index, "name": str(names[index])}
        | {"place": table.place(index)}
        for index, cells in enumerate(zip(draws, unknown, found.inputs, strict=True), start)
    ]
    note = "" if found.exact.all() else "These chances are sampled, and may be a little off."
    data = {"rows": rows, "picked": row, "count": len(table.draws), "note": note}
    return View(_ROWS, data | {"step": ROWS_A_PAGE, "heading": heading}, "The causes of a row")


def find_row(table: Table, text: str) -> int:
    """The index for `rows_view` of the row that the source calls so."""
    heading, names = _row_names(table.uncounted())
    found = np.flatnonzero(np.isin(names.astype(str), [text.strip(), text.replace(",", "")]))
    if not len(found):
        raise InputError(f"{heading} {text} is not among the rows that were used.")
    return int(found[0])


def _row_names(table: Table) -> tuple[str, np.ndarray]:
    labels, is_used = table.sources
    heading, names = next(iter(labels.items()))
    return heading, np.asarray(names)[slice(None) if is_used is None else is_used]


def cause_colours(network: Network) -> list[str]:
    """As in the network's drawing."""
    return [block_mark(block)["colour"] for block in block_numbers(Structure.of(network.eta))]


def _card(cause: Cause) -> dict[str, Any]:
    often = "The table cannot fix how often it is on."
    if on := _complement(cause.p_off):
        often = f"On in {percent(on.value)} of rows{_range(on)}"
    return {
        "support": cause.support,
        "reason": cause.reason,
        "often": often,
        "on": on and on.value,
        "outputs": [*map(_link, cause.edges)],
    }


def _link(edge: Edge) -> dict[str, Any]:
    link = {"name": edge.output, "doubtful": edge.doubtful}
    if not (strength := _complement(edge.eta)):
        return link | {"text": "not fixed", "tip": "The table cannot fix this link's strength."}
    text = percent(strength.value)
    eta = brief(1 - strength.value)
    tip = f"Turns {edge.output} on {text} of the time{_range(strength)}, so η = {eta}."
    return link | strength._asdict() | {"text": text, "tip": tip}


def _complement(chance: Interval | None) -> Interval | None:
    return chance and Interval(*(1 - float(x) for x in (chance.value, chance.high, chance.low)))


def _range(chance: Interval) -> str:
    return (
        "" if chance.low == chance.high else f" ({percent(chance.low)} to {percent(chance.high)})"
    )


def _row(
    network: Network,
    colours: list[str],
    is_on: np.ndarray,
    unknown: np.ndarray,
    chances: np.ndarray,
) -> dict[str, Any]:
    def outputs(chosen: np.ndarray) -> list[str]:
        return [network.outputs[j] for j in np.flatnonzero(chosen)]

    row = {"on": some_of(outputs(is_on), 40) if is_on.any() else "", "causes": []}
    row |= {"unknown": some_of(outputs(unknown)) if unknown.any() else ""}
    if np.isnan(chances).any():
        return row | {"sentence": "This network cannot give such a row."}
    explains = is_on & (network.eta != 1)
    likeliest = np.argsort(-chances, kind="stable")[:_MOST_CHANCES].tolist()
    likely = [network.inputs[i] for i in likeliest if chances[i] >= _LIKELY]
    sentence = (
        f"Probably on: {some_of(likely, None)}." if likely else "No cause is likely to be on."
    )
    if (left := is_on & ~explains[chances >= _LIKELY].any(axis=0)).any() and likely:
        sentence += f" That leaves {some_of(outputs(left))} to a less likely cause, or to chance."
    causes = [
        {
            "name": network.inputs[i],
            "colour": colours[i],
            "value": float(chances[i]),
            "usual": 1 - float(network.biases[i]),
            "text": percent(chances[i]),
            "explains": some_of(outputs(explains[i])) if explains[i].any() else "",
        }
        for i in likeliest
    ]
    return row | {"sentence": sentence, "causes": causes}
