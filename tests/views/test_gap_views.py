"""What the views of gaps hold, and the rules of the plotter's axes."""

import math
import re
from fractions import Fraction

import pytest

from noisyor_core import Network, example
from noisyor_core.analysis.gaps import class_gap
from noisyor_core.model.distribution import q
from noisyor_core.paper.classes import network_class
from noisyor_core.views.axes import count_axis, linear_axis, log_axis
from noisyor_core.views.gaps.biases import gap_view
from noisyor_core.views.gaps.pair import pair_view

TWIN = Network(example("twins").eta[:, ::-1])


def marks(tab, kind, panel=0):
    return [mark for mark in tab["chart"]["panels"][panel]["marks"] if mark["kind"] == kind]


def test_the_shading_holds_the_biases_whose_gap_reaches_alpha():
    tab = gap_view(example("triangle").replace(p_off=0.123), alpha=0.0123).data["tabs"][0]
    p, alpha = tab["chart"]["dials"]
    assert (p["values"][p["start"]], alpha["values"][alpha["start"]]) == (0.123, 0.0123)
    assert [p["values"][place] for place in p["sticky"]] == [1 / 9]
    [shading] = marks(tab, "moving")[0]["frames"][alpha["start"]]
    good = list(zip(shading["from"], shading["to"], strict=True))
    for p_off in p["values"]:
        is_shaded = any(low <= p_off <= high for low, high in good)
        assert is_shaded == (class_gap(network_class(2, 0.25), p_off) >= 0.0123)


@pytest.mark.parametrize(
    ("ours", "theirs", "title"),
    [
        (example("triangle"), example("star"), "Told apart, except at p = 1/9"),
        (example("chain"), example("chain").subnetwork([2, 0]), "Equivalent on these outputs"),
        (example("twins"), TWIN, "Twins"),
        (example("chain"), example("star"), "Told apart"),
        (example("triangle").replace(leak=[0, 0, 1]), example("star"), "Hidden by the leak"),
    ],
)
def test_verdicts(ours, theirs, title):
    assert pair_view(ours, theirs).data["pair"]["verdict"]["title"] == title


def test_the_factors_multiply_to_equation_4():
    network = example("chain").replace(p_off=0.8, leak=[0.1, 0, 0.2])
    leak, *chips = pair_view(network, example("star"), (0, 1, 2)).data["pair"]["factors"][0]
    parts = [re.fullmatch(r"\(p \+ \(1−p\)·(\S+)\)(²?)", chip["text"]).groups() for chip in chips]
    product = math.prod((0.8 + 0.2 * Fraction(w)) ** (1 + len(power)) for w, power in parts)
    assert float(leak["text"]) * product == pytest.approx(q(network, [0, 1, 2]))


def test_twins_factors_all_match_and_inputs_that_share_one_are_not_called_a_block():
    sides = pair_view(example("twins"), TWIN).data["pair"]
    assert all(chip["matched"] for chips in sides["factors"] for chip in chips)
    sides = pair_view(example("triangle"), example("star"), (0,)).data["pair"]
    assert sides["factors"][0][0]["sources"] == ["X1, X3: 0.25"]
    assert "block" not in str(sides)


def test_a_factor_is_matched_as_many_times_as_both_have_it():
    apart = Network([[0.25, 1], [0.25, 1], [1, 0.25], [1, 0.25]])
    sharing = Network([[0.25, 1], [0.25, 0.25], [1, 0.25]])
    chips = pair_view(apart, sharing, (0, 1)).data["pair"]["factors"]
    assert [[(chip["text"], chip["matched"]) for chip in side] for side in chips] == [
        [("(p + (1−p)·1/4)²", True), ("(p + (1−p)·1/4)²", False)],
        [("(p + (1−p)·1/4)²", True), ("(p + (1−p)·1/16)", False)],
    ]
    assert "marked =" not in pair_view(example("triangle"), example("star")).data["pair"]["meaning"]


def test_a_crossing_is_magnified_until_both_signs_show():
    tab = pair_view(example("triangle"), example("star")).data["tabs"][0]
    whole, near = (marks(tab, "series", panel)[0]["y"] for panel in (0, 1))
    assert min(whole) > 0.49  # too near the zero line, at 0.5, to be seen
    assert min(near) < 0.3 < 0.7 < max(near)


@pytest.mark.parametrize(
    "axis",
    [linear_axis("", -3e-7, 3e-7), linear_axis("", 0, 1), log_axis("", 3, 1e30), count_axis(2)],
)
def test_ticks_are_few_distinct_and_on_the_axis(axis):
    places, texts = zip(*axis.ticks, strict=True)
    assert 2 <= len(set(texts)) == len(texts) <= 8
    assert [axis.value(axis.share(at)) for at in places] == pytest.approx(places, rel=0.01)
