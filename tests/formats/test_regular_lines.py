"""The quick way through regular lines gives what the CSV parser gives, errors included."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from noisyor_core.errors import InputError
from noisyor_core.formats.table import read_table, text

PAIRS = [("0.0", "1.0"), ("False", "True"), ("n", "no"), ("1", "2"), ("NA", "yes"), ("0", "1")]
STRAYS = ["", "\0", "\1", "1.0.0", "0.0.0", "TrueTrue", "1", '"yes"', " no"]


def outcome(content):
    try:
        table = read_table(content)
    except InputError as error:
        return str(error)
    return table.draws.tolist(), table.outputs, table.notes


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.data(), st.sampled_from(PAIRS), st.sampled_from(STRAYS), st.booleans())
def test_quick_and_slow_reading_agree(data, pair, stray, has_ids):
    row = st.lists(st.sampled_from(pair), min_size=3, max_size=3)
    rows = [["a", "b", "c"], *data.draw(st.lists(row, min_size=6, max_size=12))]
    if data.draw(st.booleans()):
        rows[-1][data.draw(st.integers(0, 2))] = stray
    if has_ids:
        rows = [[f"no{n}" if n else "id", *each] for n, each in enumerate(rows)]
    content = "\n".join(map(",".join, rows)).encode()
    with patch.object(text, "_BLOCK_LETTERS", 1):
        quick = outcome(content)
        with patch.object(text, "regular_codes", return_value=None):
            assert quick == outcome(content)


def test_a_long_table_of_words_is_mostly_read_the_quick_way():
    content = b"a,b\n" + b"True,False\nFalse,True\n" * 100_000
    with patch.object(text.Grid, "add_rows", autospec=True, side_effect=text.Grid.add_rows) as slow:
        assert read_table(content).draws.tolist() == [[True, False], [False, True]] * 100_000
    assert slow.call_count == 1
