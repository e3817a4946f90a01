"""A short cut for feature sampling: line up only the features that each node drew.

Sorting a few lanes afresh at each level is less work than keeping every feature in order.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from cartlab.arrays import Array, Bools, Indexes
from cartlab.tree.core.draws import Draw
from cartlab.tree.core.level import Level
from cartlab.tree.core.scan import Ranks, SortedColumns
from cartlab.tree.core.search import Candidates, Lanes, Splits, best_splits


@dataclass(slots=True)
class DrawnColumns:
    """Some numeric features. A lane is now each node's first of them, or its second, and so on."""

    X: Array
    ranks: Ranks
    is_own: Bools  # (features,)
    has_gaps: bool

    def follow(self, level: Level, branch: Array) -> "DrawnColumns":
        """Nothing is kept from one level to the next."""
        return self

    def candidates(self, level: Level, min_leaf: int) -> Iterator[Candidates]:
        """Score the drawn features; and the spares, for any node that those cannot split."""
        draw: Draw = level.draw  # type: ignore[assignment]
        order = draw.order
        if not self.is_own.all():
            order = order[self.is_own[order]].reshape(len(order), -1)
        is_stuck = np.ones(len(order), bool)
        for offer in self._scan(level, order[:, : draw.n_drawn], min_leaf):
            is_stuck &= np.maximum.reduceat(offer.score.max(axis=0), offer.starts) == -np.inf
            yield offer
        if order.shape[1] > draw.n_drawn and len(stuck := is_stuck.nonzero()[0]):
            few = level.only(stuck)
            best = best_splits(few, self._scan(few, order[stuck, draw.n_drawn :], min_leaf))
            yield _one_each(len(order), stuck, *best)

    def _scan(self, level: Level, features: Indexes, min_leaf: int) -> Iterator[Candidates]:
        n_slots = features.shape[1]
        lanes = Lanes.of(np.arange(n_slots), np.full(n_slots, self.has_gaps))
        drawn = features.T[lanes.feature]  # (lanes, nodes)
        columns = SortedColumns.group(
            self.X, self.ranks, lanes, level.rows, level.node, drawn.take(level.node, axis=1)
        )
        return replace(columns, drawn=drawn).candidates(level, min_leaf)


def _one_each(n_nodes: int, nodes: Indexes, splits: Splits, scores: Array) -> Candidates:
    """Offer these splits of these nodes, and nothing for the rest."""
    score, place = np.full((1, n_nodes), -np.inf), np.zeros(n_nodes, np.intp)
    score[0, nodes], place[nodes] = scores, np.arange(len(nodes))

    def describe(_: Indexes, node: Indexes) -> Splits:
        return Splits(splits.questions.take(place[node]), splits.next_value[place[node]])

    every = np.arange(n_nodes)
    return Candidates(score, splits.questions.feature[place][None], every, every, describe)
