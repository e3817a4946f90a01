"""A long run of boosting, grown a few trees at a time so that a figure can show its progress."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from cartlab import GradientBoostingRegressor, Table, metrics
from cartlab.arrays import Array, Floats
from cartlab.course.datasets.cars import Parts
from cartlab.figures.resumable import Work

DEPTH = 2
_TREES_A_SCENE = 25


@dataclass
class Run:
    """Boosting at one learning rate. Item `n` of each list is the state after `n` trees.

    Attributes:
        data: The rows to train on and to validate on.
        rate: The learning rate.
        probes: More rows to predict, such as those that trace a curve.
    """

    data: Parts
    rate: float
    probes: Table | None = None
    train: list[Floats] = field(default_factory=list, init=False)
    held: list[Floats] = field(default_factory=list, init=False)
    probed: list[Floats] = field(default_factory=list, init=False)
    train_errors: list[float] = field(default_factory=list, init=False)
    held_errors: list[float] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self._batches = Work(self._add_batch)
        for X, stages in self._tracks():
            stages.append(np.full(len(X), self.data.y.mean()))
        self._score()

    @property
    def trees(self) -> int:
        """How many trees there are so far."""
        return len(self.train) - 1

    def grow_to(self, trees: int) -> Iterator[float]:
        """Add trees until there are this many. Before each batch, yield the share that is done."""
        return self._batches.until(math.ceil(trees / _TREES_A_SCENE))

    def _add_batch(self, _: int) -> None:
        """Boosting the residuals of a boosted model is the same as boosting it for longer."""
        model = GradientBoostingRegressor(
            n_estimators=_TREES_A_SCENE, learning_rate=self.rate, max_depth=DEPTH
        ).fit(self.data.X, self.data.y - self.train[-1])
        for X, stages in self._tracks():
            so_far = stages[-1]
            stages.extend(so_far + more for more in model.staged_predict(X))
        self._score()

    def _tracks(self) -> list[tuple[Table, list[Floats]]]:
        tracks = [(self.data.X, self.train), (self.data.X_held, self.held)]
        return tracks if self.probes is None else [*tracks, (self.probes, self.probed)]

    def _score(self) -> None:
        done = len(self.train_errors)
        self.train_errors += _errors(self.data.y, self.train[done:])
        self.held_errors += _errors(self.data.y_held, self.held[done:])


def _errors(y: Array, stages: list[Floats]) -> list[float]:
    return [metrics.mean_squared_error(y, predicted) for predicted in stages]
