import pickle

import numpy as np
import pandas as pd
import pytest

from cartlab import (
    Ask,
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    Table,
    explain,
    export_graphviz,
    export_python,
    export_rules,
    export_text,
    from_json,
    to_json,
)


def fit(x, y, kind=DecisionTreeClassifier):
    return kind().fit([[value] for value in x], y)


def exported(model):
    scope = {}
    exec(export_python(model), scope)
    return scope["predict"]


@pytest.mark.parametrize(
    ("x", "threshold"),
    [
        ([16777216, 16777217], 16777216.5),
        ([1e-9, 2e-9], 1.5e-9),
        ([1e-40, 2e-40], 1.5e-40),
        ([1e308, 1.5e308], 1.25e308),
        ([-1.5e308, 1.5e308], 0),
        ([1.0000000000000002, 1.0000000000000004], 1.0000000000000002),
        ([0.001, 0.002], 0.0015),
        ([52.8, 59.4], 56.1),
    ],
)
def test_the_threshold_is_a_tidy_midpoint_and_a_query_on_it_goes_left(x, threshold):
    model = fit(x, [0, 1])
    assert model.question_at(0).at_most == threshold
    assert model.predict([[x[0]], [threshold], [x[1]]]).tolist() == [0, 0, 1]
    assert model.predict([[threshold]]).tolist() == [0]
    assert exported(model)([threshold]) == 0
    assert "which is at most" in explain(model, [threshold])
    assert float(export_text(model).split("?")[0].removeprefix("x0 ≤ ")) == threshold


def test_ties_go_to_the_first_feature_and_then_the_lowest_threshold():
    assert DecisionTreeClassifier().fit([[0, 0], [1, 1]], [0, 1]).question_at(0).feature == "x0"
    assert fit([1, 2, 3], [0, 1, 0]).question_at(0).at_most == 1.5
    mixed = {"kind": ["a", "b"], "size": [0, 1]}
    assert DecisionTreeClassifier().fit(mixed, [0, 1]).question_at(0).feature == "kind"


def test_xor_is_split_although_the_root_gains_nothing():
    model = DecisionTreeClassifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert model.get_n_leaves() == 4


@pytest.mark.parametrize(
    ("x", "y", "shares"),
    [([5, 5, 5], [0, 1, 1], [1 / 3, 2 / 3]), ([1], [7], [1]), ([1, 2], "aa", [1])],
)
def test_nothing_to_split_gives_one_leaf(x, y, shares):
    model = fit(x, list(y))
    assert (model.get_n_leaves(), model.get_depth()) == (1, 0)
    assert model.predict_proba([[0], [9]]).tolist() == [shares] * 2
    assert model.feature_importances_.tolist() == [0]
    assert exported(from_json(to_json(model)))([0]) == y[-1]


def test_a_split_of_missing_from_known_reads_is_missing():
    model = fit([1, 2, np.nan, np.nan], [0, 0, 1, 1])
    assert export_text(model) == "x0 is missing?\n├─ yes: 1 (2 of 2)\n└─ no: 0 (2 of 2)"
    assert "inf" not in (export_rules(model) + export_python(model) + to_json(model)).lower()
    assert model.predict([[1e300], [None]]).tolist() == [0, 1]


def test_missing_values_join_the_side_that_they_resemble():
    model = fit([1, np.nan, 5, 6], [3, 3, 9, 9], DecisionTreeRegressor)
    assert model.question_at(0) == Ask("x0", at_most=3, if_missing="yes")
    assert model.tree_.impurity[1:].tolist() == [0, 0]


def test_a_very_deep_tree_survives_everything():
    X, y = np.arange(1500.0)[:, None], np.arange(1500) % 2
    model = DecisionTreeClassifier().fit(X, y)
    assert model.get_depth() == 1499
    for copy in (model, pickle.loads(pickle.dumps(model)), from_json(to_json(model))):
        assert (copy.predict(X) == y).all()
    assert list(map(exported(model), X)) == y.tolist()
    assert len(export_text(model).splitlines()) == 2999
    assert len(export_rules(model).splitlines()) == 1500
    assert export_graphviz(model).count("->") == 2998
    assert model.prune_to_alpha(1).get_n_leaves() == model.prune_on(X, y * 0).get_n_leaves() == 1


@pytest.mark.parametrize("style", ["binary", "multiway"])
@pytest.mark.parametrize("x", ["aab", "bba"])
def test_an_unseen_category_follows_the_larger_child(style, x):
    model = DecisionTreeClassifier(categorical_split=style).fit({"x": list(x)}, ["Y", "Y", "N"])
    assert model.predict({"x": ["c", None]}).tolist() == ["Y", "Y"]


@pytest.mark.parametrize("y", [np.array([1, 1, 2, 2]) * 1e-9, np.array([0, 0, 1, 1]) + 1e9])
def test_tiny_and_offset_targets_split_as_usual(y):
    model = fit([1, 2, 3, 4], y, DecisionTreeRegressor)
    assert (model.question_at(0).at_most, model.get_n_leaves()) == (2.5, 2)


def test_pruning_alphas_do_not_repeat():
    path = DecisionTreeRegressor().cost_complexity_pruning_path(
        [[1], [2], [3], [4]], [0, 1, 10, 11]
    )
    assert path.ccp_alphas.tolist() == [0, 0.125, 25]
    assert path.impurities.tolist() == [0, 0.25, 25.25]


@pytest.mark.parametrize("name", ["R&D <5", 'say "it\'s"', "two\nlines", "back\\slash {}"])
def test_odd_names_stay_text(name):
    model = DecisionTreeClassifier().fit({name: [1, 2]}, [name, "other"])
    assert name in export_text(model)
    assert name in export_rules(model)
    assert name in explain(model, {name: 1})
    assert exported(model)({name: 1}) == name
    assert from_json(to_json(model)).schema_.names == (name,)


def test_dot_escapes_what_graphviz_would_interpret():
    model = DecisionTreeClassifier().fit({'R&D "<5"\n\\N': [1, 2]}, [0, 1])
    assert r'label="R&amp;D \"<5\"\n\\N ≤ 1.5?"' in export_graphviz(model)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([], [], "no rows"),
        (np.empty((0, 2)), [], r"0 rows \(shape=\(0, 2\)\)"),
        ([[1], [-np.inf]], [0, 1], "-inf in row 1 of 'x0'"),
        ([[1], [2]], [0, 1, 1], "2 rows, but y has 3"),
        ([[1], [2, 3]], [0, 1], r"unequal lengths: \[1, 2\]"),
        ([1, 2], [0, 1], r"shape is \(2,\)"),
        ([[1], [2]], ["a", None], "first in row 1: None"),
        ([[1], [2]], ["a", np.nan], "first in row 1: nan"),
        ([[1], [2]], pd.Series(["a", pd.NA], dtype="string"), "first in row 1"),
        ([[1], [2]], [0.5, 1], "such as 0.5"),
        ([[1], [2]], ["a", 1], "mixes text"),
        ({"a": [1, "?"]}, [0, 1], r"'a' mixes text, such as '\?'"),
        (pd.DataFrame({"day": pd.to_datetime(["2020-01-01"])}), [0], "'day' holds times"),
    ],
)
def test_bad_data_gets_an_error_that_names_the_cause(X, y, message):
    with pytest.raises((ValueError, TypeError), match=message):
        DecisionTreeClassifier().fit(X, y)


@pytest.mark.parametrize(
    ("name", "value"),
    [("criterion", "gain"), ("max_depth", 0), ("max_depth", 2.5), ("min_samples_split", 1),
     ("min_samples_leaf", 1.0), ("max_leaf_nodes", 1), ("min_impurity_decrease", -1),
     ("max_features", "all"), ("random_state", "x"), ("ccp_alpha", np.nan),
     ("categorical_split", "all"), ("class_weight", "even")],
)  # fmt: skip
def test_a_bad_option_is_named_and_quoted(name, value):
    with pytest.raises(ValueError, match=f"{name} must be .*, not {value!r}"):
        DecisionTreeClassifier(**{name: value}).fit([[1], [2]], [0, 1])


def test_predicting_needs_a_fit_and_the_right_columns():
    with pytest.raises(ValueError, match="not fitted"):
        DecisionTreeClassifier().predict([[1]])
    model = DecisionTreeClassifier().fit({"a": [1, 2], "b": [0, 0]}, [0, 1])
    with pytest.raises(ValueError, match="lacks 'b'; it has an extra 'c'"):
        model.predict({"a": [1], "c": [1]})
    with pytest.raises(ValueError, match=r"1 features, but .* expecting 2"):
        model.predict([[1]])
    with pytest.raises(ValueError, match=r"'a' must hold numbers.*'one'"):
        model.predict({"a": ["one"], "b": [0]})
    assert model.predict({"b": [0, 0], "a": [2, 1]}).tolist() == [1, 0]


def test_every_kind_of_input_gives_the_same_tree():
    columns = {
        "age": [30, None, 50, 60, 20, 35],
        "home": ["rent", "own", None, "own", "rent", "own"],
    }
    y = ["no", "yes", "yes", "no", "no", "yes"]
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    frame = pd.DataFrame(columns)
    forms = [
        columns, Table(columns), rows, np.array(rows, dtype=object), frame, frame.convert_dtypes(),
        frame.astype({"home": "category"}), frame.to_dict("records"),
    ]  # fmt: skip
    expected = export_text(DecisionTreeClassifier().fit(columns, y))
    for X in forms:
        model = DecisionTreeClassifier().fit(X, pd.Series(y))
        assert export_text(model).replace("x0", "age").replace("x1", "home") == expected
        assert all(model.predict(other).tolist() == y for other in forms)


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int32, np.int64, np.float16, np.float32])
@pytest.mark.parametrize("n_rows", [60, 2500])
def test_narrow_number_types_give_the_same_tree(dtype, n_rows):
    random = np.random.default_rng(0)
    X = (random.random((n_rows, 3)) * [2, 9, 255]).astype(int).astype(dtype)
    y = random.integers(0, 2, n_rows)
    narrow, wide = (DecisionTreeClassifier(max_depth=4).fit(x, y) for x in (X, X.astype(float)))
    assert to_json(narrow) == to_json(wide)
    assert (narrow.apply(np.asfortranarray(X)) == wide.apply(X.astype(float))).all()


def test_a_split_too_wide_for_the_leaf_limit_does_not_stop_other_branches():
    wide = [(0, f"c{i % 10}", i // 10, 100 * (i % 10) + 8 * (i // 10)) for i in range(80)]
    chain = [(1, "c0", i, 10_000 + 4.0**i / 10_000) for i in range(8)]
    side, kind, x, y = zip(*wide, *chain, strict=True)
    X = {"side": side, "kind": kind, "x": x}
    model = DecisionTreeRegressor(max_leaf_nodes=7, categorical_split="multiway").fit(X, y)
    assert model.get_n_leaves() == 7
