"""The network file: JSON that lists each input's edges by output name."""

import json
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.files import PathName, opened
from noisyor_core.formats.strict_json import parse_json
from noisyor_core.formats.versions import check_version
from noisyor_core.limits import MAX_FILE_BYTES, refuse_above
from noisyor_core.model.network import Network, check_network, check_size
from noisyor_core.model.numbers import probability, written
from noisyor_core.model.structure import Structure

if TYPE_CHECKING:
    from noisyor_core.formats.network_schema import NetworkFile

FORMAT = "noisyor-network"
SCENARIO_FORMAT = "noisyor-scenario"
VERSION = 2

MAX_STORED_EDGES = 5_000_000


def network_to_dict(network: Network) -> dict[str, Any]:
    """The network as the object that its file holds: version 1, or 2 for unequal numbers."""
    edges = int(np.count_nonzero(network.eta != 1))
    refuse_above(MAX_STORED_EDGES, edges, "edges to write out", "Use fewer inputs or outputs.")
    children = Structure.of(network.eta).children
    biases, leaks = (list(map(_stored, each.tolist())) for each in (network.biases, network.leaks))
    file: dict[str, Any] = {"format": FORMAT, "version": 1 if network.is_tied else 2}
    if len(set(biases)) <= 1:
        file["p_off"] = _stored(network.common_p_off)
    by_output = {name: leak for name, leak in zip(network.outputs, leaks, strict=True) if leak}
    file["leak"] = leaks[0] if len(set(leaks)) == 1 else by_output
    file["outputs"] = list(network.outputs)
    file["inputs"] = [
        {"name": name}
        | ({} if "p_off" in file else {"p_off": bias})
        | {"eta": {network.outputs[j]: _stored(weight) for j, weight in edges}}
        for name, bias, edges in zip(network.inputs, biases, children, strict=True)
    ]
    return file


def network_from_dict(content: object) -> Network:
    """The network that a file's object describes."""
    file = _validated(content)
    check_size(len(file.inputs), len(file.outputs))
    # An accent can be stored in two ways that look the same.
    columns = {normalize("NFC", name): j for j, name in enumerate(file.outputs)}
    columns |= {name: j for j, name in enumerate(file.outputs)}

    def column(name: str, who: str) -> int:
        j = columns.get(name, columns.get(normalize("NFC", name)))
        if j is None:
            raise InputError(f'{who} {name!r}, which is not in "outputs".')
        return j

    eta = np.ones((len(file.inputs), len(file.outputs)))
    for i, source in enumerate(file.inputs):
        for end, weight in source.eta.items():
            j = column(end, f"Input {source.name!r} feeds")
            eta[i, j] = probability(weight, f"The weight from {source.name} to {end}")
    if isinstance(file.leak, dict):
        leak: Any = [0] * len(file.outputs)
        for name, chance in file.leak.items():
            leak[column(name, "There is a leak for")] = chance
    else:
        leak = probability(file.leak, '"leak"')
    return Network(eta, _biases(file), leak, [each.name for each in file.inputs], file.outputs)


def _biases(file: "NetworkFile") -> Any:
    """The file's p_off serves each input that has none of its own."""
    common = None if file.p_off is None else probability(file.p_off, '"p_off"')
    if common is not None and all(source.p_off is None for source in file.inputs):
        return common
    for source in file.inputs:
        if source.p_off is None and common is None:
            raise InputError(f'In the network file, "p_off" is missing for {source.name!r}.')
    return [common if source.p_off is None else source.p_off for source in file.inputs]


def dump_network(network: Network) -> str:
    """The text of the network's file. One too large to read back is refused."""
    text = json.dumps(network_to_dict(network), indent=2, ensure_ascii=False) + "\n"
    remedy = "Use fewer edges or shorter names."
    refuse_above(MAX_FILE_BYTES, len(text.encode()), "bytes for the network's file", remedy)
    return text


def parse_network(content: bytes | str) -> Network:
    """The network in the content of a network file, or of a scenario file."""
    file = parse_json(content)
    if isinstance(file, dict) and file.get("format") == SCENARIO_FORMAT:
        from noisyor_core.formats.scenario import parse_scenario  # which builds on this module

        return parse_scenario(content).network
    return network_from_dict(file)


def load_network(path: PathName) -> Network:
    """Read a network file; "-" is standard input."""
    with opened(path) as file:
        content = file.read(MAX_FILE_BYTES + 1)
    try:
        return parse_network(content)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def save_network(network: Network, path: PathName) -> None:
    """Write a network file."""
    check_network(network)
    content = dump_network(network).encode()
    with opened(path, "wb") as file:
        file.write(content)


def _stored(number: float) -> float | str:
    text = written(number)
    return text if "/" in text else json.loads(text)


def _validated(content: object) -> "NetworkFile":
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f'This is not a network file: it lacks "format": "{FORMAT}".')
    check_version(content.get("version"), VERSION, "network file")
    from noisyor_core.formats.network_schema import validated

    return validated(content)
