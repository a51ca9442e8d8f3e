"""What earlier releases stored opens whole. Each file in released/ was written by that release."""

import hashlib
import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from noisyor_core import Network, sample
from noisyor_core.formats.network_file import dump_network, parse_network
from noisyor_core.formats.scenario import dump_scenario, parse_scenario, scenario_from_query

RECORDS = [
    pytest.param(record, id=f"{path.stem} {record['name']}")
    for path in sorted(Path(__file__).with_name("released").iterdir())
    for record in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]


def as_stored(value):
    if isinstance(value, Network):
        value = {key: getattr(value, key) for key in ("p_off", "leak", "inputs", "outputs")} | {
            "eta": value.eta.tolist()
        }
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("record", RECORDS)
def test_a_link_and_a_scenario_file_open_whole_with_the_same_draws(record):
    linked, faults = scenario_from_query(dict(parse_qsl(record["link"])))
    assert faults == []
    for scenario in linked, parse_scenario(json.dumps(record["scenario_file"])):
        fields = {name: as_stored(getattr(scenario, name)) for name in record["fields"]}
        assert fields == record["fields"]
        draws = sample(scenario.network, scenario.rows, scenario.seed)
        assert hashlib.sha256(draws.tobytes()).hexdigest() == record["draws_sha256"]


@pytest.mark.parametrize("record", RECORDS)
def test_what_needs_nothing_new_is_saved_as_that_release_saved_it(record):
    file = record["scenario_file"]
    network = parse_network(json.dumps(file["network"]))
    assert as_stored(network) == record["fields"]["network"]
    assert json.loads(dump_network(network)) == file["network"]
    assert json.loads(dump_scenario(parse_scenario(json.dumps(file)))) == file
