"""A second file is read as the first was, or stops."""

import json
from pathlib import Path

import pandas as pd
import pytest

import cartlab
from cartlab import DecisionTreeClassifier, read_table
from cartlab.study import fit_table
from tests.conftest import CASES
from tests.study.command import predictions, run
from tests.workbooks import workbook


@pytest.fixture
def fit_then_predict(tmp_path):
    def both(first, target, second, *flags, then=()):
        paths = []
        for place, given in enumerate((first, second)):
            is_name = isinstance(given, str) and "\n" not in given
            paths.append(CASES / given if is_name else tmp_path / f"{place}.csv")
            if not is_name:
                paths[-1].write_bytes(given.encode() if isinstance(given, str) else given)
        fitted = run("fit", paths[0], "--target", target, "--save", tmp_path / "t.json", *flags)
        assert fitted.exit_code == 0, fitted.output
        return run("predict", tmp_path / "t.json", paths[1], *then)

    return both


TOWNS = "town,y\n" + "Köln,a\nBonn,b\n" * 8
WORDS_FOR_GAPS = "n,y\n" + "".join(f"{n}.5,low\nnot given,high\n" for n in range(20))
IN_KG = "weight,y\nkg,\n" + "".join(f"{n}.5,{'ab'[n > 9]}\n" for n in range(20))
PLACES = "".join(f"{n % 7},,{'lo' if n % 5 < 2 else 'hi'},{n % 5}\n" for n in range(40))


@pytest.mark.parametrize(
    ("first", "target", "second", "flags", "expected"),
    [
        ("decimals_fit.csv", "class", "decimals_new.csv", [], ["light"] * 3),
        ("decimals_fit.csv", "class", "weight\n1,250\n3,500\n", [], ["light", "heavy"]),
        (
            "decimals_fit.csv",
            "class",
            "length,weight\n1.5,1.250\n2,3.500\n",
            [],
            ["light", "heavy"],
        ),
        ("thousands_fit.csv", "Kredit", "thousands_new.csv", [], ["ja", "nein", "ja"]),
        ("percent_fit.csv", "y", "percent_new.xlsx", [], ["high", "low", "high"]),
        ("kg_fit.csv", "y", "Weight\n50 KG\n79kg\n", [], ["low", "high"]),
        ("kg_fit.csv", "y", "weight\n50\n79\n", [], ["low", "high"]),
        (
            "kg_fit.csv",
            "y",
            workbook(a=[["n", "m"], [1, 2], [3, 4]], b=[["weight"], [50]]),
            [],
            ["low"],
        ),
        ("dates_fit.csv", "y", "dates_new.csv", ["--numeric", "day"], ["late", "early"]),
        (
            "timestamps.xlsx",
            "busy",
            "when\n2023-02-01\n1 Dec 2023 9:30\n",
            ["--keep", "when"],
            ["no", "yes"],
        ),
        ("genotypes.csv", "y", "genotype\naa\nAa\n", [], ["short", "tall"]),
        ("plus_minus.csv", "class", "debt,years\n15,8\n17,4\n", [], ["+", "-"]),
        (TOWNS, "y", "TOWN\nKÖLN\nbonn.\n", [], ["a", "b"]),
        (WORDS_FOR_GAPS, "y", "n\nNot given\n3\n", ["--numeric", "n"], ["high", "low"]),
        ("zip,y\n" + "01067,a\n10115,b\n" * 8, "y", "zip\n1067\n10115\n", [], ["a", "b"]),
        (
            "r,y\n" + "NA,a\nEU,b\n,b\n" * 8,
            "y",
            "r,n\nNA,1\n,2\n",
            ["--no-missing", "r"],
            ["a", "b"],
        ),
        (PLACES, "column_3", ",,,0\n", [], ["lo"]),
        (PLACES, "column_3", "3,,?,4\n3,,?,1\n", [], ["hi", "lo"]),
    ],
    ids=lambda given: str(given)[:18],
)
def test_it_is_read_the_same_way(fit_then_predict, first, target, second, flags, expected):
    assert predictions(fit_then_predict(first, target, second, *flags)) == expected


def test_columns_keep_their_places_when_the_target_is_absent(fit_then_predict):
    said = fit_then_predict("headerless_fit.data", "column_1", "headerless_new.data")
    assert "taken to be the target" in said.stderr
    whole = fit_then_predict("headerless_fit.data", "column_1", "headerless_fit.data")
    assert predictions(said) == predictions(whole)


@pytest.mark.parametrize(
    ("first", "target", "second", "message"),
    [
        ("kg_fit.csv", "y", "lb_new.csv", "'100 lb' is in 'lb', but the model's table had 'kg'"),
        (IN_KG, "y", "weight,n\nlb,\n3,1\n4,1\n", "is in 'lb', but the model's table had 'kg'"),
        ("percent_fit.csv", "y", "rate\n0.35\n", "--fractions rate to read 0.15 as 15%"),
        ("kg_fit.csv", "y", "weight\n70 kg\nheavy\n", "Line 3, column 'weight': 'heavy' is not a"),
        ("thousands_fit.csv", "Kredit", "n,Einkommen\n1,5.250\n", "decimals or thousands"),
        ("headerless_fit.data", "column_1", "1,2\n3,4\n", "had 4 columns and no header"),
        (TOWNS, "y", "town\n1\n2\n", "None of the categories in 'town'"),
        (
            "c,y\n" + "Sète,a\nLyon,b\n" * 8,
            "y",
            "c\nSète\n".encode("cp1250", "ignore").replace(b"St", b"S\x8ft"),
            "in another encoding",
        ),
        ("kg_fit.csv", "y", "weight\n\n", "a header, but no rows"),
    ],
    ids=lambda given: str(given)[:18],
)
def test_or_it_stops(fit_then_predict, first, target, second, message):
    said = fit_then_predict(first, target, second)
    assert (said.exit_code, message in said.stderr) == (1, True), said.output


def test_a_choice_settles_a_second_file(fit_then_predict):
    said = fit_then_predict(
        "percent_fit.csv", "y", "rate\n0.35\n0.05\n", then=["--fractions", "rate"]
    )
    assert predictions(said) == ["high", "low"]


def test_the_library_reads_like_a_model_and_refuses_a_table_that_was_not():
    model = fit_table(read_table(CASES / "thousands_fit.csv").drop("Quote"), "Kredit").model
    rows = read_table(CASES / "thousands_new.csv", like=model)
    assert model.predict(rows).tolist() == ["ja", "nein", "ja"]
    with pytest.raises(ValueError, match=r"another decimal mark.*like=model"):
        model.predict(read_table(b"n,Einkommen\n1,5.250\n").drop("n"))
    model = DecisionTreeClassifier().fit(*read_table(CASES / "kg_fit.csv").split_off("y"))
    with pytest.raises(ValueError, match="'weight' has 'lb', but the model's table had 'kg'"):
        model.predict(read_table(CASES / "lb_new.csv").drop("n"))


def test_true_and_false_are_the_same_however_they_were_loaded():
    ours, theirs = read_table(CASES / "booleans.csv"), pd.read_csv(CASES / "booleans.csv")
    forms = [ours.drop("y"), theirs[["b"]], {"b": theirs["b"].map(str).str.upper().tolist()}]
    for fitted in forms:
        model = DecisionTreeClassifier().fit(fitted, theirs["y"])
        assert [model.score(X, theirs["y"]) for X in forms] == [1, 1, 1]


def test_rules_show_dates_as_dates():
    study = fit_table(read_table(CASES / "timestamps.xlsx", kinds={"when": "numeric"}), "busy")
    model = cartlab.from_json(cartlab.to_json(study.model))
    assert cartlab.export_rules(model).startswith("If when ≤ 2023-06-30 23:59:59, then no")
    reason = cartlab.explain(model, study.X.row(0))
    assert reason.startswith("when is 2023-10-21 16:05:00, which is later than 2023-06-30")


def test_a_version_1_tree_loads_and_predicts_as_it_did():
    path = Path(__file__).with_name("kg_v1.json")
    assert json.loads(path.read_text())["version"] == 1
    said = run("predict", path, "-", input="n,WEIGHT\na,100 lb\nb,50 lb\nc,none\n")
    assert predictions(said)[:2] == ["high", "low"]
    again = json.loads(cartlab.to_json(cartlab.from_json(path.read_text())))
    assert again == json.loads(path.read_text()) | {"version": 2, "reading": {}}
