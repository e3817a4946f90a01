"""Gradient boosting: small trees, each fitted to what those before it still get wrong."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np

from cartlab.arrays import Array, Floats, Indexes
from cartlab.data.seeded import Seeded
from cartlab.ensemble.base import Ensemble, as_shares
from cartlab.ensemble.forecast import can_forecast, forecast
from cartlab.ensemble.joined import Joined, outputs_of
from cartlab.tree.base import DecisionTree, Training
from cartlab.tree.core.growth import grow, grow_many
from cartlab.tree.core.nodes import Tree
from cartlab.tree.core.targets import Numbers
from cartlab.tree.estimators import DecisionTreeRegressor
from cartlab.tree.options import at_least_zero, one_of, read_seeds, share, whole_from

_STAGES_AT_ONCE = 100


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
        data = template._training(X, y, sample_weight)
        seeds = read_seeds(self.random_state, whole_from("n_estimators", self.n_estimators, 1))
        n_sampled = max(1, int(share("subsample", self.subsample) * len(data.rows)))
        baseline = float(np.average(data.target.y, weights=data.target.weight))

        boosted = _Boosted(template, data, rate, data.target.y - baseline)
        if n_sampled == len(data.rows) and not self.ccp_alpha and can_forecast(data):
            boosted.add_forecast(len(seeds))
        for stage in range(len(boosted.members), len(seeds)):
            rows, data.limits.seeds = data.rows, seeds[stage : stage + 1]
            if n_sampled < len(rows):
                rows = np.sort(rows[Seeded(~seeds.item(stage)).permutation(len(rows))[:n_sampled]])
            boosted.add_one(rows)
        self.estimators_ = np.fromiter(boosted.members, object)[:, None]
        self.baseline_, self.train_score_ = baseline, np.array(boosted.errors)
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


@dataclass
class _Boosted:
    """The trees so far, and what they still get wrong."""

    template: DecisionTree
    data: Training
    rate: float
    residual: Floats
    members: list[DecisionTree] = field(default_factory=list)
    errors: list[float] = field(default_factory=list)

    def add_one(self, rows: Indexes) -> None:
        """Fit a tree to the residuals of these rows."""
        features, weight = self.data.features, self.data.target.weight
        member = self._member(
            grow(features, Numbers(self.residual, weight), rows, self.data.limits)
        )
        self.residual -= (
            self.rate * outputs_of(member, features.X, bool(features.gappy.any()))[:, 0]
        )
        squares = np.square(self.residual[rows])
        self.members.append(member)
        error = squares.mean() if weight is None else np.average(squares, 0, weight[rows])
        self.errors.append(float(error))

    def add_forecast(self, n_stages: int) -> None:
        """Grow trees together on guessed residuals, and keep them while those are exact."""
        features, limits, n_rows = self.data.features, self.data.limits, len(self.residual)
        while n_left := min(n_stages - len(self.members), _STAGES_AT_ONCE):
            guesses = forecast(features.X, self.residual, self.rate, limits, n_left)
            stage, row = np.divmod(every := np.arange(guesses.size), n_rows)
            trees = grow_many(
                features.take(row), Numbers(guesses.ravel(), None), every, stage, limits
            )
            members = [self._member(tree) for tree in trees]
            joined = Joined(members, int(limits.max_depth))
            outputs = np.concatenate([*joined.outputs(features.X, has_gaps=False)])
            left = guesses - self.rate * outputs[:, :, 0]
            n_sound = 1 + int((left[:-1] == guesses[1:]).all(axis=1).cumprod().sum())
            self.members += members[:n_sound]
            self.errors += np.square(left[:n_sound]).mean(axis=1).tolist()
            self.residual = left[n_sound - 1].copy()
            if n_sound < n_left:
                return

    def _member(self, tree: Tree) -> DecisionTree:
        return copy.copy(self.template)._adopt_grown(tree, self.data)
