"""Data frames of any library, and habits that people bring from scikit-learn."""

import datetime

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import sklearn
from sklearn import datasets, inspection, metrics, model_selection
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import cartlab
from cartlab import DecisionTreeClassifier, RandomForestClassifier, RandomForestRegressor

X, Y = datasets.load_iris(return_X_y=True)
COLUMNS = {
    "size": [1, 2, None, 4] * 3,
    "junk": [9.5, 1.5, 1.5, 9.5] * 3,
    "kind": ["a", None, "b", "b"] * 3,
}
LABELS = ["s", "s", "l", "l"] * 3
FRAMES = [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch]


@pytest.mark.parametrize("fitted_on", FRAMES)
@pytest.mark.parametrize("given", FRAMES)
def test_any_frame_is_matched_by_name(fitted_on, given):
    model = DecisionTreeClassifier().fit(fitted_on(COLUMNS), LABELS)
    assert cartlab.to_json(model) == cartlab.to_json(model.unfitted().fit(COLUMNS, LABELS))
    assert model.score(given(dict(reversed(COLUMNS.items()))), LABELS) == 1
    with pytest.raises(ValueError, match="it lacks 'size'"):
        model.predict(given({"other": [1], "junk": [1], "kind": ["a"]}))


@pytest.mark.parametrize("frame", FRAMES)
def test_any_frame_can_be_cross_validated_and_its_dates_are_refused(frame):
    choice = cartlab.choose_size(DecisionTreeClassifier(), frame(COLUMNS), LABELS, folds=3)
    assert choice.errors.min() == 0
    with pytest.raises(TypeError, match="Column 'day' holds"):
        DecisionTreeClassifier().fit(frame({"day": [datetime.date(2024, 1, 1)] * 2}), [0, 1])


@pytest.mark.parametrize("names", [["size", 2020], [2019, 2020], [0, 1]])
def test_names_that_are_not_text_are_names_too(names):
    frame = pd.DataFrame([[1, 9], [9, 1]], columns=names)
    model = DecisionTreeClassifier().fit(frame, ["s", "l"])
    assert model.score(frame[names[::-1]], ["s", "l"]) == 1
    assert "predicts s" in cartlab.explain(model, frame.iloc[0])


def test_folds_may_come_from_a_splitter():
    pairs = list(model_selection.StratifiedKFold(4).split(X, Y))
    choice = cartlab.choose_size(DecisionTreeClassifier(), X, Y, folds=iter(pairs))
    scores = model_selection.cross_val_score(DecisionTreeClassifier(), X, Y, cv=pairs)
    np.testing.assert_allclose(choice.fold_errors[:, 0], 1 - scores)


def test_spellings_from_scikit_learn():
    forest = RandomForestClassifier(7, random_state=0).fit(X, Y)
    tree = DecisionTreeClassifier(max_depth=2).fit(X, Y)
    assert len(forest.estimators_) == 7
    for model in (forest, tree):
        np.testing.assert_allclose(np.exp(model.predict_log_proba(X)), model.predict_proba(X))
    path = tree.cost_complexity_pruning_path(X, Y)
    assert path["ccp_alphas"] is path.ccp_alphas is path[0]
    assert cartlab.export_text(tree, feature_names=np.array(list("abcd"))).startswith("c ≤ 2.45?")


@pytest.mark.parametrize("scoring", ["accuracy", "f1_macro"])
def test_permutation_importance_takes_a_scorers_name(scoring):
    tree = DecisionTreeClassifier(max_depth=2).fit(X, Y)
    ours, theirs = (
        library.permutation_importance(tree, X, Y, scoring=scoring, n_repeats=40, random_state=0)
        for library in (cartlab, inspection)
    )
    np.testing.assert_allclose(ours["importances_mean"], theirs["importances_mean"], atol=0.03)


def test_metadata_routing():
    weight = np.where(Y == 2, 5.0, 1.0)
    expected = DecisionTreeClassifier(max_depth=1).fit(X, Y, weight).score(X, Y, weight)
    with sklearn.config_context(enable_metadata_routing=True):
        plain = make_pipeline(StandardScaler(), DecisionTreeClassifier())
        assert plain.fit(X, Y).score(X, Y) == 1
        tree = DecisionTreeClassifier(max_depth=1)
        tree.set_fit_request(sample_weight=True).set_score_request(sample_weight=True)
        weighted = sklearn.clone(make_pipeline(tree)).fit(X, Y, sample_weight=weight)
        assert weighted.score(X, Y, sample_weight=weight) == expected


def test_out_of_bag_scores_take_a_function_and_warn_of_unscored_rows():
    names = np.array(list("abc"))[Y]
    forest = RandomForestClassifier(40, oob_score=metrics.cohen_kappa_score, random_state=0)
    said = forest.fit(X, names).classes_[forest.oob_decision_function_.argmax(axis=1)]
    assert forest.oob_score_ == metrics.cohen_kappa_score(names, said) < (said == names).mean()
    forest = RandomForestRegressor(40, oob_score=metrics.mean_absolute_error, random_state=0)
    assert forest.fit(X, Y).oob_score_ == pytest.approx(np.abs(forest.oob_prediction_ - Y).mean())
    with pytest.warns(UserWarning, match="rows were in every tree's sample"):
        RandomForestClassifier(2, oob_score=True).fit(X, Y)


def test_a_balanced_forest_balances_the_weighted_totals():
    options = {"class_weight": "balanced", "bootstrap": False}
    weight = np.random.default_rng(0).uniform(1, 3, 120) * (1 + Y[:120])
    root = RandomForestClassifier(1, **options).fit(X[:120], Y[:120], weight).estimators_[0].tree_
    np.testing.assert_allclose(root.value[0] / root.weight[0], [1 / 3] * 3)
