"""What forests and boosting share."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, ClassVar, Self

import numpy as np

from cartlab.arrays import Array, Floats
from cartlab.ensemble.joined import FEW_ROWS, joined, outputs_of
from cartlab.tree import metrics
from cartlab.tree.base import DecisionTree
from cartlab.tree.interface import Estimator
from cartlab.tree.options import TreeOptions


@dataclass(kw_only=True, eq=False, repr=False)
class Ensemble(TreeOptions, Estimator):
    """The methods of forests and of boosting. They take `X` in every form that a tree does."""

    _member: ClassVar[type[DecisionTree]]
    _rate = 1.0  # the share of each tree's output that counts
    n_estimators: int = 100

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the trees."""
        raise NotImplementedError

    def predict(self, X: Any) -> Array:
        """The prediction of all the trees together."""
        return self._decide(self._total(X), len(self._members))

    def staged_predict(self, X: Any) -> Iterator[Array]:
        """The prediction of the first tree, of the first two, and so on."""
        stages = chain.from_iterable(self._stages(X))
        return map(self._decide, stages, count(1))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy on these rows, or for numbers R²."""
        return metrics.USUAL_SCORE[self.kind](y, self.predict(X), sample_weight)

    def _total(self, X: Any) -> Floats:
        """The outputs of all the trees, added up (rows, values)."""
        total: Floats = deque(self._stages(X), maxlen=1)[0][-1]
        return total

    def _stages(self, X: Any) -> Iterator[Floats]:
        """The running total after each tree (trees, rows, values), some trees at a time."""
        matrix = self.read_rows(X)
        total: Floats | float = self._baseline
        for outputs in self._outputs(matrix):
            if self._rate != 1:
                outputs *= self._rate
            outputs[0] += total
            if len(outputs) > 1:
                np.add.accumulate(outputs, out=outputs)
            total = outputs[-1]
            yield outputs

    def _outputs(self, matrix: Array) -> Iterable[Floats]:
        if len(matrix) <= FEW_ROWS:
            return [joined(self, self._members).outputs(matrix)]
        return (outputs_of(member, matrix)[None] for member in self._members)

    @property
    def _members(self) -> Sequence[DecisionTree]:
        raise NotImplementedError

    @property
    def _baseline(self) -> float:
        """The total before any tree."""
        return 0.0

    def _decide(self, total: Floats, n_trees: int) -> Array:
        raise NotImplementedError

    def _template(self) -> DecisionTree:
        """An unfitted tree with this ensemble's options."""
        return self._member(**{name: getattr(self, name) for name in self._member().get_params()})


def as_shares(amounts: Iterable[Floats]) -> Floats:
    """Add up an amount per feature over the trees, and scale the totals to add up to 1."""
    total: Floats = np.sum(list(amounts), axis=0)
    return total / (total.sum() or 1.0)
