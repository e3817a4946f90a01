import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import datasets

from cartlab import DecisionTreeClassifier, arrays, best_depth_two, candidate_splits, to_json
from cartlab.tree.core import histogram, many_classes
from tests import brute_force
from tests.tables import CRITERIA, estimator, mixed_table, rows_by_node


def check_every_node(model, columns, y, weight):
    """Each split is a best one, and each leaf had to stop. Returns the number of splits."""
    tree, rows = model.tree_, rows_by_node(model, columns)
    multiway = model.categorical_split == "multiway"
    for node in range(len(tree)):
        impurity = brute_force.impurity(rows[node], y, weight, model.criterion)
        assert tree.size[node] == len(rows[node])
        assert tree.impurity[node] == pytest.approx(impurity, abs=1e-9)
        if tree.is_leaf[node] and (impurity < 1e-12 or tree.depth[node] == model.max_depth):
            continue
        gains = brute_force.gains(
            columns.values(), rows[node], y, weight, model.criterion, model.min_samples_leaf,
            multiway,
        )  # fmt: skip
        if tree.is_leaf[node]:
            assert gains == []
        else:
            parts = [rows[child] for child in tree.children(node)]
            assert min(map(len, parts)) >= model.min_samples_leaf
            made = brute_force.gain(parts, y, weight, model.criterion)
            assert made == pytest.approx(max(gains), abs=1e-9)
    return int((~tree.is_leaf).sum())


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("style", ["binary", "multiway"])
@pytest.mark.parametrize("weighted", [False, True])
def test_each_split_of_a_mixed_table_is_a_best_one(criterion, style, weighted):
    checked = 0
    for seed in range(20):
        columns, y = mixed_table(seed, criterion)
        weight = np.random.default_rng(seed).uniform(0.1, 3, len(y)) if weighted else None
        model = estimator(criterion, categorical_split=style, min_samples_leaf=1 + seed % 3)
        model.fit(columns, y, weight)
        checked += check_every_node(model, columns, y, weight if weighted else [1] * len(y))
    assert checked > 150


@pytest.mark.parametrize(
    ("name", "criterion"),
    [("iris", "gini"), ("wine", "entropy"), ("breast_cancer", "gini"), ("digits", "entropy"),
     ("diabetes", "squared_error")],
)  # fmt: skip
def test_each_split_of_a_bundled_data_set_is_a_best_one(name, criterion):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    rows = np.random.default_rng(0).permutation(len(y))[:120]
    columns = {f"x{i}": column.tolist() for i, column in enumerate(X[rows].T)}
    model = estimator(criterion, max_depth=5).fit(columns, y[rows])
    assert check_every_node(model, columns, y[rows].tolist(), [1] * 120) >= 5


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.floats(allow_infinity=False), st.integers(0, 2)), min_size=1))
def test_any_floats_are_split_at_a_best_place(rows):
    columns = {"x": [None if np.isnan(x) else x for x, _ in rows]}
    y = [label for _, label in rows]
    check_every_node(DecisionTreeClassifier().fit(columns, y), columns, y, [1] * len(y))


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
def test_ordering_finds_the_best_subset_of_many_categories(criterion):
    random = np.random.default_rng(1)
    columns = {"town": random.choice(list("abcdefghijkl"), 80).tolist()}
    y = random.integers(0, 9 if criterion == "squared_error" else 2, 80).tolist()
    assert len(set(columns["town"])) == 12
    assert check_every_node(estimator(criterion).fit(columns, y), columns, y, [1] * 80) > 5


def test_many_categories_and_classes_try_each_class_against_the_rest():
    towns = [f"town {i:02}" for i in range(30)]
    y = ["a" if i % 2 else "b" if i % 4 else "c" for i in range(30)]
    model = DecisionTreeClassifier().fit({"town": towns}, y)
    assert model.get_n_leaves() == 3
    assert model.score({"town": towns}, y) == 1


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_list_of_candidates_is_complete_and_starts_with_the_split_made(criterion):
    for seed in range(12):
        columns, y = mixed_table(seed, criterion)
        model = estimator(criterion, max_depth=2).fit(columns, y)
        for node, rows in rows_by_node(model, columns).items():
            if model.tree_.is_leaf[node]:
                continue
            listed = candidate_splits(model, columns, y, node=node)
            expected = brute_force.gains(columns.values(), rows, y, [1] * len(y), criterion)
            assert [s.gain for s in listed] == pytest.approx(sorted(expected)[::-1], abs=1e-9)
            assert listed[0].question.feature == model.question_at(node).feature
            tops = candidate_splits(model, columns, y, node=node, per_feature=True)
            for top in tops:
                alike = (s for s in listed if s.question.feature == top.question.feature)
                assert top.gain == pytest.approx(next(alike).gain)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_no_tree_of_depth_two_beats_the_exact_search(criterion):
    for seed in range(8):
        columns, y = mixed_table(seed, criterion, n=18)
        ones, rows = [1] * 18, range(18)

        def cost(part, columns=columns, y=y, ones=ones):
            best = max(brute_force.gains(columns.values(), part, y, ones, criterion), default=0)
            return len(part) / 18 * (brute_force.impurity(part, y, ones, criterion) - best)

        roots = (p for column in columns.values() for p in brute_force.partitions(column, rows))
        tree = best_depth_two(estimator(criterion), columns, y).tree_
        found = (tree.impurity * tree.size)[tree.is_leaf].sum() / 18
        assert found == pytest.approx(min(cost(a) + cost(b) for a, b in roots), abs=1e-9)


def test_the_exact_search_refuses_a_large_table():
    with pytest.raises(ValueError, match="10,000 cells, not 6,000 by 2"):
        best_depth_two(DecisionTreeClassifier(), np.zeros((6000, 2)), np.arange(6000) % 2)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("weighted", [False, True])
def test_the_short_cuts_for_large_tables_change_nothing(criterion, weighted, monkeypatch):
    random = np.random.default_rng(3)
    X = np.column_stack(
        [random.integers(0, values, 3000) for values in (2, 1, 7, 40, 3000, 3)]
    ).astype(float)
    X[:, 2:5][random.random((3000, 3)) < 0.1] = np.nan
    y = (np.nan_to_num(X[:, 2], nan=3) + X[:, 0] + random.integers(0, 3, 3000)) % 6
    weight = random.integers(0, 4, 3000) if weighted else None
    model = estimator(criterion, min_samples_leaf=2, max_depth=12)
    monkeypatch.setattr(arrays, "BLOCK", 4000)
    quick = to_json(model.fit(X, y, weight))
    monkeypatch.setattr(arrays, "BLOCK", 10**9)
    monkeypatch.setattr(histogram, "FEWEST_ROWS", 10**9)
    monkeypatch.setattr(many_classes, "MANY", 10**9)
    assert (to_json(model.fit(X, y, weight)) == quick) is True
    assert model.get_n_leaves() > 20
