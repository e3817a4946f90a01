"""A short cut for boosting on a small table: guess the residuals of every stage in advance.

Each boosted tree needs the residuals that those before it leave, so it cannot share a pass with
them, and on few rows a pass is nearly all overhead. But with the residuals known, the trees can be
grown together as a forest's are. The guess knows only of depth and leaf size, and makes no tree:
the engine grows them all, and boosting keeps them only as far as the guess proves exact.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from cartlab.arrays import Array, Bools, Floats, Indexes, sort_rows
from cartlab.tree.base import Training
from cartlab.tree.core.impurity import GINI, score_splits, terms_of_sides
from cartlab.tree.core.limits import Limits
from cartlab.tree.core.targets import means_from_within

_MOST_CUTS = 3200
"""For each level on average, over all its nodes. With more, guessing costs more than it saves."""


def can_forecast(data: Training) -> bool:
    """Whether the table is small, and it and the options are plain enough."""
    features, limits = data.features, data.limits
    depth = min(limits.max_depth, 20)
    return (
        replace(limits, seeds=None) == Limits(max_depth=depth, min_leaf=limits.min_leaf)
        and features.X.size * 2**depth <= _MOST_CUTS * depth
        and data.target.weight is None
        and not (features.categorical.any() or features.gappy.any())
    )


def forecast(X: Array, residual: Floats, rate: float, limits: Limits, n_stages: int) -> Floats:
    """The likely residuals (stages, rows) before each stage. The first are those given."""
    rows = np.arange(len(X))
    order, values = sort_rows(np.ascontiguousarray(X.T))
    place = order.argsort(axis=1)
    # A cut between equal values scores nothing.
    least_left = np.full(order.shape, float(limits.min_leaf))
    least_left[:, :-1][values[:, :-1] == values[:, 1:]] = np.inf
    levels = [np.arange(2**depth)[:, None, None] for depth in range(int(limits.max_depth))]

    def layout(node: Indexes, nodes: Array) -> tuple[Floats, Floats, Floats, Bools]:
        """By node, feature and row: whether it is inside; and its cut's sizes, and if barred."""
        inside = (node.take(order) == nodes).astype(np.float64)
        left = np.add.accumulate(inside, axis=2)
        right = left[:, :1, -1:] - left
        return inside, left, right, np.minimum(left, right) < least_left

    root = np.zeros(len(X), np.intp)
    at_root = layout(root, np.zeros((1, 1, 1), np.intp))
    stages = np.empty((n_stages, len(X)))
    stages[0] = residual
    with np.errstate(all="ignore"):  # nodes and sides may be empty
        for before, after in pairwise(stages):
            node, in_order = root, before.take(order)
            for nodes in levels:
                inside, left, right, barred = at_root if node is root else layout(node, nodes)
                left_sum = np.add.accumulate(inside * in_order, axis=2)
                sides = terms_of_sides(GINI, [left_sum], [left_sum[:, :1, -1:]])
                score = score_splits(GINI, sides, left, right)
                np.putmask(score, barred, -1.0)
                score = score.reshape(len(nodes), -1)
                score[:, -1] = 0.0  # a node that cannot be cut sends all its rows left
                tied = score >= np.maximum.reduce(score, axis=1, keepdims=True) * (1 - 1e-12)
                feature, last = np.divmod(tied.argmax(axis=1).take(node), len(X))
                node = node + node + (place[feature, rows] > last)
            origin, mean, _ = means_from_within(before, node, np.bincount(node))
            np.subtract(before, rate * (origin + mean).take(node), after)
    return stages
