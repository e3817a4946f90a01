"""What forests and boosting share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from cartlab.arrays import Array, Floats
from cartlab.tree import metrics
from cartlab.tree.base import DecisionTree
from cartlab.tree.estimator import Estimator
from cartlab.tree.estimators import TreeOptions


@dataclass(kw_only=True, eq=False, repr=False)
class Ensemble(TreeOptions, Estimator):
    """The methods of forests and of boosting. They take `X` in every form that a tree does."""

    _member: ClassVar[type[DecisionTree]]
    n_estimators: int = 100

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the trees."""
        raise NotImplementedError

    def predict(self, X: Any) -> Array:
        """The prediction of all the trees together."""
        return self._decide(last(self._stages(X)))

    def staged_predict(self, X: Any) -> Iterator[Array]:
        """The prediction of the first tree, of the first two, and so on."""
        return map(self._decide, self._stages(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy on these rows, or for numbers R²."""
        return metrics.USUAL_SCORE[self.kind](y, self.predict(X), sample_weight)

    def _stages(self, X: Any) -> Iterator[Floats]:
        """A running total (rows, values) after each tree. It is the same array every time."""
        raise NotImplementedError

    def _decide(self, total: Floats) -> Array:
        raise NotImplementedError

    def _template(self) -> DecisionTree:
        """An unfitted tree with this ensemble's options."""
        return self._member(**{name: getattr(self, name) for name in self._member().get_params()})


def last(stages: Iterable[Floats]) -> Floats:
    """The final stage."""
    *_, final = stages
    return final


def as_shares(amounts: Iterable[Floats]) -> Floats:
    """Add up an amount per feature over the trees, and scale the totals to add up to 1."""
    total: Floats = np.sum(list(amounts), axis=0)
    return total / (total.sum() or 1.0)
