"""What changes a value, merges two or drops a row is certain and noted, or stops with choices."""

import datetime
import io
import pickle
import zipfile

import numpy as np
import pytest

from cartlab import read_table
from cartlab.data.moments import moment_number, moment_text
from cartlab.data.reading import Ambiguous
from tests.conftest import CASES
from tests.workbooks import workbook


def read(content, **options):
    if isinstance(content, str):
        content = CASES / content if "\n" not in content else content.encode()
    return read_table(content, **options)


def column_of(*cells):
    return "a,y\n" + "".join(f'"{cell}",{"pq"[i % 2]}\n' for i, cell in enumerate(cells))


def values(table, name, n=None):
    return [None if value != value else value for value in table[name].tolist()[:n]]


@pytest.mark.parametrize(
    ("content", "name", "first", "note"),
    [
        ("euro_utf8.csv", "rent", [852, 842], "the unit '€'"),
        ("cp1250.csv", "miasto", ["Łódź", "Kraków", "Gdańsk"], "Windows-1250"),
        ("cp1251.csv", "город", ["Тверь", "Омск"], "Windows-1251"),
        ("gbk.csv", "颜色", ["红", "绿"], "GB18030"),
        ("three_decimals.tsv", "weight", [1.25, 2.375, 0], ""),
        ("suffix_k.csv", "followers", [950, 1200, 15000], "'1.2k' are 1,200"),
        ("genotypes.csv", "genotype", ["AA", "Aa", "aa"], "kept apart"),
        ("region_na.csv", "region", [None, "EU"], "'NA' counts as missing (4 cells)"),
        ("headerless_gap.csv", "column_2", [None, None, 2], "no header row"),
        ("units_row.csv", "height", [150, 151], "a row of units"),
        ("spaces.data", "column_3", ["no", "yes"], "no header row"),
        ("merged.xlsx", "site", ["A"] * 10 + ["B"], "Merged cells"),
        ("percent_new.xlsx", "rate", [35, 5, 39], "the unit '%'"),
        ("timestamps.xlsx", "when", ["2023-10-21 16:05:00"], ""),
        (column_of("≤50K", ">50K"), "a", ["≤50K", ">50K"], ""),
        (column_of("Yes", "yes", "YES", "Yes"), "a", ["Yes"] * 4, "'yes' was read as 'Yes'"),
        (column_of("M", "m", "F", "M"), "a", ["M", "M", "F"], "'m' was read as 'M'"),
        (column_of("Co", "CO", "mW", "MW"), "a", ["Co", "CO", "mW", "MW"], "kept apart"),
        (column_of("AaBb", "AABB", "aabb"), "a", ["AaBb", "AABB", "aabb"], "kept apart"),
        (column_of("Na", "K", "Cl"), "a", ["Na", "K", "Cl"], ""),
        (column_of("01067", "10115", "80331"), "a", ["01067", "10115"], "holds codes"),
        (column_of(2**60, 2**60 + 1), "a", [str(2**60), str(2**60 + 1)], "holds codes"),
        (column_of("01", "02", "11"), "a", [1, 2, 11], ""),
        (column_of("1", "2", "3+", "1"), "a", ["1", "2", "3+"], "not plain numbers"),
        (column_of("$1.2M", "$950", "$3k", "$-"), "a", [1.2e6, 950, 3000, 0], "'$'"),
        (column_of("800", "15K", "1.5M"), "a", [800, 15000, 1.5e6], "'15K' are 15,000"),
        (column_of("3 kg", "5 KG", "7kgs"), "a", [3, 5, 7], "the unit 'kg'"),
        (column_of("-3 °C", "21.5°C"), "a", [-3, 21.5], "the unit '°C'"),
        (column_of("5 €", "(7) ".strip(), "3-"), "a", [5, -7, -3], "the unit '€'"),
        (
            column_of("4 Mar 2024", "2024-03-05", "March 6th, 2024"),
            "a",
            ["2024-03-04", "2024-03-05", "2024-03-06"],
            "read as",
        ),
        (column_of("03.11.2024", "04.11.2024"), "a", ["2024-11-03"], "read as 2024-11-03"),
        (column_of("03/11/2024", "04/11/2024"), "a", ["03/11/2024"], ""),
        (
            column_of("3/31/24 4:05 PM", "4/1/24 12:00 AM"),
            "a",
            ["2024-03-31 16:05:00", "2024-04-01 00:00:00"],
            "month first",
        ),
        (
            column_of("2024-03-31T23:30:00-02:00", "2024-04-02T10:00Z"),
            "a",
            ["2024-04-01 01:30:00"],
            "read as",
        ),
        ("a,b\n03/11/2024,25/12/2024\n04/11/2024,01/01/2025\n", "a", ["2024-11-03"], "day first"),
        ("weight\n1,5\n2,25\n3\n", "weight", [1.5, 2.25, 3], "decimal mark"),
        ("town\nNew York\nSan Jose\nLa Paz\n", "town", ["New York"], ""),
        ("| a | b |\n|---|---|\n| 1 | x |\n| 2 | y |\n", "a", [1, 2], "a rule"),
        ('a,b,c\n1,"two\nlines, here",x\n2,one,y\n', "b", ["two lines, here", "one"], ""),
    ],
    ids=lambda given: str(given)[:24],
)
def test_what_is_certain_is_done_and_noted(content, name, first, note):
    table = read(content)
    assert values(table, name, len(first)) == first
    assert note in " ".join(table.notes)


def test_an_ordinary_clean_file_has_no_choices_and_no_notes():
    for name in ("copied_rows", "random_walk", "plus_minus", "or_missing", "sparse_last_column"):
        assert read(f"{name}.csv").notes == ()
    assert read("a,b\n1.250,x\n2.375,y\n")["a"].tolist() == [1.25, 2.375]


SALES = [("East", 3, 40.5), ("East", 5, 61), ("West", 4, 38), ("West", 9, 70), ("East", 2, 19)] * 2


def sales(*foot, rows=SALES):
    return "shop,ads,sales\n" + "".join(f"{','.join(map(str, row))}\n" for row in (*rows, *foot))


@pytest.mark.parametrize(
    ("content", "n_rows"),
    [
        ("total_and_source.csv", 120),
        ("total_sales.csv", 120),
        (sales(("Gesamt", 46, 457)), 10),
        (sales(("", 46, 457)), 10),
        (sales(("Alle Filialen", 46, 457)), 10),
        (sales(("Total", 46, 457), ("Average", 4.6, 45.7), ("Note: before tax", "", "")), 10),
        (sales(rows=[("Total", 46, 457), *SALES]), 10),
        (
            sales(
                rows=[
                    *SALES[:5],
                    ("May total", 23, 228.5),
                    *SALES[5:],
                    ("June total", 23, 228.5),
                    ("Grand total", 46, 457),
                ]
            ),
            10,
        ),
    ],
    ids=lambda given: str(given)[-24:],
)
def test_totals_are_left_out_and_can_be_kept(content, n_rows):
    table = read(content)
    assert len(table) == n_rows
    (note,) = (note for note in table.notes if "as a total" in note)
    (keep,) = note.choices.values()
    assert len(read(content, **keep)) == n_rows + len(keep["keep_lines"])


@pytest.mark.parametrize(
    "last", [("Total Energies", 6, 50), ("North", 90, 900), ("Average", "", "")]
)
def test_a_row_that_only_resembles_a_total_is_kept(last):
    rows = [("Average", 1, 2), *SALES] if last[0] == "Average" else SALES
    assert len(read(sales(last, rows=rows))) == len(rows) + 1


@pytest.mark.parametrize(
    ("content", "cause", "name", "outcomes"),
    [
        (
            "percent_mixed.csv",
            "'0.15' has no unit",
            "rate",
            [[12, 15], [12, 0.15], ["12%", "0.15"]],
        ),
        (
            "none_among_numbers.csv",
            "'None' is not a number",
            "income",
            [[None, 20137], ["None", "20137"]],
        ),
        ("stray_quote.tsv", "quote on line 5", None, [40, 13]),
        ("ditto.csv", "quote on line 3", None, [24, 12]),
        ("thousands_new.csv", "decimals or thousands", "Einkommen", [[5.25, 1.9], [5250, 1900]]),
        ("a\tb\n1.250\tx\n2.375\ty\n", "decimals or thousands", "a", [[1.25, 2.375], [1250, 2375]]),
        (
            'a,b\n"1,2",0.5\n"2,3",1.5\n',
            "seems to have a decimal comma",
            "a",
            [[1.2, 2.3], ["1,2", "2,3"]],
        ),
        (
            column_of("60 kg", "150 lb", *(f"{n} kg" for n in range(61, 70))),
            "is in 'lb'",
            "a",
            [[60, 150], ["60 kg", "150 lb"]],
        ),
        (column_of("<5", *range(6, 30)), "'<5' is not a number", "a", [[None, 6], ["<5", "6"]]),
        (sales(("Total", 7, 50)), "does not add up", None, [10, 11]),
        (
            "unknown,5,1\n" + "".join(f"{n},{n},0\n" for n in range(9)),
            "could name the columns",
            None,
            [9, 10],
        ),
    ],
    ids=lambda given: str(given)[:24],
)
def test_what_is_unclear_stops_and_each_choice_settles_it(content, cause, name, outcomes):
    with pytest.raises(Ambiguous, match=cause) as stop:
        read(content)
    tables = []
    for way in pickle.loads(pickle.dumps(stop.value)).choices.values():
        extra = {"kinds": {"column_1": "numeric"}} if way == {"header": False} else {}
        tables.append(read(content, **way, **extra))
    assert [values(table, name, 2) if name else len(table) for table in tables] == outcomes


@pytest.mark.parametrize(
    ("content", "name", "overruled"),
    [
        ("genotypes.csv", "genotype", ["AA", "AA", "AA"]),
        (column_of("Yes", "yes", "Yes"), "a", ["Yes", "yes", "Yes"]),
        ("region_na.csv", "region", ["NA", "EU", "APAC"]),
        (column_of("01067", "10115", "80331"), "a", [1067, 10115, 80331]),
        ("cp1250.csv", "miasto", ["£ódŸ", "Kraków", "Gdañsk"]),
    ],
)
def test_a_note_carries_the_option_that_overrules_it(content, name, overruled):
    (note,) = read(content).notes
    (way,) = note.choices.values()
    assert values(read(content, **way), name, 3) == overruled


def test_an_encoding_that_is_given_is_used_or_refused():
    assert read("a,b\nKöln,1\n".encode("cp850"), encoding="cp850")["a"][0] == "Köln"
    with pytest.raises(ValueError, match="Line 2 is not in the encoding utf-8"):
        read("cp1250.csv", encoding="utf-8")
    with pytest.raises(ValueError, match="no encoding 'klingon'"):
        read("cp1250.csv", encoding="klingon")


def test_one_letter_late_in_a_large_file_is_still_utf8():
    table = read(("a,b\n" + "1,x\n" * 100_000 + "2,€\n").encode())
    assert (table["b"][-1], table.notes) == ("€", ())


def zipped(name):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr(name, "")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ('[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "a JSON file"),
        ('{"a": 1}\n{"a": 2}\n'.encode("utf-16"), "a JSON file"),
        ("% Iris\n\n@RELATION iris\n@ATTRIBUTE a REAL\n", "an ARFF file"),
        ("<!DOCTYPE html>\n<table></table>", "a web page"),
        (b"PAR1\x15\x04\x15", "a Parquet file"),
        (zipped("content.xml"), "an OpenDocument file"),
        (zipped("table.csv"), "a zip archive"),
    ],
    ids=lambda given: str(given)[:24],
)
def test_another_kind_of_file_is_named(content, kind):
    with pytest.raises(ValueError, match=f"This is {kind}"):
        read(content)


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        ([(0.35, "0%"), (0.07, "0.0%")], ["35%", "7.0%"]),
        ([(1067, "00000"), (10115, "00000")], ["01067", "10115"]),
        ([(852, "[$€-407] #,##0"), (-1053, "[$€-407] #,##0")], ["€ 852", "€ -1053"]),
        (
            [(1250.5, '"$"#,##0.00_);("$"#,##0.00)'), (-3, '"$"#,##0.00_);("$"#,##0.00)')],
            ["$1,250.50", "($3.00)"],
        ),
        ([(72.5, '0.0 "kg"'), (8, '0.0\\ "kg"')], ["72.5 kg", "8.0 kg"]),
        ([(1200, '0.0,"k"'), (15000, '0.0,"k"')], ["1.2k", "15.0k"]),
        ([(1.25, "0.000"), (2.375, "General")], ["1.250", "2.375"]),
        ([True, False], ["TRUE", "FALSE"]),
        ([datetime.time(16, 5), datetime.time(9, 0)], ["4:05 PM", "9:00 AM"]),
        (
            [datetime.datetime(2024, 3, 31, 16, 5), datetime.datetime(2024, 4, 1)],
            ["31/03/2024 16:05", "01/04/2024 00:00"],
        ),
    ],
    ids=lambda given: str(given[0]),
)
def test_a_cell_means_the_same_in_a_workbook_and_in_its_csv(cells, shown):
    book = read(workbook(s=[["a", "y"], [cells[0], "p"], [cells[1], "q"]])).column("a")
    text = read(column_of(*shown)).column("a")
    assert (book.values.tolist(), book.format.unit) == (text.values.tolist(), text.format.unit)


def test_a_workbooks_errors_are_gaps_and_its_hidden_rows_are_named():
    errors = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"]
    rows = [["n", "y"], *([cell, "p"] for cell in [1.5, 2, *errors])]
    table = read(workbook(lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True), s=rows))
    assert values(table, "n") == [1.5, 2] + [None] * 7
    assert "hidden in the workbook were read too: 3" in table.notes[0]
    assert "'#DIV/0!', '#N/A'" in table.notes[1]
    assert "'#DIV/0!' counts as missing" in read("div0.xlsx").notes[0]


def test_formulas_need_their_saved_values():
    def with_results(*results):
        saved = io.BytesIO()
        with (
            zipfile.ZipFile(CASES / "unsaved_formulas.xlsx") as old,
            zipfile.ZipFile(saved, "w") as new,
        ):
            for name in old.namelist():
                raw = old.read(name).replace(b"<v />", b"<v>%d</v>" % results[0], 1)
                new.writestr(name, raw.replace(b"<v />", b"<v>%d</v>" % results[1]))
        return saved.getvalue()

    for content in ("unsaved_formulas.xlsx", with_results(0, 0)):
        with pytest.raises(ValueError, match=r"cell C2 has no saved value\. Open the workbook"):
            read(content)
    assert values(read(with_results(0, 7)), "ratio", 2) == [0, 7]


def test_dates_made_numeric_need_their_order():
    with pytest.raises(Ambiguous, match="which part of '03/11/2024' is the day"):
        read("dates_new.csv", kinds={"day": "numeric"})
    assert read("dates_new.csv", kinds={"day": "numeric"}, date_order="mdy")["day"][0] == 20240311
    with pytest.raises(ValueError, match="do not have the day and the month in the same order"):
        read(column_of("31/03/2024", "03/31/2024"), kinds={"a": "numeric"})


def test_a_threshold_written_as_a_date_parts_dates_as_the_number_does():
    random = np.random.default_rng(0)
    for _ in range(500):
        start = np.datetime64("2019-12-01T00:00:00") + int(random.integers(10**8))
        pair = start, start + int(10 ** random.uniform(0, 8))
        early, late = (str(moment).replace("T", " ") for moment in pair)
        low, high = moment_number(early), moment_number(late)
        assert moment_text(low, "second") == early
        assert early <= moment_text(low + random.uniform(0, 0.9) * (high - low), "second") < late
