"""The best tree of depth two, by looking ahead as greedy growth never does."""

from typing import Any, TypeVar

import numpy as np

from cartlab.arrays import Floats, blocks
from cartlab.tree.ask import Ask, to_questions
from cartlab.tree.base import DecisionTree
from cartlab.tree.candidates import candidate_splits
from cartlab.tree.core.categories import EXHAUSTIVE
from cartlab.tree.core.level import Level
from cartlab.tree.core.limits import TIE
from cartlab.tree.core.sample import Sample
from cartlab.tree.core.search import best_splits
from cartlab.tree.training import Training

MOST_CELLS = 10_000
"""The work grows with the square of rows times features, so that product is limited."""

Model = TypeVar("Model", bound=DecisionTree)


def best_depth_two(model: Model, X: Any, y: Any) -> Model:
    """The tree of depth two whose leaves have the lowest total impurity.

    Every possible root is tried with its best pair of children. With `criterion="error"` the
    result makes the fewest training mistakes of any such tree. Of equally good roots, the one
    with the highest gain of its own is taken.

    Args:
        model: Supplies the criterion, `min_samples_leaf` and `class_weight`. It is not changed.
        X: The features, up to 10,000 cells, with at most ten categories in a column.
        y: The target.

    Examples:
        >>> from cartlab import DecisionTreeClassifier, make_points
        >>> X, y = make_points("checkerboard", 120)
        >>> best_depth_two(DecisionTreeClassifier(criterion="error"), X, y).score(X, y)
        1.0
    """
    kept = ("criterion", "min_samples_leaf", "class_weight")
    model = type(model)(**{k: v for k, v in model.get_params().items() if k in kept})
    model.set_params(max_depth=2)
    data = model.read_training(X, y)
    _refuse_large(data)
    roots = candidate_splits(model, X, y)
    before = roots[0].gain + roots[0].impurity if roots else 0.0
    if not before:
        return model.fit(X, y)
    gain = np.array([root.gain for root in roots])
    for block in blocks(len(roots), len(data.rows)):
        gain[block] += _gain_below([root.question for root in roots[block]], data)
    return model.fit(X, y, start=roots[(gain >= gain.max() - TIE * before).argmax()].question)


def _gain_below(roots: list[Ask], data: Training) -> Floats:
    """What the best children add to each root's gain.

    The rows are copied once per root, so that all the roots' children form a single level.
    """
    sample, questions = Sample.of([data.root()] * len(roots)), to_questions(roots, data.schema)
    value = data.features.values(sample.rows, questions.feature[sample.node])
    child = 2 * sample.node + questions.branch(sample.node, value)
    every = np.arange(2 * len(roots))
    children = sample._replace(node=child, parent=every // 2).only(every)
    level = Level(children, children.summarise(), data.limits)
    weighted_gain = np.maximum(best_splits(level, data.features.searches())[1], 0.0)
    gain: Floats = weighted_gain.reshape(-1, 2).sum(axis=1) / level.summary.weight[:2].sum()
    return gain


def _refuse_large(data: Training) -> None:
    n_rows, n_features = data.features.X.shape
    if n_rows * n_features > MOST_CELLS:
        raise ValueError(
            f"The exact search takes up to {MOST_CELLS:,} cells, not {n_rows:,} by {n_features}."
        )
    for feature, codes in data.schema.codes.items():
        if (count := len(codes) + data.features.has_missing[feature]) > EXHAUSTIVE:
            raise ValueError(
                f"The exact search takes up to {EXHAUSTIVE} categories a column, "
                f"but {data.schema.names[feature]!r} has {count}."
            )
