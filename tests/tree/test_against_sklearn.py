import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn import tree as sk
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from cartlab import DecisionTreeClassifier, DecisionTreeRegressor, load_credit
from tests.tables import estimator, rows_by_node

OPTIONS = [
    {},
    {"max_depth": 3},
    {"min_samples_leaf": 7},
    {"min_samples_leaf": 0.03},
    {"min_samples_split": 25},
    {"min_samples_split": 0.2},
    {"min_impurity_decrease": 0.004},
    {"min_weight_fraction_leaf": 0.03},
]


def table(name, criterion):
    """Float32-exact features, with random weights to break ties."""
    random = np.random.default_rng(len(name))
    if name.startswith("random"):
        X = random.normal(size=(2500, 5))
        X[:, 3] = X[:, 3].round()
        y = X[:, 0] * X[:, 1] + X[:, 3] + random.normal(size=2500)
        y = y if criterion == "squared_error" else np.digitize(y, [-1, 0, 0.5, 1])
        if name == "random with gaps":
            X[random.random(X.shape) < 0.1] = np.nan
    else:
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    return X.astype(np.float32).astype(float), y, random.uniform(0.5, 2, len(y))


def pair(criterion, X, y, weight, **options):
    ours = estimator(criterion, **options)
    theirs = getattr(sk, type(ours).__name__)(criterion=criterion, random_state=0, **options)
    return ours.fit(X, y, weight), theirs.fit(X, y, weight)


def compare(ours, theirs, X):
    """Walk both trees. Where they part the rows differently the gains must tie; stop there."""
    mine, other = ours.tree_, theirs.tree_
    rows, their_paths = rows_by_node(ours, X), theirs.decision_path(X).tocsc()
    same, waiting = 0, [(0, 0)]
    while waiting:
        a, b = waiting.pop()
        assert mine.impurity[a] == pytest.approx(other.impurity[b], rel=1e-7, abs=1e-8)
        assert mine.weight[a] == pytest.approx(other.weighted_n_node_samples[b])
        scale = mine.weight[a] if ours.kind == "classifier" else 1
        assert mine.value[a] / scale == pytest.approx(other.value[b, 0])
        children = [other.children_left[b], other.children_right[b]]
        if mine.is_leaf[a]:
            # Rounding leaves scikit-learn some impurity in pure nodes, which it then splits.
            assert children[0] == -1 or mine.impurity[a] == 0
            same += 1
            continue
        assert children[0] != -1
        shares = other.weighted_n_node_samples[children] / mine.weight[a]
        gain = other.impurity[b] - shares @ other.impurity[children]
        assert mine.gain[a] == pytest.approx(gain, rel=1e-6, abs=1e-8)
        by_rows = {tuple(sorted(their_paths[:, [c]].indices)): c for c in children}
        matches = [(c, by_rows.get(tuple(rows[c]))) for c in mine.children(a)]
        if matches[0][1] is not None:
            same += 1
            waiting += matches
    return same


DATA = [
    *((name, criterion) for criterion in ("gini", "entropy") for name in
      ("iris", "wine", "breast_cancer", "digits", "random", "random with gaps")),
    *((name, "squared_error") for name in ("diabetes", "random", "random with gaps")),
]  # fmt: skip


@pytest.mark.parametrize(("name", "criterion"), DATA)
def test_trees_are_those_of_scikit_learn(name, criterion):
    X, y, weight = table(name, criterion)
    for options in OPTIONS:
        ours, theirs = pair(criterion, X, y, weight, **options)
        assert compare(ours, theirs, X) >= 0.99 * len(ours.tree_)


def test_unweighted_trees_agree_down_to_the_first_ties():
    same = total = 0
    for name, criterion in DATA:
        X, y, _ = table(name, criterion)
        ours, theirs = pair(criterion, X, y, None, min_samples_leaf=5, max_depth=6)
        same, total = same + compare(ours, theirs, X), total + len(ours.tree_)
    assert same > 0.9 * total > 800


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("name", ["random", "random with gaps"])
@pytest.mark.parametrize(
    "options", [{}, {"max_leaf_nodes": 2}, {"max_leaf_nodes": 17}, {"ccp_alpha": 0.006}]
)
def test_predictions_importances_and_paths_are_those_of_scikit_learn(criterion, name, options):
    X, y, weight = table(name, criterion)
    ours, theirs = pair(
        criterion, X[:2000], y[:2000], weight[:2000], min_samples_leaf=30, **options
    )
    assert ours.get_n_leaves() == theirs.get_n_leaves() > 1
    assert ours.get_depth() == theirs.get_depth()
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    new = X[2000:].copy()
    new[::7, 0] = np.nan
    assert ours.predict(new) == pytest.approx(theirs.predict(new))
    assert ours.score(X, y, weight) == pytest.approx(theirs.score(X, y, weight))
    if criterion != "squared_error":
        assert ours.predict_proba(new) == pytest.approx(theirs.predict_proba(new))
    mine, other = (m.cost_complexity_pruning_path(X, y, weight) for m in (ours, theirs))
    assert mine.ccp_alphas == pytest.approx(other.ccp_alphas)
    assert mine.impurities == pytest.approx(other.impurities)


@pytest.mark.parametrize("class_weight", ["balanced", {0: 5, 3: 0.2}, {1: 0}])
def test_class_weights_mean_what_they_do_in_scikit_learn(class_weight):
    X, y, weight = table("random", "gini")
    ours, theirs = pair("gini", X, y, weight, class_weight=class_weight, min_samples_leaf=20)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


def test_max_features_draws_evenly_repeats_with_a_seed_and_skips_constant_features():
    X, y, _ = table("random", "gini")
    X = np.column_stack([X[:300, :3], np.zeros((300, 3))])
    models = [DecisionTreeClassifier(max_features=1, random_state=s) for s in [*range(90), 0]]
    roots = [model.fit(X, y[:300]).tree_.questions.feature[0] for model in models]
    assert all(15 < count < 45 for count in np.bincount(roots))
    assert all(model.score(X, y[:300]) == 1 for model in models)
    assert (models[0].apply(X) == models[-1].apply(X)).all()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("model", [DecisionTreeClassifier(), DecisionTreeRegressor()], ids=repr)
def test_scikit_learns_estimator_checks_pass(model):
    results = check_estimator(model, on_fail=None, on_skip=None)
    not_passed = {r["check_name"]: r["exception"] for r in results if r["status"] != "passed"}
    assert not_passed == {}
    assert len(results) > 45


def test_it_works_in_pipelines_searches_and_cross_validation():
    X, y = datasets.load_wine(return_X_y=True)
    pipeline = make_pipeline(StandardScaler(), DecisionTreeClassifier())
    search = GridSearchCV(pipeline, {"decisiontreeclassifier__max_depth": [1, 3]}).fit(X, y)
    assert search.best_params_ == {"decisiontreeclassifier__max_depth": 3}
    assert (pickle.loads(pickle.dumps(search)).predict(X) == search.predict(X)).all()

    table, status = load_credit().split_off("status")
    frame = pd.DataFrame({column.name: column.values for column in table.columns})
    model = DecisionTreeClassifier(max_depth=5)
    scores = [cross_val_score(model, X, status, scoring="roc_auc") for X in (table, frame)]
    assert scores[0].tolist() == scores[1].tolist()
    assert scores[0].mean() > 0.75


def test_the_package_needs_nothing_but_numpy():
    script = """
import sys
for name in ("sklearn", "pandas", "scipy", "mkdocs", "typer", "openpyxl", "chardet"):
    sys.modules[name] = None
import cartlab
cartlab.load_cars()
try:
    cartlab.DecisionTreeClassifier().predict([[1]])
except ValueError as error:
    print(error)
print(cartlab.DecisionTreeClassifier().fit([[1], [2]], ["a", "b"]).predict([[2]])[0])
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output == "This DecisionTreeClassifier is not fitted yet. Call fit(X, y) first.\nb\n"
