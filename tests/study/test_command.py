import csv
import io
import json

import pytest
from typer.testing import CliRunner

import cartlab
from cartlab.data.bundled import FILES
from cartlab.site import cli_tables
from cartlab.site.cli import app

PENGUINS = str(FILES / "penguins.csv")


def run(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)


def test_fit_prints_saves_and_predicts(tmp_path):
    said = run("fit", PENGUINS, "--target", "species", "--save", tmp_path / "tree.json")
    facts = json.loads(run("fit", PENGUINS, "--target", "species", "--json").stdout)
    assert "Read 344 rows and 8 columns." in said.stdout
    assert "\n".join(facts["rules"]) in said.stdout
    assert f"accuracy of {facts['scores']['accuracy']:.1%}" in said.stdout
    assert facts["scores"]["accuracy"] > 0.9 > 0.5 > facts["scores"]["baseline_accuracy"]

    rows = csv.DictReader(io.StringIO(run("predict", tmp_path / "tree.json", PENGUINS).stdout))
    model = cartlab.from_json((tmp_path / "tree.json").read_text())
    expected = model.predict(cartlab.load_penguins().drop("species")).tolist()
    assert [row["prediction"] for row in rows] == expected


def test_long_work_shows_progress_apart_from_the_result(monkeypatch):
    monkeypatch.setattr(cli_tables, "_QUIET_SECONDS", 0)
    said = run("fit", PENGUINS, "--target", "species", "--json")
    assert ("Growing trees: 50%" in said.stderr, json.loads(said.stdout)["task"]) == (
        True,
        "classification",
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fit", PENGUINS, "--target", "speceis"], "Did you mean 'species'?"),
        (["fit", "nowhere.csv", "--target", "y"], "nowhere.csv: No such file"),
        (["fit", ".", "--target", "y"], "Is a directory"),
        (["fit", "mine.csv", "--target", "b"], "--decimal comma to read it with a decimal comma"),
        (["fit", PENGUINS, "--target", "sex", "--save", "mine.csv"], "it was left alone"),
        (["predict", "mine.csv", PENGUINS], "not a saved tree"),
        (["predict", "tree.json", PENGUINS], "There is no column 'a'"),
        (
            ["predict", "tree.json", "mine.csv", "--decimal", "point", "--output", "mine.csv"],
            "exists",
        ),
    ],
)
def test_bad_input_ends_in_a_message_and_loses_nothing(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text("a;b\n1,234;x\n")
    model = cartlab.DecisionTreeClassifier().fit({"a": [1, 2]}, ["x", "y"])
    (tmp_path / "tree.json").write_text(cartlab.to_json(model))
    said = run(*arguments)
    assert (said.exit_code, said.stdout, message in said.stderr) == (1, "", True), said.stderr
    assert (tmp_path / "mine.csv").read_text() == "a;b\n1,234;x\n"


def test_a_cell_cannot_command_the_terminal():
    text = "x,y\n" + "1,\x1b[2Jgone\n2,here\n" * 8
    said = run("fit", "-", "--target", "y", input=text, color=True).stdout
    assert ("\x1b" in said, "then \\x1b[2Jgone" in said) == (False, True)
