import csv
import datetime
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cartlab import read_table
from cartlab.data.reading import SizeLimits, read_sheet
from tests.workbooks import bomb, workbook

ROWS = [
    ["age", "home", "pay"],
    [31, "café", 1250.5],
    [None, "None", 980],
    [58.5, "café", -12000],
    [40, "owns", 7],
    [22, "café", 0],
]
CLEAN = "age,home,pay\n31,café,1250.5\n,None,980\n58.5,café,-12000\n40,owns,7\n22,café,0\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def swap(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": EUROPEAN,
    "quoted decimal commas": swap(CLEAN, "1250.5", '"1250,5"', "58.5", '"58,5"'),
    "thousands": swap(CLEAN, "1250.5", '"1,250.5"', "-12000", '"-12,000"'),
    "thousands with points": swap(EUROPEAN, "1250", "1.250", "12000", "12.000"),
    "thousands with spaces": swap(EUROPEAN, "1250", "1\u202f250", "12000", "12\u00a0000"),
    "money": swap(CLEAN, "1250.5", '"$1,250.50"', "980", "$980", "-12000", '"($12,000)"'),
    "odd digits and signs": swap(CLEAN, "980", "９８０", "-12000", "−1.2E+04", "40", "+40."),
    "quoted numbers": "\n".join('"' + line.replace(",", '","') + '"' for line in CLEAN.split()),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.strip(),
    "title": "Survey of homes\n\n\n" + CLEAN,
    "padded title": "Survey,,\n,,\n" + CLEAN,
    "title with commas": "Survey, 2026\nBy town, age, and pay\n\n" + CLEAN,
    "separator hint": "sep=;\n" + EUROPEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "empty trailing columns": CLEAN.replace("\n", ",,\n"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.split()),
    "spaces and tabs": CLEAN.replace(",", " ,\t "),
    "row of units": swap(CLEAN, "\n", "\nyears,,EUR\n"),
    "wide letters and a full stop": swap(CLEAN, "22,café", "22,ｃａｆé."),
    "total": CLEAN + "Total,,-9762.5\n",
    "remark": CLEAN + "\nSource: our own survey\n",
    "repeated header": swap(CLEAN, "40,", "age,home,pay\n40,"),
    "letter case": swap(CLEAN, "22,café", "22,CAFÉ"),
    "accents apart": swap(CLEAN, "22,café", "22,cafe\u0301"),
    **{
        f"missing as {m!r}": swap(CLEAN, "\n,", f"\n{m},")
        for m in (" ", "NA", "N/A", "NaN", "?", "-")
    },
    "xlsx": workbook(data=ROWS),
    "xlsx behind a cover": workbook(
        cover=[["Hello"]], data=[["Survey"], [], *([None, *r] for r in ROWS)]
    ),
}


def read(content, **options):
    return read_table(content if isinstance(content, bytes) else content.encode(), **options)


@pytest.mark.parametrize("form", FORMS)
def test_a_file_saved_another_way_gives_the_same_table(form):
    table = read(FORMS[form])
    kinds = [(column.name, column.kind, column.missing) for column in table.columns]
    assert kinds == [("age", "numeric", 1), ("home", "categorical", 0), ("pay", "numeric", 0)]
    np.testing.assert_equal(table["age"], [31, np.nan, 58.5, 40, 22])
    assert table["home"].tolist() == ["café", "None", "café", "owns", "café"]
    assert table["pay"].tolist() == [1250.5, 980, -12000, 7, 0]
    if any(word in form for word in ("title", "total", "remark", "header", "money", "cover")):
        assert table.notes


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (CLEAN.split("\n", 1)[1], ["column_1", "column_2", "column_3"], 5),
        ("red,yes\nblue,no\nred,no\nblue,yes\n", ["column_1", "column_2"], 4),
        ("1,5;2,5\n3,5;4,5\n", ["column_1", "column_2"], 2),
        (",a,b\n0,1,2\n1,3,4\n", ["column_1", "a", "b"], 2),
        (",a\n0,1\n1,3\n", ["column_1", "a"], 2),
        ("a,a,a_2,a\n1,2,3,4\n", ["a", "a_2", "a_2_2", "a_3"], 1),
        ("land,2019,2020,2021\nx,5,6,9\ny,1,2,2\n", ["land", "2019", "2020", "2021"], 2),
        ("colour,answer\nred,yes\nblue,no\n", ["colour", "answer"], 2),
        ("firm,size\nShell,3\nEni,4\nTotal Energies,5\n", ["firm", "size"], 3),
        ("name,age\nAnn Lee,3\nBo Li,4\nCy Ng,\n", ["name", "age"], 3),
        ("a,b,c,d,e\n1,,,,\n2,,,,x\n3,4,5,6,y\n", ["a", "b", "c", "d", "e"], 3),
        ("x\n1\n2\n", ["x"], 2),
        ("a,b\n\n-,x\n\n2,y\n\n3,x\n", ["a", "b"], 3),
        ("a,b\n\nfew,1\n\n2,2\n\n3,3\n", ["a", "b"], 3),
        ("Homes, 2026\n\na,b\n1,2\n3,4\n", ["a", "b"], 2),
    ],
)
def test_the_header_and_the_last_row_are_told_from_what_only_looks_like_them(text, names, rows):
    assert (read(text).names, len(read(text))) == (names, rows)


@pytest.mark.parametrize(
    "days", [("31/03/2024", "01/04/2024"), ("3/31/24", "4/1/24"), ("31 Mar 2024", "1 Apr 2024")]
)
def test_dates_are_written_one_way_and_can_be_made_numeric(days):
    typed = datetime.datetime(2024, 3, 31), datetime.date(2024, 4, 1)
    for content in (
        "day,n\n{},1\n{},2".format(*days),
        workbook(s=[["day", "n"], *([d, 1] for d in typed)]),
    ):
        assert read(content)["day"].tolist() == ["2024-03-31", "2024-04-01"]
        assert read(content, kinds={"day": "numeric"})["day"].tolist() == [20240331, 20240401]


STRAY = "a\n" + "".join(f"{n}\n" for n in range(12)) + "unknown"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (CLEAN + "1,2,3,4\n", "Line 7 has 4 cells, but line 1 has 3"),
        (CLEAN + "1,2\n", "Line 7 has 2 cells"),
        (swap(CLEAN, "980", '"980'), "Line 3 opens a quote that is never closed"),
        ("a;b\n1,234;x\n", "Line 2, column 'a': the comma in '1,234' could mark"),
        ("a;b\n1.234;x\n", "the point in '1.234' could mark"),
        ("a;b\n1,5;x\n2.5;y\n", "'1,5' has a decimal comma, but '2.5' has a point"),
        (STRAY, "Line 14, .*'unknown' is not a number"),
        (STRAY.replace("unknown", "1e999"), "'1e999' is not a number"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "neither a text table nor"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls file"),
        (workbook(data=ROWS)[:900], "not an .xlsx file, or it is damaged"),
    ],
    ids=lambda given: str(given)[:20],
)
def test_a_broken_or_ambiguous_file_is_refused_with_its_cause(content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_an_option_or_another_cell_settles_what_is_ambiguous():
    assert [read("a;b\n1,234;x", decimal=mark)["a"][0] for mark in ".,"] == [1234, 1.234]
    assert read("a;b\n1,234;0,5")["a"][0] == 1.234
    assert read('a,b\n"1,234",0.5')["a"][0] == 1234
    assert read('a,b\n"1,200",x\n950,y')["a"].tolist() == [1200, 950]
    assert read(STRAY, kinds={"a": "numeric"}).column("a").missing == 1
    assert read(STRAY, kinds={"a": "categorical"})["a"][-1] == "unknown"
    assert read("1,2\n3,4", header=True).names == ["1", "2"]


def test_a_table_past_a_limit_is_refused():
    limits = SizeLimits(bytes=10_000, rows=5, columns=3)
    assert len(read_sheet(FORMS["padded title"] + "Total,,1", limits=limits).line_numbers) == 5
    for content, limit in [
        (CLEAN + "1,a,2", "5 rows"),
        (CLEAN.replace("\n", ",x\n"), "3 columns"),
        ("x" * 10_001, "MB"),
        (bomb(), "MB"),
    ]:
        with pytest.raises(ValueError, match=f"than the limit of .*{limit}"):
            read_sheet(content, limits=limits)
    with pytest.raises(ValueError, match="unpacks to more than the limit of 250 MB"):
        read_table(bomb())


WORDS = st.sampled_from(["red", 'say "hi"', "a,b", "x;y", "=1+1", "<b>", "é", "none"])
NUMBERS = st.floats(-1e9, 1e9).map(lambda value: round(value, 2))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(NUMBERS, WORDS), min_size=2, max_size=9), st.sampled_from(",;\t"))
def test_what_pythons_own_writer_saves_is_read_back(rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([("n", "word"), *rows])
    table = read(text.getvalue())
    assert list(zip(table["n"], table["word"], strict=True)) == rows
