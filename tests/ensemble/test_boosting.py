import numpy as np
import pytest
import sklearn.ensemble
import sklearn.inspection

import cartlab


def table(seed, rows=400):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 4)).astype(np.float32)
    return X, X[:, 0] * X[:, 1] + 2 * X[:, 2] + random.normal(size=rows), random.uniform(1, 2, rows)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("options", [{}, {"learning_rate": 0.6, "max_depth": 1}], ids=str)
def test_every_stage_equals_scikit_learns(options, weighted):
    (X, y, weight), new = table(1), table(2)[0]
    ours, theirs = (
        library.GradientBoostingRegressor(n_estimators=40, min_samples_leaf=8, **options).fit(
            X, y, weight if weighted else None
        )
        for library in (cartlab, sklearn.ensemble)
    )
    for mine, other in zip(ours.staged_predict(new), theirs.staged_predict(new), strict=True):
        assert mine == pytest.approx(other, abs=1e-9)
    assert ours.train_score_ == pytest.approx(theirs.train_score_)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


def test_boosting_takes_categories_and_gaps_and_subsamples_by_its_seed():
    cars = cartlab.load_cars().drop("name")
    X, y = cars.take(~cars.column("mpg").is_missing).split_off("mpg")
    assert X.column("horsepower").missing
    scores = [
        cartlab.GradientBoostingRegressor(subsample=0.5, random_state=seed)
        .fit(X[::2], y[::2])
        .score(X[1::2], y[1::2])
        for seed in (1, 1, 2)
    ]
    assert scores[0] == scores[1] != scores[2] > 0.8


def test_permutation_importance_agrees_with_scikit_learns():
    (X, y, _), (new, truth, _) = table(1), table(2)
    model, before = cartlab.GradientBoostingRegressor(n_estimators=30).fit(X, y), new.copy()
    ours, theirs = (
        library.permutation_importance(model, new, truth, n_repeats=30, random_state=0)
        for library in (cartlab, sklearn.inspection)
    )
    error = np.hypot(ours.importances_std, theirs.importances_std) / np.sqrt(30)
    assert (np.abs(ours.importances_mean - theirs.importances_mean) <= 3 * error).all()
    assert (ours.importances.shape, (new == before).all()) == ((4, 30), True)
