"""Gradient boosting: small trees, each fitted to what those before it still get wrong."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from cartlab.arrays import Array, Floats
from cartlab.data.seeded import Seeded
from cartlab.ensemble.base import Ensemble, as_shares
from cartlab.ensemble.joined import outputs_of
from cartlab.tree.base import DecisionTree
from cartlab.tree.core.growth import grow
from cartlab.tree.core.sample import Root
from cartlab.tree.core.targets import Numbers
from cartlab.tree.options import at_least_zero, one_of, read_seeds, share, whole_from
from cartlab.tree.regressor import DecisionTreeRegressor


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingRegressor(Ensemble):
    """Start from the mean, then add a share of each tree's prediction of the residuals.

    It has the options of `DecisionTreeRegressor`, with a `max_depth` of 3.

    Examples:
        >>> X, y = [[1], [2]], [0, 8]
        >>> model = GradientBoostingRegressor(n_estimators=2, learning_rate=0.5).fit(X, y)
        >>> [stage.tolist() for stage in model.staged_predict(X)]
        [[2.0, 6.0], [1.0, 7.0]]

    Args:
        n_estimators: How many trees.
        learning_rate: The share of each tree's prediction that is added.
        subsample: The share of the rows that each tree is fitted to, drawn afresh each time.
        loss: Only `"squared_error"`.

    Attributes:
        baseline_: The mean that it starts from.
        estimators_: The trees, in an array with one column, as scikit-learn has them.
        train_score_: The mean squared error on each tree's rows, once that tree has been added.
    """

    kind: ClassVar[str] = "regressor"
    _member: ClassVar[type[DecisionTree]] = DecisionTreeRegressor
    criterion: str = "squared_error"
    max_depth: int | None = 3
    learning_rate: float = 0.1
    subsample: float = 1.0
    loss: str = "squared_error"

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the trees, one after another."""
        one_of("loss", self.loss, ["squared_error"])
        rate = at_least_zero("learning_rate", self.learning_rate)
        template = self._template()
        data = template.read_training(X, y, sample_weight)
        seeds = read_seeds(self.random_state, whole_from("n_estimators", self.n_estimators, 1))
        n_sampled = max(1, int(share("subsample", self.subsample) * len(data.rows)))
        baseline = float(np.average(data.target.y, weights=data.target.weight))

        residual, members, errors = Numbers(data.target.y - baseline, data.target.weight), [], []
        for seed in seeds.tolist():
            rows = data.rows
            if n_sampled < len(rows):
                rows = np.sort(rows[Seeded(~seed).permutation(len(rows))[:n_sampled]])
            tree = grow(data.features, Root(rows, residual.take(rows), seed), data.limits)
            members.append(copy.copy(template).adopt_grown(tree, data))
            residual.y -= rate * outputs_of(members[-1], data.features.X)[:, 0]
            left = residual.take(rows)
            errors.append(np.average(np.square(left.y), weights=left.weight))
        self.estimators_ = np.fromiter(members, object)[:, None]
        self.baseline_, self.train_score_ = baseline, np.array(errors)
        self.n_estimators_, self._rate = len(seeds), rate
        return self._learned_from(data.schema)

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the squared error that all the trees' splits remove."""
        self._require_fit()
        return as_shares(m.feature_importances_ * m.tree_.improvement.sum() for m in self._members)

    @property
    def _members(self) -> Sequence[DecisionTree]:
        members: list[DecisionTree] = self.estimators_[:, 0].tolist()
        return members

    @property
    def _baseline(self) -> float:
        return self.baseline_

    def _decide(self, total: Floats, n_trees: int) -> Array:
        return total[:, 0].copy()
