import re

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.tree import DecisionTreeClassifier

from cartlab.course.pruning.figures import prune_credit
from cartlab.course.trees_in_practice import capstone as shared
from cartlab.course.trees_in_practice.figures.capstone_choices import capstone_choices
from cartlab.course.trees_in_practice.figures.capstone_proxies import capstone_proxies
from cartlab.course.trees_in_practice.figures.capstone_reasons import APPLICANT, capstone_reasons
from cartlab.course.trees_in_practice.figures.capstone_refused import capstone_refused
from cartlab.course.trees_in_practice.figures.capstone_test import capstone_test
from cartlab.figures.scene import encode
from tests.conftest import ROOT

OURS = {"columns": "blind", "model": "12", "cutoff": 25}
TABLE = pd.read_csv(ROOT / "pycore/cartlab/data/files/credit.csv")
TRAINING, TEST = TABLE[~shared.sealed()], TABLE[shared.sealed()]


def cost(rows, refused):
    bad = rows.status == "bad"
    return 100 * ((refused & ~bad).sum() + 3 * (~refused & bad).sum()) / len(rows)


def approved_by_the_three_rules(rows):
    settled, low = rows.seniority > 2.5, ~(rows.income > 94.5)
    return (rows.records == "no") & (
        (~settled & (rows.job == "fixed") & (rows.income > 101.5))
        | (settled & low & (rows.expenses <= 81.5))
        | (settled & ~low & (rows.job != "partime"))
    )


def test_the_test_set_shares_no_row_with_the_one_already_opened():
    assert (len(TRAINING), len(TEST)) == (3563, 891)
    assert not (shared.sealed() & prune_credit.sealed()).any()


def test_the_baselines_and_their_standard_error():
    facts = capstone_choices().facts
    assert facts["cost"] == pytest.approx(100 * 3 * 1003 / 3563)
    assert facts["baseline"] == pytest.approx(100 * 2560 / 3563)
    assert facts["standard_error"] == pytest.approx(
        100 * np.std([3] * 1003 + [0] * 2560) / 3563**0.5
    )


def test_the_validated_costs_are_near_scikit_learns():
    X = pd.get_dummies(TRAINING.drop(columns=["status", "age", "marital"]))
    tree, folds = DecisionTreeClassifier(max_leaf_nodes=12), PredefinedSplit(shared.folds())
    forest = RandomForestClassifier(40, min_samples_leaf=10, oob_score=True, random_state=1)
    theirs = {
        "12": cross_val_predict(tree, X, TRAINING.status, cv=folds, method="predict_proba"),
        "forest": forest.fit(X, TRAINING.status).oob_decision_function_,
    }
    for model, chances in theirs.items():
        ours = capstone_choices(**OURS | {"model": model}).facts["cost"]
        assert ours == pytest.approx(cost(TRAINING, chances[:, 0] > 0.25), abs=3)


@pytest.mark.parametrize("columns", ["blind", "strict"])
def test_only_the_forest_meets_the_task(columns):
    for model in shared.MODELS:
        curve = capstone_choices(columns=columns, model=model).panels[0].view.series[0]
        assert (min(curve.y) < 40) == (model == "forest")


def test_work_that_is_abandoned_or_shared_gives_the_same_model():
    trial = shared.trial.__wrapped__("blind", "12")
    first, second = trial.work(), trial.work()
    next(first), next(second), next(first)
    list(second), list(first)
    assert list(trial.work()) == []
    assert trial.chances.tolist() == shared.our_trial().chances.tolist()


def test_the_applicant_is_real_and_the_rules_are_the_whole_policy():
    real = TRAINING.iloc[APPLICANT]
    opening = {"seniority": real.seniority, "income": real.income, "job": real.job}
    assert capstone_reasons.state({}) == opening | {"records": real.records == "yes"}
    assert (real.age, real.home, real.status) == (22, "parents", "good")
    assert capstone_reasons().facts["chance"] == pytest.approx(43 / 148)
    assert capstone_reasons(income=50).facts["decision"] == "refuse"
    assert capstone_reasons().facts["rules"] == 3
    trial = shared.our_trial()
    approved = shared.chances_of(trial.model, trial.X) <= 0.25
    assert approved.tolist() == approved_by_the_three_rules(TRAINING).tolist()


@pytest.mark.parametrize(("records", "answer"), [(False, "no records"), (True, "has records")])
def test_records_are_spoken_of_without_a_second_yes_or_no(records, answer):
    scene = capstone_reasons(records=records)
    assert answer in scene.panels[1].view.text()
    assert "records on file?" in scene.text
    assert "records is" not in scene.text


@pytest.mark.parametrize("among", ["everyone", "good"])
def test_refusal_rates_match_a_count_by_pandas(among):
    rows = TRAINING.assign(refused=shared.our_trial().chances > 0.25)
    rows = rows[rows.status == "good"] if among == "good" else rows
    bands = pd.cut(rows.age, [0, 24, 34, 44, 54, 200], labels=list(shared.AGE_BANDS))
    for by, groups in (("age", bands), ("marital", rows.marital)):
        facts, counted = capstone_refused(**OURS, by=by, among=among).facts, rows.groupby(groups)
        assert facts["refused"] == pytest.approx(counted.refused.mean().to_dict())
        assert facts["people"] == counted.size().to_dict()


def test_a_small_group_has_a_wide_margin():
    margin = capstone_refused(by="marital").facts["margin"]["divorced"]
    assert margin == pytest.approx(200 * (17 * 13 / 30**3) ** 0.5)


def test_dropping_the_proxies_narrows_the_gap_by_refusing_more_older_people():
    before, after = (capstone_refused(columns=c).facts for c in ("blind", "strict"))
    assert before["gap"] / 2 < after["gap"] < before["gap"]
    assert after["cost"] <= before["cost"]
    young, *older = (after["refused"][name] - rate for name, rate in before["refused"].items())
    assert abs(young) < 0.02
    assert min(older) > 0
    assert tuple(capstone_proxies().facts["ranking"][:3]) == shared.PROXIES


def test_a_proxys_score_matches_scikit_learn():
    held_out, single = shared.folds() < 2, TRAINING.marital == "single"
    X = TRAINING[["expenses"]]
    stump = DecisionTreeClassifier(max_depth=1).fit(X[~held_out], single[~held_out])
    auc = roc_auc_score(single[held_out], stump.predict_proba(X[held_out])[:, 1])
    assert capstone_proxies(guess="marital", column="expenses").facts["auc"] == pytest.approx(auc)


def test_the_test_score_is_nowhere_until_that_choice_is_opened():
    sealed = capstone_test()
    opened = capstone_test(**sealed.actions[0].set)
    score = opened.facts["test"]
    assert score == pytest.approx(cost(TEST, ~approved_by_the_three_rules(TEST)))
    assert score.text in opened.text
    assert score.text not in encode(sealed)
    assert capstone_test(model="4", looks=["blind-12-25"]).facts["test"] is None


def test_a_second_look_does_not_replace_the_first():
    first = capstone_test(looks=["blind-12-25"]).facts["test"]
    scene = capstone_test(model="forest", looks=["blind-12-25", "blind-forest-25"])
    assert scene.summary.endswith(f"{first.text}, was fair.")
    assert [row.cells[-1] for row in scene.panels[1].view.rows[:2]] == ["report it", "spoiled"]


def test_the_scikit_learn_listing_runs_and_gives_a_similar_model(capsys):
    lesson = (ROOT / "docs/lessons/trees-in-practice.md").read_text()
    (code,) = re.findall(r"```python\n(.*?)```", lesson, re.S)
    exec(code, names := {})
    costs = re.findall(r"cost: ([\d.]+)", capsys.readouterr().out)
    ours = capstone_choices(**OURS).facts["cost"]
    assert [float(cost) for cost in costs] == pytest.approx([ours, ours], abs=5)
    tree, columns = names["tree"], names["X"].columns
    assert tree.get_n_leaves() == 12
    assert not [name for name in columns if name.startswith(("age", "marital", "status"))]
    leading = {columns[i].partition("_")[0] for i in tree.feature_importances_.argsort()[-2:]}
    assert leading == {"seniority", "records"}
