"""Whatever is written reads back, and whatever is read raises nothing but InputError."""

import contextlib
import csv
import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from noisyor_core.errors import InputError
from noisyor_core.formats.table import BLANK_CHOICES, LAYOUTS, dump_table, read_table

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

AWKWARD = [
    *["0", "1", "2", "n", "id", "count", "Freq", "yes", "NA", "#", "Unnamed: 0", "sep=;", "PK"],
    *["a,b", "a;b", "a b", ' say "ah" ', '"', "é", "η", "\ufeffa", "=1+1", "'=1+1", "-1", "@", "'"],
]
letters = st.characters(min_codepoint=32, exclude_categories=["Cs"])
names = st.sampled_from(AWKWARD) | st.text(letters, min_size=1, max_size=6).filter(str.strip)
cells = st.sampled_from(["0", "1"] * 12 + ["", "", " ", "2", "3", "x", "1e999", "1.0", *AWKWARD])
choices = st.fixed_dictionaries(
    {},
    optional={
        "blank": st.sampled_from(BLANK_CHOICES),
        "on": st.sampled_from([0, 1, 2, "x", ""]),
        "layout": st.sampled_from(LAYOUTS),
        "leave_out": st.sampled_from([1, "n", [1, 2]]),
        "counts": st.sampled_from([1, 2, "n"]),
    },
)


def read_or_refuse(source, **options):
    with contextlib.suppress(InputError):
        table = read_table(source, **options)
        assert table.draws.dtype == bool
        assert table.draws.shape[1] == len(set(table.outputs)) > 0
        if table.unknown is not None:
            assert table.unknown.any()
            assert not (table.draws & table.unknown).any()


@seeded
@given(st.lists(names, min_size=1, max_size=4, unique=True), st.integers(0, 5), st.integers(0, 99))
@example(["a", "Freq"], 2, 0)
@example(["0", "1"], 0, 0)
def test_every_written_table_reads_back(outputs, rows, seed):
    draws = np.random.default_rng(seed).random((rows, len(outputs))) < 0.5
    table = read_table(dump_table(draws, outputs))
    assert table.outputs == tuple(outputs)
    assert np.array_equal(table.draws, draws)


def test_an_output_named_freq_beside_every_pattern_reads_back():
    draws = np.array([[0, 1], [1, 0]], dtype=bool)
    assert np.array_equal(read_table(dump_table(draws, ["a", "Freq"])).draws, draws)


def test_excel_is_told_of_accents():
    assert dump_table(np.ones((1, 1), bool), ["Fièvre"]) == "Fièvre\n1\n".encode("utf-8-sig")


def test_the_longest_header_reads_back():
    outputs = [f"{j:04}" + "x" * 196 for j in range(1999)] + ["é" * 200]
    assert read_table(dump_table(np.ones((2, 2000), bool), outputs)).outputs == tuple(outputs)


@pytest.mark.parametrize("order", "CF")
def test_written_tables_are_ordinary_csv_with_no_formula(order):
    draws = np.asarray(np.random.default_rng(0).random((60_000, 5)) < 0.5, order=order)
    text = dump_table(draws, ["=A1", "+1", "-1", "@x", 'a "b", c']).decode()
    header, *rows = csv.reader(io.StringIO(text))
    assert header == ["'=A1", "'+1", "'-1", "'@x", 'a "b", c']
    assert rows == draws.astype(int).astype(str).tolist()


@seeded
@given(st.binary(max_size=60) | st.text('01,;\t "\r\n\0ané', max_size=40).map(str.encode), choices)
def test_any_bytes(content, options):
    read_or_refuse(content, **options)


@seeded
@given(st.data(), st.integers(0, 4), st.sampled_from(",; \t"), choices)
def test_any_near_table(data, width, separator, options):
    row = st.lists(cells, min_size=width, max_size=width) | st.lists(cells, max_size=5)
    rows = data.draw(st.lists(row, max_size=6))
    read_or_refuse("\n".join(map(separator.join, rows)).encode(), **options)
    read_or_refuse(rows, **options)


@pytest.fixture(scope="module")
def workbook_parts():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["a", "b"], [0, 1], [True, "no"]]:
        book.active.append(row)
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@seeded
@given(data=st.data(), patch=st.text('019AZ"<>/ ', max_size=3))
def test_any_damaged_workbook(workbook_parts, data, patch):
    name = data.draw(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml"]))
    at = data.draw(st.integers(0, len(workbook_parts[name])))
    damaged = workbook_parts[name][:at] + patch.encode() + workbook_parts[name][at + 1 :]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for part, content in (workbook_parts | {name: damaged}).items():
            archive.writestr(part, content)
    read_or_refuse(file.getvalue())


@st.composite
def dressed_tables(draw):
    """A small table, and its text in a random mixture of ordinary habits."""
    width = draw(st.integers(2, 4))
    bits = draw(st.lists(st.tuples(*[st.booleans()] * width), min_size=2, max_size=5))
    spelling = draw(st.sampled_from([("0", "1"), ("0.0", "1.0"), ("No", "Yes"), ("FALSE", "TRUE")]))
    rows = [[spelling[bit] for bit in row] for row in bits]
    outputs = draw(st.sampled_from([None, "abcd", "xyzt", "nmop", ["s1", "no_pain", "Größe", "4"]]))
    if outputs:
        rows.insert(0, list(outputs[:width]))
        if (label := draw(st.sampled_from([None, "", "id"]))) is not None:
            ids = [label, *(f"p{i}" for i in range(len(bits)))]
            rows = [[name, *row] for name, row in zip(ids, rows, strict=True)]
    separator, quote = draw(st.sampled_from(",;\t")), draw(st.sampled_from(["", '"']))
    lines = [separator.join(quote + cell + quote for cell in row) for row in rows]
    padding = separator * (len(rows[0]) - 1)
    lines.insert(draw(st.integers(0, len(lines))), draw(st.sampled_from(["", padding])))
    titles = [[], ["Survey"], ["Clinic survey 2024" + padding], ["Survey", "Second wave", ""]]
    text = draw(st.sampled_from(["\n", "\r\n", "\r"])).join(draw(st.sampled_from(titles)) + lines)
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
    return text.encode(encoding), tuple((outputs or ["Y1", "Y2", "Y3", "Y4"])[:width]), bits


@seeded
@given(dressed_tables())
def test_habits_do_not_change_the_table(dressed):
    content, outputs, bits = dressed
    table = read_table(content)
    assert (table.outputs, [tuple(row) for row in table.draws.tolist()]) == (outputs, bits)


@pytest.mark.parametrize("rows", ["", "0,1\n" * 200, '"0",1\n' * 100_000], ids=len)
def test_an_endless_line_is_refused_wherever_it_starts(rows):
    with pytest.raises(InputError, match="characters in one row"):
        read_table(f"{rows}{'0,' * 4_000_000}".encode())
