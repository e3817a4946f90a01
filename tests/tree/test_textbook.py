"""The plain version and the engine grow the same trees, ties and all."""

import numpy as np
import pytest

from cartlab import DecisionTreeClassifier, textbook
from cartlab.exercises.display import dicts_of


@pytest.mark.parametrize("seed", range(60))
def test_the_textbook_grows_the_engines_tree(seed):
    random = np.random.default_rng(seed)
    n, features, depth = random.integers(2, 60), ["b", "a", "c"], int(random.integers(1, 9))
    X = {name: random.integers(0, random.choice([2, 5, 99]), n) / 4 for name in features}
    y = random.choice(["z", "y", "x"][: random.integers(2, 4)], n).tolist()
    rows = [{name: X[name][i].item() for name in X} | {"label": y[i]} for i in range(n)]
    tree = textbook.grow(rows, features, depth)
    model = DecisionTreeClassifier(max_depth=depth).fit(X, y)
    assert tree == dicts_of(model)
    assert [textbook.predict(tree, row) for row in rows] == model.predict(X).tolist()
