"""The scenario: everything that the app shows, as one record, a link and a file."""

import dataclasses
import json
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from noisyor_core.errors import InputError, one_of
from noisyor_core.formats.network_file import SCENARIO_FORMAT, network_from_dict, network_to_dict
from noisyor_core.formats.packed_network import is_packed, packed, unpacked
from noisyor_core.formats.strict_json import parse_json
from noisyor_core.formats.versions import check_version
from noisyor_core.limits import MAX_FAN_IN, check_cells, refuse_above
from noisyor_core.model.examples import EXAMPLES, example
from noisyor_core.model.network import Network
from noisyor_core.model.numbers import as_list, probability, whole_number, written
from noisyor_core.paper.classes import Kind, NetworkClass, network_class, weight_values
from noisyor_core.paper.oracles import ORACLES as ORACLES

VERSION = 2

ALGORITHMS = ("block", "simple", "both")

MAX_WHOLE = 2**53 - 1  # the largest whole number that a browser holds exactly
MAX_TEXT_LENGTH = 1_000

_SETS_OF_OUTPUTS = ("subset", "seen_on", "seen_off")

Reader = Callable[[Any, str], Any]
"""Checks a field's value, as Python, a file or a link gives it. It also gets the field's name."""


def _network(value: Any, name: str) -> Network:
    if isinstance(value, Network):
        return value
    if not isinstance(value, str):
        return network_from_dict(value)
    return unpacked(value, name) if is_packed(value) else example(value)


def _whole(least: int = 0, most: int = MAX_WHOLE) -> Reader:
    def read(value: Any, name: str) -> int:
        is_digits = isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,99}", value)
        number = whole_number(int(value) if is_digits else value, name, least)
        refuse_above(most, number, f"for {name}", "Lower it.")
        return number

    return read


def _one_of(options: Iterable[str]) -> Reader:
    return partial(one_of, options)


def _flag(value: Any, name: str) -> bool:
    return value if isinstance(value, bool) else one_of(["true", "false"], value, name) == "true"


def _text(value: Any, name: str) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise InputError(f"{name} must be one line of text, not {reprlib.repr(value)}.")
    refuse_above(MAX_TEXT_LENGTH, len(value), f"characters for {name}", "Shorten it.")
    return value


def _chapter(value: Any, name: str) -> int | str:
    """A chapter of the article, by its name or by its number among the stops of a tour."""
    is_name = isinstance(value, str) and value[:1].isalpha()
    return _text(value, name) if is_name else _whole()(value, name)


def _outputs(value: Any, name: str) -> tuple[int, ...]:
    listed = [each for each in as_list(value, name) if each != ""]
    return tuple(sorted({_whole()(each, f"Each output in {name}") for each in listed}))


def _field(default: Any, read: Reader, *, alters_run: bool = True, since: int = 1) -> Any:
    """`since` is the version of links and files that brought the field."""
    metadata = {"read": read, "alters_run": alters_run, "since": since}
    return dataclasses.field(default=default, metadata=metadata)


@dataclass(frozen=True)
class Scenario:
    """This table of fields drives the link and the file. docs/links.md says what each means."""

    network: Network = _field(example("diseases"), _network)  # noqa: RUF009 (immutable)
    fan_in: int | None = _field(None, _whole(1, MAX_FAN_IN))
    eta: tuple[float, ...] | None = _field(None, weight_values)
    class_: str | None = _field(None, _one_of(Kind))
    weak: float | None = _field(None, probability)
    seed: int = _field(1, _whole())
    rows: int = _field(4000, _whole())
    oracle: str = _field("likelihood", _one_of(ORACLES))
    alpha: float | None = _field(None, probability)
    algorithm: str = _field("block", _one_of(ALGORITHMS))
    aided: bool = _field(False, _flag)
    step: int = _field(0, _whole(least=-1), alters_run=False)
    rival: Network | None = _field(None, _network, alters_run=False)  # noqa: RUF009
    band: float = _field(0.01, probability, alters_run=False)
    subset: tuple[int, ...] = _field((), _outputs, alters_run=False)
    sweep: str = _field("", _text, alters_run=False)
    exercise: str = _field("", _text, alters_run=False)
    tour: int | str | None = _field(None, _chapter, alters_run=False)
    seen_on: tuple[int, ...] = _field((), _outputs, alters_run=False, since=2)
    seen_off: tuple[int, ...] = _field((), _outputs, alters_run=False, since=2)

    def __post_init__(self) -> None:
        for key, field in _FIELDS.items():
            value = getattr(self, field.name)
            if value is not None or field.default is not None:
                object.__setattr__(self, field.name, field.metadata["read"](value, key))
        n_outputs = self.network.n_outputs
        check_cells(self.rows * n_outputs)
        for name in _SETS_OF_OUTPUTS:
            if max(getattr(self, name), default=0) >= n_outputs:
                raise InputError(f"{name} numbers the outputs from 0 to {n_outputs - 1}.")
        if set(self.seen_on) & set(self.seen_off):
            raise InputError("An output cannot be marked both on and off.")

    @property
    def network_class(self) -> NetworkClass:
        """What the learner is told. Whatever is None is read off the network."""
        return network_class(self.fan_in, self.eta, self.class_, self.weak, like=self.network)

    def replace(self, **changes: Any) -> "Scenario":
        """A copy with changes, which may include the network's `p_off` and `leak`.

        Unless they are given too, a different run starts again at step 0, and different outputs
        drop the rival and every choice among them.

        >>> Scenario(step=7).replace(band=0.1).step, Scenario(step=7).replace(p_off=0.5).step
        (7, 0)
        """
        network = _network(changes.pop("network", self.network), "network")
        if own := {key: changes.pop(key) for key in ("p_off", "leak") if key in changes}:
            network = network.replace(**own)
        if network.outputs != self.network.outputs:
            changes = dict.fromkeys(_SETS_OF_OUTPUTS, ()) | {"rival": None} | changes
        changed = dataclasses.replace(self, network=network, **changes)
        if "step" in changes or changed.run == self.run:
            return changed
        return dataclasses.replace(changed, step=0)

    @property
    def version(self) -> int:
        """The lowest version of link or file that holds this scenario."""
        used = [f for f in _FIELDS.values() if getattr(self, f.name) != f.default]
        is_tied = self.network.is_tied and (self.rival is None or self.rival.is_tied)
        return max([1 if is_tied else 2, *(field.metadata["since"] for field in used)])

    @property
    def run(self) -> "Scenario":
        """This scenario without what is only a matter of view: the key for caching a run."""
        kept = [field.name for field in _FIELDS.values() if field.metadata["alters_run"]]
        return Scenario(**{name: getattr(self, name) for name in kept})


_FIELDS = {field.name.removesuffix("_"): field for field in dataclasses.fields(Scenario)}


def example_name(network: Network) -> str | None:
    """The example that this network is, or else that it is but for its bias and leak."""
    alike = [
        name
        for name, each in EXAMPLES.items()
        if np.array_equal(each.network.eta, network.eta)
        and each.network.replace(p_off=network.p_off, leak=network.leak) == network
    ]
    return min(alike, key=lambda name: example(name).p_off != network.p_off, default=None)


def scenario_to_query(scenario: Scenario) -> dict[str, str]:
    """The parameters of the scenario's link. Fields at their defaults are left out.

    >>> scenario_to_query(Scenario().replace(network="chain", p_off="1/9", step=3))
    {'v': '1', 'network': 'chain', 'p_off': '1/9', 'step': '3'}
    """
    network, query = scenario.network, {"v": str(scenario.version)}
    name = example_name(network) if network.is_tied else None
    query["network"] = name or packed(network)
    for key in ("p_off", "leak"):
        if name and (value := getattr(network, f"common_{key}")) != getattr(example(name), key):
            query[key] = written(value)
    for key, field in _FIELDS.items():
        if key not in query and (value := getattr(scenario, field.name)) != field.default:
            query[key] = _link_text(value)
    return query


def scenario_from_query(query: Mapping[str, str]) -> tuple[Scenario, list[str]]:
    """The scenario of a link, and a sentence for each part of it that could not be read."""
    scenario, faults = Scenario(), []
    try:
        check_version(query.get("v", 1), VERSION, "link")
    except InputError as error:
        return scenario, [str(error)]
    names = {"network": "network", "p_off": "p_off", "leak": "leak"}
    for key, name in (names | {key: field.name for key, field in _FIELDS.items()}).items():
        if key in query:
            try:
                scenario = scenario.replace(**{name: query[key]})
            except InputError as error:
                faults.append(str(error))
    return scenario, faults


def dump_scenario(scenario: Scenario) -> str:
    """The text of the scenario's file. It lists every field of its version."""
    content: dict[str, Any] = {"format": SCENARIO_FORMAT, "version": scenario.version}
    for key, field in _FIELDS.items():
        if field.metadata["since"] <= content["version"]:
            content[key] = getattr(scenario, field.name)
    return json.dumps(content, indent=2, ensure_ascii=False, default=network_to_dict) + "\n"


def parse_scenario(content: bytes | str) -> Scenario:
    """The scenario in a scenario file, or the default one around a network file's network."""
    file = parse_json(content)
    if not isinstance(file, dict) or file.get("format") != SCENARIO_FORMAT:
        return Scenario(network_from_dict(file))
    del file["format"]
    check_version(file.pop("version", None), VERSION, "scenario file")
    for key in file.keys() - _FIELDS.keys():
        raise InputError(f"In the scenario file, {reprlib.repr(key)} is not a known key.")
    return Scenario(**{_FIELDS[key].name: value for key, value in file.items()})


def _link_text(value: object) -> str:
    match value:
        case Network():
            name = example_name(value)
            return name if name and example(name) == value else packed(value)
        case tuple():
            return ",".join(map(_link_text, value))
        case float():
            return written(value)
        case bool():
            return str(value).lower()
    return str(value)
