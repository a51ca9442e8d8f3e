"""The quick way through regular lines gives what `csv` gives, errors included."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noisyor_core.errors import InputError
from noisyor_core.formats.table import read_table, text

PAIRS = [("0.0", "1.0"), ("False", "True"), ('"0"', '"1"'), ("1", "2"), ("NA", "yes"), ("0", "1")]
PAIRS += [("", "x"), ("absent", "present"), ("unchecked", "checked"), ("", "✓")]
STRAYS = ["", "\1", "1.0.0", "0.1", "10", "1", '"yes"', " no", "0,1", '"a\nb"', "\n"]
STRAYS += ['"', '""', '"a""b"', '"1,0"', "not present", "é"]


def outcome(content):
    try:
        table = read_table(content)
    except InputError as error:
        return str(error)
    return table.draws.tolist(), table.outputs, table.notes, table.size


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.data(), st.sampled_from(PAIRS), st.sampled_from(STRAYS), st.booleans())
def test_neither_the_quick_way_nor_the_blocks_change_the_table(data, pair, stray, has_ids):
    row = st.lists(st.sampled_from(pair), min_size=3, max_size=3)
    rows = [["a", "b", "c"], *data.draw(st.lists(row, min_size=6, max_size=12))]
    if data.draw(st.booleans()):
        rows[-1][data.draw(st.integers(0, 2))] = stray
    if has_ids:
        rows = [[f"no{n}" if n else "id", *each] for n, each in enumerate(rows)]
    content = "\n".join(map(",".join, rows)).encode()
    with patch.object(text, "_BLOCK_LETTERS", 20):
        in_blocks = outcome(content)
    quick = outcome(content)
    with patch.object(text, "regular_block", return_value=None):
        assert quick == in_blocks == outcome(content)


@pytest.mark.parametrize(
    "line", ["1,0,1", "p7,0,1", "7,0.0,1.0", '7,"0","1"', "7,0.0e+00,1.0e+00", '"é, f",no,yes']
)
def test_regular_lines_never_reach_csv(line):
    with patch.object(text.Body, "read", side_effect=AssertionError):
        table = read_table(f"id,a,b\n{line}\n{line}\n".encode(), leave_out="id")
    assert table.draws.tolist() == [[False, True]] * 2
