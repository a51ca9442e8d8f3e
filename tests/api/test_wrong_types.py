"""Whatever is passed from Python, the answer is a result or an InputError."""

import inspect
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import noisyor_core
from noisyor_core import InputError, example, learn, sample, save_network

CHAIN = example("chain")
DRAWS = sample(CHAIN, 50, seed=0)
TOLD = {"fan_in": 2, "eta": 0.5, "p_off": 0.6}
GOOD_CALLS = {
    "Network": {"eta": [[0.5, 1]]},
    "compare": {"first": CHAIN, "second": CHAIN},
    "equivalent": {"network": CHAIN, "other": CHAIN},
    "example": {"name": "chain"},
    "export": {"network": CHAIN, "to": "dot"},
    "gap": {"fan_in": 1, "eta": 0.5},
    "infer": {"network": CHAIN, "table": DRAWS},
    "score": {"network": CHAIN, "table": DRAWS},
    "site": {"folder": "site"},
    "learn": {"draws": DRAWS, **TOLD},
    "load_network": {"path": "chain.json"},
    "random": {},
    "read_table": {"source": DRAWS},
    "sample": {"network": CHAIN, "rows": 5},
    "save_network": {"network": CHAIN, "path": "copy.json"},
    "sweep": {"rows": 5, "runs": 1, "outputs": 2, "fan_in": 1, "oracle": "likelihood"},
}
ODD_VALUES = [
    *("chain.json", Path("chain.json"), "", ".", "a\0b", b"x"),
    *(-1, 2.5, 10**400, float("nan"), float("inf"), True, 1j, pd.NA),
    *([], [[]], ["a"], {"a": 1}, object(), CHAIN),
    *(np.array(0.5), np.zeros((2, 2)), pd.DataFrame({"a": [0, 1]})),
]
FLAGS = {"unaided", "trace", "start", "reading"}  # the last gathers the options of read_table


@pytest.mark.parametrize("name", sorted(set(noisyor_core.__all__) - {"InputError"}))
def test_any_value_for_any_argument(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_network(CHAIN, "chain.json")
    function = getattr(noisyor_core, name)
    function(**GOOD_CALLS[name])
    for parameter in inspect.signature(function).parameters.keys() - FLAGS:
        for value in ODD_VALUES:
            with suppress(InputError):
                function(**GOOD_CALLS[name] | {parameter: value})


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("compare", {"second": "b.json"}, "Read a file with load_network"),
        ("gap", {"network": "a.json"}, "Read a file with load_network"),
        ("learn", {"progress": True}, "progress must be a function"),
        ("sweep", {"progress": True}, "progress must be a function"),
        ("learn", {"algorithm": ["block"]}, "must be one of block, simple"),
        ("Network", {"outputs": 2}, "outputs must be a list of names"),
        ("save_network", {"path": "."}, r"Cannot write \."),
        ("load_network", {"path": None}, "None is not the name of a file"),
    ],
)
def test_the_cause_is_named(name, change, cause):
    with pytest.raises(InputError, match=cause):
        getattr(noisyor_core, name)(**GOOD_CALLS[name] | change)


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        ([7, 1.5], ("7", "1.5")),
        ([True, False], ("True", "False")),
        (pd.MultiIndex.from_tuples([("a", 1), ("a", 2)]), ("('a', 1)", "('a', 2)")),
    ],
)
def test_a_data_frames_labels_become_names(labels, names):
    assert learn(pd.DataFrame(DRAWS[:, :2], columns=labels), **TOLD).network.outputs == names


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_a_missing_label_is_not_a_name(missing):
    with pytest.raises(InputError, match="Column 2 has no name"):
        learn(pd.DataFrame(DRAWS[:, :2], columns=["a", missing]), **TOLD)
