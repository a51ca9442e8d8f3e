"""Which columns and rows of an untidy table are used, and tables that are not wide."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noisyor_core import example, sample
from noisyor_core.errors import InputError
from noisyor_core.formats.table import ChoiceNeededError, column_names, read_table

NETWORK = example("diseases")
WIDE = pd.DataFrame(sample(NETWORK, 300, seed=4).astype(int), columns=NETWORK.outputs)
FIRST, SECOND = NETWORK.outputs[:2]
RANDOM = np.random.default_rng(4)
LONG = WIDE.rename_axis("patient").reset_index().melt("patient", var_name="symptom")


def csv(frame):
    return frame.to_csv(index=False).encode()


def xlsx(frame):
    frame.to_excel(file := io.BytesIO(), index=False)
    return file.getvalue()


def assert_is(table, frame):
    assert set(table.outputs) == set(frame.columns)
    assert np.array_equal(table.draws, frame[list(table.outputs)])
    assert table.unknown is None


EXTRAS = {
    "Visit date": pd.date_range("2024", periods=30).repeat(10),
    "age": RANDOM.integers(18, 90, 300),
    "MRN": RANDOM.permutation(300) * 7919,
    "type": RANDOM.integers(0, 3, 300),
    "party": RANDOM.choice(["red", "blue"], 300),
    "sex": RANDOM.choice(["F", "M"], 300, p=[0.9, 0.1]),
    "who": RANDOM.choice(["Ann", "Bo", "Cy", "Di"], 300),
    "language": "EN",
    "count": WIDE.sum(axis=1),
    "N": np.arange(1, 301),
    "Follow-up": np.nan,
}


@pytest.mark.parametrize("form", [csv, pd.DataFrame])
@pytest.mark.parametrize("name", EXTRAS)
def test_a_column_that_is_plainly_no_output_is_left_out_with_a_note(name, form):
    table = read_table(form(WIDE.assign(**{name: EXTRAS[name]})))
    assert_is(table, WIDE)
    assert any("Left out" in note and name in note for note in table.notes)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from([name for name in EXTRAS if name != "count"]), unique=True),
    st.sampled_from([(0, 1), ("", "x"), ("", 1), ("no", "yes"), (1, 2), ("absent", "present")]),
    st.booleans(),
    st.integers(0, 99),
)
def test_any_of_them_at_once_in_any_order(extras, spelling, is_sorted, seed):
    frame = (
        WIDE.sort_values(list(WIDE.columns))
        if is_sorted
        else WIDE.sample(frac=1, random_state=seed)
    )
    spelt = frame.map(spelling.__getitem__).join(pd.DataFrame(EXTRAS)[extras])
    content = csv(spelt.sample(frac=1, axis=1, random_state=seed))
    assert_is(read_table(content, on=2 if spelling == (1, 2) else None), frame)


def test_a_label_with_two_values_is_an_output_on_request():
    table = read_table(WIDE.assign(party=EXTRAS["party"]), on="red")
    assert_is(table, WIDE.assign(party=EXTRAS["party"] == "red"))


@pytest.mark.parametrize("stray", [2, 99, "yse", 0.5])
def test_a_stray_value_stops_with_its_place_until_its_column_is_left_out(stray):
    frame = WIDE.astype(object)
    frame.loc[[250, 260], SECOND] = stray
    with pytest.raises(ChoiceNeededError, match=f"Row 252, column “{SECOND}”.*--leave-out"):
        read_table(csv(frame))
    assert column_names(csv(frame)) == list(WIDE.columns)
    for column in SECOND, 2, [SECOND]:
        assert_is(read_table(csv(frame), leave_out=column), WIDE.drop(columns=SECOND))
    with pytest.raises(InputError, match="no column 'Fevr'"):
        read_table(csv(frame), leave_out="Fevr")


def test_columns_go_before_rows():
    frame = WIDE.assign(sparse=[0, 1] * 5 + [None] * 290)
    assert len(read_table(csv(frame), blank="drop").draws) == 10
    assert_is(read_table(csv(frame), blank="drop", leave_out="sparse"), WIDE)


def test_outputs_without_a_header_keep_their_names_and_places():
    cells = np.array([[1, np.nan, 0, 1], [0, np.nan, 1, 1]])
    table = read_table(cells, leave_out="Y3")
    assert table.outputs == ("Y1", "Y4")
    matched = table.matched_to("abcd")
    assert matched.draws.tolist() == [[1, 0, 0, 1], [0, 0, 0, 1]]
    assert matched.unknown.tolist() == [[0, 1, 1, 0]] * 2


def test_counts_are_taken_unasked_only_where_they_are_plain():
    tallied = WIDE.value_counts().reset_index()
    assert read_table(csv(tallied)).draws.sum() == WIDE.to_numpy().sum()
    assert len(read_table(csv(tallied), leave_out=FIRST).draws) == 300
    assert len(read_table(tallied.rename(columns={"count": "w"}), counts="w").draws) == 300

    visits = RANDOM.integers(1, 9, 300)
    all_differ = pd.DataFrame(RANDOM.integers(0, 2, (300, 40))).add_prefix("s")
    for frame in WIDE, all_differ:
        with pytest.raises(ChoiceNeededError, match="--counts n or --leave-out n"):
            read_table(csv(frame.assign(n=visits)))
        assert len(read_table(csv(frame.assign(n=visits)), counts="n").draws) == visits.sum()
        assert_is(read_table(csv(frame.assign(n=visits)), leave_out="n"), frame)


@pytest.mark.parametrize("form", [csv, xlsx])
@pytest.mark.parametrize("blank", [None, "zero"])
@pytest.mark.parametrize("ascending", [False, True])
def test_a_sorted_sheet_of_ticks_keeps_its_empty_rows(form, blank, ascending):
    frame = WIDE.iloc[:, :3].sort_values(list(WIDE.columns[:3]), ascending=ascending)
    assert (frame.sum(axis=1) == 0).sum() > 100
    assert_is(read_table(form(frame.astype(object).replace(0, None)), blank=blank), frame)


def test_a_few_ones_among_blanks_may_be_ticks_or_evidence():
    with pytest.raises(ChoiceNeededError, match="--blank zero or --blank unknown"):
        read_table(b"a,b\n1,\n,1\n")
    assert read_table(b"a,b\n1,\n0,1\n").unknown.tolist() == [[0, 1], [0, 0]]


def test_ticked_boxes_beside_unanswered_questions():
    frame = WIDE.astype(object)
    frame[FIRST] = frame[FIRST].replace(0, None)
    frame.loc[5, SECOND] = None
    table = read_table(csv(frame))
    assert np.argwhere(table.unknown).tolist() == [[5, 1]]
    assert np.array_equal(read_table(csv(frame), on=0).draws, ~table.draws & ~table.unknown)


@pytest.mark.parametrize("form", [csv, pd.DataFrame])
@pytest.mark.parametrize("order", ["patient", "symptom"])
def test_long_form(form, order):
    lines = LONG.sort_values([order], kind="stable")
    assert_is(read_table(form(lines)), WIDE)
    assert_is(read_table(form(lines[["symptom", "value", "patient"]])), WIDE)
    assert_is(read_table(form(lines), leave_out=FIRST), WIDE.drop(columns=FIRST))

    only_on = lines[lines.value == 1].drop(columns="value")
    assert_is(read_table(form(only_on)), WIDE.loc[only_on.patient.unique()])


def test_spellings_of_one_item_are_one_output():
    table = read_table("Red eyes,Rash\nred\xa0eyes.\nRASH\n".encode(), layout="baskets")
    assert (table.outputs, table.draws.tolist()) == (("Red eyes", "Rash"), [[1, 1], [1, 0], [0, 1]])
    typed = LONG.assign(symptom=[FIRST, *LONG.symptom[1:].str.upper()], site="North")
    assert np.array_equal(read_table(csv(typed)).draws, WIDE)


def test_a_pair_that_long_form_lacks_is_unknown():
    assert read_table(csv(LONG[:-1])).size.endswith("with 1 unknown cell")


def test_unclear_long_form_names_the_option():
    twice = pd.concat([LONG, LONG[:1]])
    with pytest.raises(ChoiceNeededError, match="--layout long"):
        read_table(csv(twice))
    assert_is(read_table(csv(twice), layout="long"), WIDE)
    with pytest.raises(InputError, match=r"Row 2, .* another value"):
        read_table(csv(pd.concat([LONG, LONG[:1].assign(value=1 - LONG.value[0])])), layout="long")
    dated = csv(LONG.assign(day=LONG.patient % 7))
    with pytest.raises(InputError, match="--leave-out"):
        read_table(dated)
    assert_is(read_table(dated, leave_out="day"), WIDE)


@pytest.mark.parametrize(
    "dress",
    [
        *["bare", "padded", "header", "ids", "header and ids", "lists", "spaced"],
        *["footer", "header, ids and footer", "dates", "ids and semicolons"],
    ],
)
def test_baskets(dress):
    frame = WIDE[WIDE.any(axis=1)]
    rows = [list(frame.columns[row == 1]) for row in frame.to_numpy()]
    if "semicolons" in dress:
        rows = [[";".join(row)] for row in rows]
    if dress == "dates":
        rows = [[f"May {i % 9 + 1}", *row] for i, row in enumerate(rows)]
    if "ids" in dress:
        rows = [[f"t{i}", *row] for i, row in enumerate(rows)]
    if "header" in dress:
        rows.insert(0, [f"Item {j}" for j in range(9)])
    if "footer" in dress:
        rows += [[], ["Total", str(len(frame))]]
    if dress == "padded":
        rows = [row + [""] * (9 - len(row)) for row in rows]
    if dress == "spaced":
        rows = [each for row in rows for each in (row, [])]
    source = rows if dress == "lists" else "\n".join(map(",".join, rows)).encode()
    assert_is(read_table(source), frame)


def test_rare_items_at_either_end_are_kept_where_such_baskets_are_common():
    rows = [[f"rare {i}"] if i % 3 == 0 else ["tea", "milk", "jam"][i % 2 :] for i in range(31)]
    assert read_table(rows, layout="baskets").size == "31 rows of 14 outputs"


def test_a_stray_value_in_long_form_is_named():
    lines = LONG.copy()
    lines.loc[7, "value"] = 3
    with pytest.raises(InputError, match="Row 9, column “value” holds “3”"):
        read_table(csv(lines))


def test_ids_beside_one_column_of_ticks_are_no_baskets():
    frame = WIDE[[FIRST]]
    assert_is(read_table(csv(frame.replace({0: "", 1: "x"}).reset_index(names="id"))), frame)


def test_an_id_with_no_item_is_an_empty_basket():
    rows = [[f"t{i}", *WIDE.columns[row == 1]] for i, row in enumerate(WIDE.to_numpy())]
    assert_is(
        read_table([["id", "items"], *rows, ["t300"]]), WIDE.reindex(range(301), fill_value=0)
    )


def test_each_draw_knows_its_place():
    table = read_table(b"Ward 3\nid,a,b,n\np1,1,0,2\n\np2,,1,1\np3,0,0,1\n", "drop", counts="n")
    assert [*map(table.place, range(3))] == ["Row 3, id p1", "Row 3, id p1", "Row 6, id p3"]
    assert read_table(b"\ntea\n\nmilk,tea\n", layout="baskets").place(1) == "Row 4"
    assert read_table(csv(LONG[::-1])).place(0) == "patient 299"


def test_baskets_of_one_length_are_read_on_request_and_list_only_what_is_on():
    table = read_table(b"tea,milk\nmilk,jam\n", layout="baskets").matched_to(["jam", "egg", "tea"])
    assert (table.draws.tolist(), table.unknown) == ([[0, 0, 1], [1, 0, 0]], None)
