"""The network file reads back exactly, and a faulty one is refused with its cause."""

import contextlib
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noisyor_core import InputError, Network, load_network, save_network
from noisyor_core.formats.network_file import dump_network, parse_network
from noisyor_core.model.examples import EXAMPLES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

FILE = {
    "format": "noisyor-network",
    "version": 1,
    "p_off": "1/9",
    "outputs": ["Fièvre", "Cough"],
    "inputs": [
        {"name": "Flu", "eta": {"Fièvre": 0.5, "Cough": 0}},
        {"name": "Cold", "eta": {"Cough": "1/3"}},
    ],
}
NETWORK = Network([[0.5, 0], [1, 1 / 3]], 1 / 9, 0, ["Flu", "Cold"], ["Fièvre", "Cough"])
TEXT = json.dumps(FILE, indent=2, ensure_ascii=False)

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "1/0", "Cough"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "eta", "Cough"]), inner)
    ),
    max_leaves=6,
)


def changed(**changes):
    return json.dumps(FILE | changes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_editors_and_shells_save_it(encoding):
    assert parse_network(TEXT.replace("\n", "\r\n").encode(encoding)) == NETWORK


def test_version_2_gives_inputs_and_outputs_numbers_of_their_own():
    inputs = [FILE["inputs"][0] | {"p_off": 0.9}, FILE["inputs"][1]]
    network = parse_network(changed(version=2, inputs=inputs, leak={"Cough": "1/50"}))
    assert network == NETWORK.replace(p_off=[0.9, 1 / 9], leak=[0, 0.02])
    for each in network, network.replace(p_off=0.5), network.replace(leak=0):
        assert json.loads(dump_network(each))["version"] == 2
        assert parse_network(dump_network(each)) == each
    assert dump_network(NETWORK.replace(p_off=[1 / 9] * 2, leak=[0, 0])) == dump_network(NETWORK)


@pytest.mark.parametrize("place", ['"Fièvre",', '"Fièvre":'])
def test_an_accent_stored_in_two_ways_is_one_name(place):
    network = parse_network(TEXT.replace(place, place.replace("è", "e\u0300")))
    assert network.eta.tolist() == NETWORK.eta.tolist()


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_saved_network_reads_back(name, tmp_path):
    network = EXAMPLES[name].network.replace(leak="1/7")
    save_network(network, tmp_path / "net.json")
    assert load_network(tmp_path / "net.json") == network


@seeded
@given(st.floats(0, 1), st.floats(0, 1), st.floats(0, 1))
def test_every_number_reads_back_exactly(eta, p_off, leak):
    network = Network([[eta]], p_off, leak)
    assert parse_network(dump_network(network)) == network


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not valid JSON"),
        (TEXT[:-1], "not valid JSON.*line"),
        ("[" * 100_000, "nests too deeply"),
        (TEXT.encode("cp1252"), "UTF-8"),
        ("[]", "not a network file"),
        (changed(version=3), "version 3"),
        (changed(p_off=None), "is missing for 'Flu'"),
        (changed(p_off=[0.5, 0.6]), "must be a number from 0 to 1"),
        (changed(leak={"Rash": 0.1}), "a leak for 'Rash'"),
        (changed(leak={"Cough": 2}), "Cough must be a number"),
        (changed(leek=0.1), '"leek" is not a known key'),
        (changed(p_off=1.5), '"p_off" must be a number from 0 to 1'),
        (changed(p_off=float("nan")), '"p_off" must be a number from 0 to 1'),
        (changed(outputs=["Cough"]), "feeds 'Fièvre'"),
        (changed(outputs=["Fièvre", "Cough", "Cough"]), "2 outputs are named 'Cough'"),
        (changed(outputs=list(map(str, range(2001)))), "2,001 outputs"),
        (changed(inputs=[{"name": "Flu"}]), '"inputs", item 1, "eta" is missing'),
        (TEXT.replace('"Fièvre": 0.5', '"Cough": 0.5'), "'Cough' stands twice"),
    ],
    ids=lambda value: value[-25:],
)
def test_faults_are_named(content, cause):
    with pytest.raises(InputError, match=cause):
        parse_network(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent\.json"):
        load_network(tmp_path / "absent.json")


def read_or_refuse(content):
    with contextlib.suppress(InputError):
        network = parse_network(content)
        assert parse_network(dump_network(network).encode()) == network


@seeded
@given(st.sampled_from([*FILE, "leak"]), json_values)
def test_any_value_under_any_key(key, value):
    read_or_refuse(changed(**{key: value}))
    read_or_refuse(changed(inputs=[{"name": "Flu", "eta": {"Cough": value}}]))


@seeded
@given(st.integers(0, len(TEXT)), st.binary(max_size=3) | st.sampled_from([rb"\ud800", b"e999"]))
def test_any_damage(at, patch):
    read_or_refuse(TEXT.encode()[:at] + patch + TEXT.encode()[at + 1 :])


def test_a_file_too_large_to_read_back_is_not_written(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="6,000,000 edges"):
        save_network(Network(np.full((3000, 2000), 0.999)), tmp_path / "dense.json")
    monkeypatch.setattr("noisyor_core.formats.network_file.MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match="bytes for the network's file"):
        save_network(Network([[0.5]]), tmp_path / "long.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        ("[],", 200_001, r'"\[" marks'),
        ("{},", 200_001, '"{" marks'),
        ("0,", 12_000_001, '"," marks'),
    ],
)
def test_json_that_would_swell_is_refused_unparsed(piece, times, cause):
    with pytest.raises(InputError, match=cause):
        parse_network(piece.encode() * times)
