"""Starting again, opening a file, and the files that the Network page offers."""

from functools import partial

from noisyor_core.errors import InputError
from noisyor_core.formats.exports import FORMATS
from noisyor_core.formats.network_file import dump_network
from noisyor_core.formats.scenario import Scenario, dump_scenario, parse_scenario
from noisyor_core.model.network import Network
from pages.ui import files, state


def start_blank() -> None:
    """One input and one output, ready to be joined."""
    blank = Network([[1]], state.current().network.tied().common_p_off)
    state.load(blank, seen_on=(), seen_off=())


def open_file(name: str, content: bytes) -> None:
    try:
        state.update(**vars(parse_scenario(content)))
    except InputError as error:
        raise InputError(f"{name} was not opened. {error}") from None


def offer_files(scenario: Scenario) -> None:
    network = scenario.network
    files.offer("Network with all its settings", "scenario.json", partial(dump_scenario, scenario))
    files.offer("Network alone", "network.json", partial(dump_network, network))
    for each in FORMATS.values():
        files.offer(each.title, f"network{each.suffix}", partial(each.write, network))
