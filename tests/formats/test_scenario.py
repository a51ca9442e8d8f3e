import base64
import json
import zlib
from dataclasses import fields

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noisyor_core.errors import InputError
from noisyor_core.formats.network_file import dump_network, parse_network
from noisyor_core.formats.packed_network import MAX_UNPACKED_BYTES, fits_link
from noisyor_core.formats.scenario import (
    Scenario,
    dump_scenario,
    parse_scenario,
    scenario_from_query,
    scenario_to_query,
)
from noisyor_core.model.examples import EXAMPLES, example
from noisyor_core.model.network import Network

DRAWN = Network([["1/9", 1], [0, 0.5]], "1/3", 0.05, ['<b>é"', "=1"], ["a&b=c", "$_%"])
EVERYTHING = Scenario(
    network=DRAWN,
    fan_in=3,
    eta=(1 / 9, 0.5),
    class_="strong-weak",
    weak=0.9,
    seed=0,
    rows=0,
    oracle="threshold",
    alpha=1e-7,
    algorithm="simple",
    aided=True,
    step=12,
    rival=example("star").replace(p_off=0.2),
    band=0.02,
    subset=(0, 1),
    sweep="against:bias;Runs:50",
    exercise="kind=name&name=2",
    tour=0,
    seen_on=(0,),
    seen_off=(1,),
)


def packed(content):
    return "z." + base64.urlsafe_b64encode(zlib.compress(content)).decode()


def test_every_field_survives_a_link_and_a_file():
    assert all(getattr(EVERYTHING, field.name) != field.default for field in fields(Scenario))
    assert scenario_from_query(scenario_to_query(EVERYTHING)) == (EVERYTHING, [])
    assert parse_scenario(dump_scenario(EVERYTHING)) == EVERYTHING


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_go_by_name(name):
    assert scenario_to_query(Scenario(example(name))) == {"v": "1", "network": name}
    leaky = Scenario(example(name)).replace(p_off=0.123, leak=0.5)
    assert scenario_to_query(leaky)["network"] in EXAMPLES
    assert scenario_from_query(scenario_to_query(leaky)) == (leaky, [])


def test_unequal_numbers_travel_as_version_2():
    chain = example("chain")
    scenario = Scenario(chain.replace(p_off=np.linspace(0.5, 0.9, chain.n_inputs)), rival=chain)
    assert scenario_to_query(scenario)["v"] == "2"
    assert scenario_from_query(scenario_to_query(scenario)) == (scenario, [])
    assert parse_scenario(dump_scenario(scenario)) == scenario


def test_a_network_file_opens_as_a_scenario():
    assert parse_scenario(dump_network(DRAWN)) == Scenario(DRAWN)
    assert parse_network(dump_scenario(EVERYTHING)) == DRAWN


def test_only_a_different_run_resets_the_step():
    scenario = Scenario(step=5, subset=(4,), rival=example("diseases"))
    assert scenario.replace(seed=1, band=0.5, tour=2).step == 5
    assert scenario.replace(seed=2).step == 0
    assert scenario.replace(seed=2, step=3).step == 3
    assert scenario.replace(leak=0.1).subset == (4,)
    assert scenario.replace(network="chain") == Scenario(example("chain"))


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("network", "nowhere", "no example 'nowhere'"),
        ("network", scenario_to_query(EVERYTHING)["network"][:-9], "cut short"),
        ("network", "z.é", "damaged"),
        ("network", "z." + "A" * 30_000, "30,002 characters"),
        ("network", packed(b" " * (MAX_UNPACKED_BYTES + 1)), "unpacks to over"),
        ("network", packed(b"[]"), "not a network file"),
        ("p_off", "nan", "must be a number"),
        ("rows", "999999999999", "Use fewer rows"),
        ("rows", "-4", "rows must be a whole number"),
        ("fan_in", "7", "limit is 6"),
        ("oracle", "delphi", "one of exact, threshold, likelihood"),
        ("subset", "0,6", "from 0 to 5"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_part_of_a_link_is_named_and_the_rest_is_kept(key, text, cause):
    scenario, [fault] = scenario_from_query({key: text, "seed": "9"})
    assert cause in fault
    assert scenario == Scenario(seed=9)


def test_a_network_too_large_for_a_link_says_so():
    large = Network(np.random.default_rng(0).random((70, 70)))
    assert fits_link(DRAWN)
    assert not fits_link(large)
    _, [fault] = scenario_from_query(scenario_to_query(Scenario(large)))
    assert "too large for a link" in fault


def test_later_versions_and_unknown_keys_are_refused():
    file = json.loads(dump_scenario(Scenario()))
    with pytest.raises(InputError, match="version 3"):
        parse_scenario(json.dumps(file | {"version": 3}))
    with pytest.raises(InputError, match="'sead' is not a known key"):
        parse_scenario(json.dumps(file | {"sead": 2}))
    assert "version '3'" in scenario_from_query({"v": "3"})[1][0]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(key=st.sampled_from([field.name.rstrip("_") for field in fields(Scenario)]), value=JSON)
def test_any_value_in_a_file_is_refused_or_survives_a_link(key, value):
    try:
        scenario = parse_scenario(
            json.dumps({"format": "noisyor-scenario", "version": 1, key: value})
        )
    except InputError:
        return
    assert scenario_from_query(scenario_to_query(scenario)) == (scenario, [])


KEYS = st.sampled_from(["p_off", "leak", *(field.name.rstrip("_") for field in fields(Scenario))])
WORDS = st.sampled_from(["chain", "twins", "true", "per-input", "exact", "z.", "1e999", "1/0"])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.dictionaries(KEYS, WORDS | st.text("0129,./-e z", max_size=5) | st.text(), max_size=4))
def test_any_link_opens_and_what_it_opens_has_a_link(query):
    scenario, _ = scenario_from_query(query)
    assert scenario_from_query(scenario_to_query(scenario)) == (scenario, [])


OWN = Scenario(Network([[0.5, "1/9"]], inputs=["Fièvre"]))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(data=st.data(), patch=st.text("Aa0_-=+ é", max_size=3), cut=st.integers(0, 3))
def test_a_damaged_network_in_a_link_is_never_taken_for_another(data, patch, cut):
    word = scenario_to_query(OWN)["network"]
    at = data.draw(st.integers(0, len(word)))
    scenario, faults = scenario_from_query({"network": word[:at] + patch + word[at + cut :]})
    assert scenario == (Scenario() if faults else OWN)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(data=st.data(), patch=st.binary(max_size=3) | st.sampled_from([b"[]", b"e999", b"null"]))
def test_a_damaged_file_is_refused_or_can_be_saved_again(data, patch):
    content = dump_scenario(OWN).encode()
    at = data.draw(st.integers(0, len(content)))
    try:
        scenario = parse_scenario(content[:at] + patch + content[at + len(patch) :])
    except InputError:
        return
    assert parse_scenario(dump_scenario(scenario)) == scenario
