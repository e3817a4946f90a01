"""Where there is nothing to learn, the score says so."""

import json

import numpy as np
import pytest

from cartlab import (
    DecisionTreeClassifier,
    Table,
    export_rules,
    load_cars,
    load_credit,
    read_table,
)
from cartlab.data.reading import Ambiguous
from cartlab.study import fit_table, report, roles
from cartlab.study.profile import Profile
from tests.conftest import CASES
from tests.study.command import run


def copied(random, columns):
    rows = random.permutation(np.arange(150).repeat(random.integers(2, 6, 150)))
    made = {name: make(random, 150)[rows] for name, make in columns.items()}
    return Table({"id": np.arange(len(rows)), **made, "y": random.integers(0, 2, 150)[rows]})


def measured(random, n):
    return random.normal(size=n).round(4)


def graded(random, n):
    return random.choice(list("abcd"), n)


def visits(random, name, spell):
    who = random.permutation(np.arange(60).repeat(8))
    traits = {trait: random.integers(20, 90, 60)[who] for trait in ("age", "weight")}
    pulse, y = random.integers(50, 99, len(who)), random.integers(0, 2, 60)[who]
    return Table({name: list(map(spell, who.tolist())), **traits, "pulse": pulse, "y": y})


def days(n):
    return (np.datetime64("2020-01-01") + np.arange(n)).tolist()


def walk(random, *names, shuffled=False):
    made = {
        "date": [day.strftime("%d/%m/%Y") for day in days(700)],
        "Year": [day.year for day in days(700)],
        "Month": [day.strftime("%b") for day in days(700)],
        "t": np.arange(700) * 60,
        "rival": random.normal(size=700).cumsum(),
        "y": random.normal(size=700).cumsum(),
    }
    table = Table(made).select(*names, "y")
    return table.take(random.permutation(700)) if shuffled else table


NOISE = {
    "copies": ("groups", lambda r: copied(r, {"a": measured, "b": measured})),
    "copies of one measurement": ("groups", lambda r: copied(r, {"a": measured})),
    "copies of a survey": ("groups", lambda r: copied(r, dict.fromkeys("pqrstuv", graded))),
    "patients": ("groups", lambda r: visits(r, "PatientID", int)),
    "customers": ("groups", lambda r: visits(r, "customer", "Mr {}".format)),
    "people under another name": ("groups", lambda r: visits(r, "wer", "Herr {}".format)),
    "dates": ("time", lambda r: walk(r, "date", "rival")),
    "dates alone": ("time", lambda r: walk(r, "date")),
    "shuffled dates": ("time", lambda r: walk(r, "date", "Year", "Month", shuffled=True)),
    "years and months": ("time", lambda r: walk(r, "Year", "Month")),
    "a clock": ("time", lambda r: walk(r, "t")),
}


@pytest.mark.parametrize("case", NOISE)
def test_on_noise_the_score_stays_at_the_baseline(case):
    kind, make = NOISE[case]
    leads, flattered = [], []
    for seed in range(12):
        table = make(np.random.default_rng(seed))
        study = fit_table(table, "y", seed=seed)
        assert study.split.kind == kind
        if kind == "time":
            leads.append(study.scores["r2"] - max(0, study.scores["baseline_r2"]))
        else:
            leads.append(study.scores["accuracy"] - 0.5)
        if seed < 3:
            scores = fit_table(table, "y", seed=seed, split="random").scores
            flattered.append(scores.get("r2") or scores["accuracy"])
    assert np.mean(leads) < 0.06
    assert np.mean(flattered) > 0.6  # so the table really is a trap


@pytest.mark.parametrize("case", ["copies", "patients", "shuffled dates"])
def test_the_folds_follow_the_same_rule_as_the_test_rows(case):
    study = fit_table(NOISE[case][1](np.random.default_rng(0)), "y")
    key = {"copies": "a", "patients": "PatientID"}.get(case)
    values = (
        study.table[key] if key else np.array([d[6:] + d[3:5] + d[:2] for d in study.table["date"]])
    )
    training = study.split.among(~study.is_test)
    folds = training.folds(study.y[~study.is_test], 5, 1, stratify=bool(key))
    pairs = [(values[~study.is_test], values[study.is_test])]
    pairs += [(pairs[0][0][grown_on], pairs[0][0][tried_on]) for grown_on, tried_on in folds]
    assert len(pairs) == 6
    for grown_on, tried_on in pairs:
        assert not set(grown_on) & set(tried_on) if key else max(grown_on) < min(tried_on)


@pytest.mark.parametrize("seed", range(5))
def test_repeats_by_chance_are_not_copies_and_a_category_is_not_a_group(seed):
    random = np.random.default_rng(seed)
    town, a, b = random.integers(0, 30, 900), *random.integers(0, 4, (2, 900))
    table = Table(
        {
            "town": [f"town {n}" for n in town],
            "region_id": town // 5,
            "key": random.integers(0, 12, 900),
            "a": a,
            "b": b,
            "born": [str(days(9000)[n]) for n in random.integers(0, 9000, 900)],
            "y": (a > b) ^ (town < 10),
        }
    )
    for columns in (table.names, ["a", "b", "y"], ["town", "region_id", "y"]):
        study = fit_table(table.select(*columns), "y")
        assert (study.split.kind, set(study.left_out) <= {"born"}) == ("random", True)
    assert fit_table(table, "y").scores["accuracy"] > 0.9


def test_a_real_signal_is_still_found_in_time_and_in_groups():
    random = np.random.default_rng(0)
    x, who = random.normal(size=600), np.arange(600) % 50
    made = {"date": list(map(str, days(600))), "user_id": who, "x": x, "y": x > 0}
    for columns, kind in (
        ("date x y", "time"),
        ("user_id x y", "groups"),
        ("date user_id x y", "groups"),
    ):
        study = fit_table(Table(made).select(*columns.split()), "y")
        assert (study.split.kind, study.scores["accuracy"] > 0.95) == (kind, True)


def test_the_bundled_tables_score_as_under_a_plain_shuffle():
    for table, target, measure in (
        (load_credit(), "status", "accuracy"),
        (load_cars(), "mpg", "r2"),
    ):
        usual, plain = (fit_table(table, target, split=s).scores[measure] for s in (None, "random"))
        assert usual == pytest.approx(plain, abs=0.025)


def fitted(name, target, *flags):
    return json.loads(run("fit", CASES / name, "--target", target, "--json", *flags).stdout)


def test_the_command_says_which_split_and_why_and_can_be_overruled():
    assert fitted("copied_rows.csv", "y")["scores"]["accuracy"] < 0.65
    facts = fitted("repeat_visits.csv", "y")
    assert "whole groups of 'patient_id'" in facts["split"]["reason"]
    assert (facts["scores"]["accuracy"] < 0.7, bool(facts["columns"][0]["left_out"])) == (
        True,
        True,
    )
    facts = fitted("random_walk.csv", "price")
    assert "latest by 'date', since the table is in time order" in facts["split"]["reason"]
    assert facts["scores"]["r2"] < 0
    assert "worse than the baseline" in " ".join(facts["warnings"])

    facts = fitted("random_walk.csv", "price", "--split", "random")
    assert (facts["scores"]["r2"] > 0.9, "may flatter" in facts["warnings"][0]) == (True, True)
    assert fitted("random_walk.csv", "price", "--group", "MONTH")["split"]["columns"] == ["month"]
    assert fitted("repeat_visits.csv", "y", "--time", "age")["split"]["kind"] == "time"
    assert "in the file" in fitted("plus_minus.csv", "class", "--split", "time")["split"]["reason"]


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"split": "groups"}, "No column seems to name groups"),
        ({"group": "origin"}, "takes at least 4, and there are 3"),
        ({"group": "mpg"}, "is the target"),
        ({"time": "origin"}, "neither dates nor numbers"),
        ({"split": "random", "group": "year"}, "has no use for 'year'"),
        ({"split": "shuffled"}, "split must be"),
    ],
)
def test_a_split_that_cannot_be_made_is_refused(options, fault):
    with pytest.raises(ValueError, match=fault):
        fit_table(load_cars()[:60], "mpg", **options)


def test_no_depth_cap_decides_the_tree_and_a_giveaway_is_found_among_many_classes():
    facts = fitted("thirty_classes.csv", "label")
    assert (facts["scores"]["accuracy"], facts["depth"] > 12) == (1, True)
    assert [c["name"] for c in facts["columns"] if c["gives_target_away"]] == ["label_copy"]
    mark, noise = np.random.default_rng(0).uniform(0, 45, (2, 2000))
    study = fit_table(Table({"mark": mark, "noise": noise, "y": mark.astype(int).astype(str)}), "y")
    assert study.giveaways == ["mark"]


def test_na_among_regions_stops_as_a_target_but_not_among_answers():
    with pytest.raises(Ambiguous, match="'NA' could be a class") as stop:
        fit_table(read_table(CASES / "region_na.csv"), "region")
    tables = (read_table(CASES / "region_na.csv", **way) for way in stop.value.choices.values())
    assert [len(fit_table(table, "region").y) for table in tables] == [12, 8]
    answers = read_table(b"x,y\n" + b"1.5,yes\n2.5,no\n3.5,NA\n" * 5)
    assert "5 rows were left out" in " ".join(report.notes(fit_table(answers, "y")))


def test_a_mostly_empty_column_is_not_the_usual_target():
    columns = read_table(CASES / "sparse_last_column.csv").columns
    assert roles.usual_target(list(map(Profile, columns))) == "left"


def test_a_rule_about_missing_values_means_one_thing():
    model = DecisionTreeClassifier().fit(*read_table(CASES / "or_missing.csv").split_off("y"))
    conditions = [rule.split(",")[0] for rule in export_rules(model).split("\n")]
    assert conditions == ["If colour is red or missing", "If colour is neither red nor missing"]
