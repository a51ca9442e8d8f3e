"""Tables as people have them: each form gives the same draws, or a message that names the cause."""

import gzip
import io
import pickle
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import sparse

from noisyor_core.errors import InputError
from noisyor_core.formats.table import ChoiceNeededError, read_table, workbook

NAMES = ("Fever", "Cough", "Rash")
UNNAMED = ("Y1", "Y2", "Y3")
DRAWS = [[1, 0, 0], [0, 1, 1], [0, 1, 1], [0, 0, 0]]
HEADER = "Fever,Cough,Rash\n"
BODY = "1,0,0\n0,1,1\n0,1,1\n0,0,0\n"
CSV = HEADER + BODY


def read(text, **choices):
    return read_table(text.encode(), **choices)


def content(table):
    assert table.draws.dtype == bool
    return table.outputs, table.draws.astype(int).tolist()


def spelt(off, on, separator=","):
    rows = [NAMES, *([on if cell else off for cell in row] for row in DRAWS)]
    return "".join(separator.join(row) + "\n" for row in rows)


def beside(text, before=None, after=None):
    lines = text.splitlines()
    columns = [column.split() for column in [before] if column] + [lines]
    columns += [column.split() for column in [after] if column]
    return "".join(",".join(row) + "\n" for row in zip(*columns, strict=True))


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


WITH_HEADER = {
    "plain": CSV,
    "no last line end": CSV.strip(),
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "tabs": CSV.replace(",", "\t"),
    "semicolons": CSV.replace(",", ";"),
    "spaces": CSV.replace(",", " "),
    "aligned": "Fever Cough Rash\n" + BODY.replace(",", "     ").replace("\n", " \n  "),
    "padded": CSV.replace(",", " , "),
    "all quoted": '"' + CSV.strip().replace(",", '","').replace("\n", '"\n"') + '"\n',
    "separator ends lines": CSV.replace("\n", ",\n"),
    "separator ends draws": HEADER + BODY.replace("\n", ",\n"),
    "separator ends header": HEADER.replace("\n", ",\n") + BODY,
    "empty rows": "\n\n" + CSV.replace("\n", "\n\n") + ",,\n",
    "row of separators": CSV.replace("1,0,0\n", "1,0,0\n,,\n"),
    "title": "Clinic survey\n\n" + CSV,
    "padded title": "Clinic survey,,\n,,\n" + CSV,
    "title with commas": "Survey, spring, north\n" + CSV,
    "title with a 1": "Table 1\n" + CSV.replace(",", " "),
    "excel hint": "sep=;\n" + CSV.replace(",", ";"),
    "numpy header": "# " + spelt("0.000000e+00", "1.000000e+00", " "),
    "floats": spelt("0.0", "1.0"),
    "decimal commas": spelt("0,0", "1,0", ";"),
    "mixed spellings": CSV.replace("1,0,0", "yes,no,false"),
    "true": spelt("False", "TRUE"),
    "yes": spelt("NO", "Yes"),
    "words": spelt("absent", "Present"),
    "ticks": spelt("", "x"),
    "survey tool": HEADER
    + "Hot?,A cough?,Red?\n"
    + ",".join(['"{""ImportId"":""QID1""}"'] * 3)
    + "\n"
    + BODY,
    "blank column": beside(CSV, after='Follow-up "" "" "" ""'),
    "remark over two lines": beside(CSV, after='notes "a,b" "c|d" "" e').replace("|", "\n"),
    "letters": spelt("F", "T"),
    "pandas index": pd.DataFrame(DRAWS, columns=NAMES).to_csv(),
    "r write.csv": beside(CSV, before='"" "1" "2" "3" "4"'),
    "r write.table": (HEADER + beside(BODY, before='"a" "b" "c" "d"')).replace(",", " "),
    "ids": beside(CSV, before="patient_id 17 4 17 9"),
    "ids last": beside(CSV, after="ID 17 4 23 9"),
    "remarks": beside(CSV, after='Remarks checked "" checked ""'),
    "full-width digits": spelt("０", "１"),
    "row names": beside(CSV, before="who Ann Bo Cy Di"),
    "row numbers": beside(CSV, before="X 1 2 3 4"),
    "counts": "Fever,Cough,Rash,n\n1,0,0,1\n0,1,1,2\n1,1,1,0\n0,0,0,1\n",
    "counts first": "Count,Fever,Cough,Rash\n1,1,0,0\n2.0,0,1,1\n\n1,0,0,0\n",
    "r counts": '"","Fever","Cough","Rash","Freq"\n"1","1","0","0",1\n"2","0","1","1",2\n'
    '"3","0","0","0",1\n',
}
WITHOUT_HEADER = {
    "plain": BODY,
    "spaces": BODY.replace(",", " "),
    "title": "Clinic survey\n" + BODY,
    "quoted": BODY.replace("0", '"0"').replace("1", '"1"'),
    "yes": spelt("no", "yes").partition("\n")[2],
    "row names": beside(BODY, before="a1 a2 a3 a4"),
    "row numbers": beside(BODY, before="0 1 2 3"),
}


@pytest.mark.parametrize("form", WITH_HEADER)
def test_forms_with_a_header(form):
    assert content(read(WITH_HEADER[form])) == (NAMES, DRAWS)


@pytest.mark.parametrize("form", WITHOUT_HEADER)
def test_forms_without_a_header(form):
    table = read(WITHOUT_HEADER[form])
    assert content(table) == (UNNAMED, DRAWS)
    assert any("no header" in note for note in table.notes)


@pytest.mark.parametrize("header", ["0,1,2", "1,2,3", "x,y,z", "yes,no,n", "id,a,count", "7,9,12"])
def test_names_that_look_like_something_else(header):
    assert content(read(f"{header}\n{BODY}".replace(",", ";"))) == (tuple(header.split(",")), DRAWS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"])
def test_excels_encodings(encoding):
    table = read_table(("Fièvre;Céphalée;Nausée\r\n" + BODY.replace(",", ";")).encode(encoding))
    assert content(table) == (("Fièvre", "Céphalée", "Nausée"), DRAWS)


def test_notes_say_what_was_taken_for_what():
    table = read("Survey\nid;a;b;n\n5;1;0;3\n;;;\n6;0;0;1\n")
    assert table.size == "4 rows of 2 outputs"
    assert table.notes == (
        "Read as text separated by semicolons.",
        "Taken for a title, and left out: “Survey”.",
        "Row 2 is taken for the header.",
        "Left out, as not on or off: “id”.",
        "Left out: 1 empty row.",
        "Taken for how many draws each row stands for: “n”.",
    )


def test_a_guessed_encoding_is_noted_even_in_a_plain_file():
    assert "encoding" in read_table(("Fièvre,Céphalée,Nausée\n" + BODY).encode("cp1252")).notes[0]


def test_rs_counts_of_a_handful_of_draws():
    table = read('"a","b","Freq"\n"0","0",1\n"1","0",0\n"0","1",0\n"1","1",1\n')
    assert content(table) == (("a", "b"), [[0, 0], [1, 1]])


def test_more_counts_than_a_byte_has_codes():
    table = read("a,n\n" + "".join(f"{count % 2},{count}\n" for count in range(300)), counts="n")
    assert table.draws[:, 0].tolist() == [c % 2 for c in range(300) for _ in range(c)]


@pytest.mark.parametrize("index", [False, True])
def test_a_long_file_with_one_untidy_block(index):
    draws = np.random.default_rng(0).random((9000, 80)) < 0.5
    lines = pd.DataFrame(draws.astype(int)).add_prefix("s").to_csv(index=index).splitlines()
    lines.insert(4000, "")
    assert np.array_equal(read("\n".join(lines)).draws, draws)
    lines[8990] = lines[8990][:-1] + "7"
    with pytest.raises(InputError, match="Row 8991, column “s79” holds “7”"):
        read("\n".join(lines))


@pytest.mark.parametrize("gap", ["", "NA", "nan", " ", "?"])
def test_a_blank_beside_both_values_is_unknown(gap):
    text = f"a,b\n1,0\n1,{gap}\n0,1\n"
    assert content(read(text))[1] == [[1, 0], [1, 0], [0, 1]]
    assert read(text).unknown.tolist() == [[0, 0], [0, 1], [0, 0]]
    assert read(text, blank="zero").unknown is None
    assert content(read(text, blank="drop"))[1] == [[1, 0], [0, 1]]


def test_an_empty_row_among_ticks_or_in_one_column_is_a_draw():
    ticks = read("a,b\nx,\n,\nx,X\n,x\n", blank="zero", on="x")
    assert content(ticks) == (("a", "b"), [[1, 0], [0, 0], [1, 1], [0, 1]])
    assert content(read("a\n1\n\n0\n", blank="zero"))[1] == [[1], [0], [0]]
    assert content(read("a\n1\n0\n\n\n"))[1] == [[1], [0]]


@pytest.mark.parametrize(("off", "on"), [("1", "2"), ("2", "1"), ("ill", "well"), ("-1", "1")])
def test_other_pairs_need_a_choice(off, on):
    with pytest.raises(ChoiceNeededError) as caught:
        read(spelt(off, on))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.option, set(error.values)) == ("on", {off, on})
    assert content(read(spelt(off, on), on=on)) == (NAMES, DRAWS)


def test_the_choice_reaches_constant_columns_but_not_those_in_0_and_1():
    assert content(read("a,b,n\n1,1,2\n2,1,1\n", on=2))[1] == [[0, 0, 1], [1, 0, 0]]
    assert content(read("a,b\n1,1\n2,0\n", on=2))[1] == [[0, 1], [1, 0]]
    assert content(read("a,b\n1,1\n0,1\n", on=0))[1] == [[0, 0], [1, 0]]
    assert content(read("a,b\n1,2\n1,2\n", on=1))[1] == [[1, 0], [1, 0]]
    with pytest.raises(InputError, match="“c” holds only “1”"):
        read("a,b,c\n1,1,1\n2,0,1\n", on=2)
    with pytest.raises(InputError, match="No cell holds “2”"):
        read(CSV, on=2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (CSV + "0,1\n", "Row 6 has 2 cells"),
        (CSV + "0,1,1,1\n", "Row 6 has 4 cells"),
        (HEADER + "1,0\n" + BODY, "Row 2 has 2 cells"),
        ("1,0\n" + BODY, "Row 1 has 2 cells"),
        (CSV + "0,0.5,1\n", "Row 6, column “Cough” holds “0.5”"),
        (HEADER + "5,6,7\n" + BODY, "Row 2, column “Fever” holds “5”"),
        (HEADER + "l,O,1\n" + BODY, "Row 2, column “Fever” holds “l”"),
        (HEADER + "-,-,-\n" + BODY, "Row 2, column “Fever” holds “-”"),
        ('{\n  "format": "noisyor-network"\n}', "is JSON"),
        (CSV + CSV, "Row 6, column “Fever” holds “Fever”"),
        (CSV + '"0,1,1\n', "Row 6 cannot be read"),
        ("a,b\n" + BODY, "header with 2 names"),
        ("a,,c\n" + BODY, "Column 2 has no name"),
        ("a,b,a\n" + BODY, "2 outputs are named 'a'"),
        ("a,n\n1,1.000\n0,5\n", "Row 2, column “n” holds “1.000”"),
        ("a,n\n1,-3\n0,5\n", "a count must be a whole number"),
        ("a,n,Freq\n1,3,4\n0,5,6\n", "--counts n or --counts Freq"),
        ("a,b,n\n1,0,400000000\n0,0,2\n", "800,000,004 cells"),
        (HEADER + BODY * 30 + "\n" * 2_000_000 + BODY, "empty lines"),
        ("0," * 2000 + "1\n", "2,001 columns"),
        ("\x00\x01\x02" * 50, "neither text nor"),
        ("PK\x03\x04 and no more", "not a readable xlsx"),
    ],
    ids=lambda value: value[-30:],
)
def test_faults_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_workbook_with_a_cover_a_title_and_margins():
    rows = [[], ["Survey"], [], *([None, *row] for row in [NAMES, *DRAWS])]
    rows[4][1:3] = True, "no"
    table = read_table(xlsx(Cover=[["About"]], Data=rows))
    assert content(table) == (NAMES, DRAWS)
    assert table.notes[0] == "Read from the sheet “Data”, the largest. Not read: “Cover”."
    assert "Row 4 is taken for the header." in table.notes


def test_a_workbooks_columns_are_counted_from_a():
    with pytest.raises(InputError, match="Column 4 has no name"):
        read_table(xlsx(Data=[[None, None, *row] for row in [["a", None, "c"], *DRAWS]]))


def test_a_damaged_archive_is_named():
    with pytest.raises(InputError, match="damaged or cut short"):
        read_table(gzip.compress(CSV.encode(), mtime=0)[:-9])


def test_a_workbooks_error_is_not_a_blank():
    with pytest.raises(InputError, match="Row 8, column “Rash” holds “#DIV/0!”"):
        read_table(xlsx(Data=[[], [], NAMES, *DRAWS, [0, 0, "#DIV/0!"]]), blank="zero")


def test_a_workbook_that_would_expand_is_refused(monkeypatch):
    with pytest.raises(InputError, match="stray cell"):
        read_table(xlsx(Data=[NAMES, *[[]] * 1000, {"XFD": 1}]))
    file = io.BytesIO(xlsx(Data=[NAMES, *DRAWS]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 2_000_000)
    monkeypatch.setattr(workbook, "MAX_UNZIPPED_BYTES", 1_000_000)
    with pytest.raises(InputError, match="once unzipped"):
        read_table(file.getvalue())


def test_paths(tmp_path):
    path = tmp_path / "draws.csv"
    with pytest.raises(InputError, match=r"Cannot read .*draws\.csv: No such file"):
        read_table(path)
    path.write_text(CSV)
    assert content(read_table(path)) == content(read_table(str(path))) == (NAMES, DRAWS)


@pytest.mark.parametrize(
    ("source", "names"),
    [
        (DRAWS, UNNAMED),
        ([NAMES, *DRAWS], NAMES),
        (np.array(DRAWS), UNNAMED),
        (np.array(DRAWS, dtype=np.float32), UNNAMED),
        (np.array(DRAWS).astype(str), UNNAMED),
        (list(np.array(DRAWS, dtype=bool)), UNNAMED),
        (pd.DataFrame(DRAWS), UNNAMED),
        (sparse.coo_matrix(DRAWS), UNNAMED),
        (sparse.csc_array(np.array(DRAWS, dtype=bool)), UNNAMED),
        (pd.DataFrame(DRAWS, columns=NAMES, index=[7, 7, 8, 8]), NAMES),
        (pd.DataFrame(DRAWS, columns=NAMES).astype(pd.SparseDtype(int, 0)), NAMES),
        (pd.DataFrame(DRAWS, columns=NAMES).assign(day=pd.date_range("2024", periods=4)), NAMES),
        (gzip.compress(CSV.encode(), mtime=0), NAMES),
        (io.StringIO(CSV), NAMES),
        (io.BytesIO(CSV.encode("utf-16")), NAMES),
        (pd.DataFrame(DRAWS, columns=NAMES, index=list("abcd")).astype(bool), NAMES),
        (pd.DataFrame(DRAWS, columns=NAMES).astype("category").assign(id=list("abcd")), NAMES),
        (pd.DataFrame(DRAWS, columns=NAMES).value_counts(sort=False).reset_index(), NAMES),
    ],
)
def test_python_sources(source, names):
    outputs, draws = content(read_table(source))
    assert (outputs, sorted(draws)) == (names, sorted(DRAWS))


@pytest.mark.parametrize(
    "source",
    [
        [[None, None], [1, 0]],
        [[1, 0], [None, None]],
        np.array([[1, 0], [np.nan, np.nan]]),
        np.ma.masked_array([[True, False], [True, True]], [[0, 0], [1, 1]]),
        pd.DataFrame([[1, 0], [None, None]], columns=["a", "b"], dtype="Int64"),
    ],
)
def test_missing_values_in_python_are_unknown(source):
    assert sorted(read_table(source).unknown.tolist()) == [[0, 0], [1, 1]]
    assert content(read_table(source, blank="drop"))[1] == [[1, 0]]


@pytest.mark.parametrize(
    "source", [None, [], [0, 1], [{"a": 1}], [[[0]], [[1]]], np.ones(3), np.ones((3, 0), bool)]
)
def test_what_is_no_table(source):
    with pytest.raises(InputError):
        read_table(source)


def test_a_bool_array_or_a_plain_file_loads_no_library():
    script = """
import sys, numpy
from noisyor_core.formats.table import read_table
draws = numpy.ones((3, 2), bool)
assert read_table(draws).draws is draws
assert read_table(b"id;a;b\\r\\n7;0;1\\r\\n8;1;1").outputs == ("a", "b")
assert not {"pandas", "pydantic", "scipy", "chardet", "python_calamine"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
