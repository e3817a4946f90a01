"""Thresholds on numbers: put each node's rows in order, and try a cut after every row."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cartlab.arrays import Array, Indexes, blocks, places_within
from cartlab.tree.core import many_classes
from cartlab.tree.core.level import Level
from cartlab.tree.core.questions import Questions
from cartlab.tree.core.scoring import Candidates, Cuts, score_cuts
from cartlab.tree.core.sorting import Presorted, SortedRows, Sorter
from cartlab.tree.core.tally import running_sums
from cartlab.tree.core.thresholds import questions_between


class Scan:
    """The left side of every cut is a running sum along the sorted rows."""

    def __init__(self, X: Array, columns: Presorted) -> None:
        self._X, self._sorter = X, Sorter(columns)

    def candidates(self, level: Level) -> Iterator[Candidates]:
        """Cut i is after place i of the sorted rows. After a node's last, a side is empty."""
        rows, total, weight = self._sorter.sort(level), level.total, level.amounts.weight
        cuts, shortcut = Cuts(level, level.sample.node), many_classes.shortcut_for(level)
        left_size = places_within(level.summary.size) + 1  # (cuts,)
        questions, n_cuts = partial(self._questions, level, rows), len(left_size)
        if weight is None:  # then the sides weigh the same in every column
            sides = cuts.sides(left_size, left_size)
        for block in blocks(*rows.order.shape):
            order = rows.order[block].astype(np.intp, copy=False)  # (columns, cuts)
            if weight is not None:
                left_weight = running_sums(weight.take(order), level.starts, total.weight)
                sides = cuts.sides(left_size, left_weight)
            left_sums = (  # each (columns, cuts)
                running_sums(amounts, level.starts, totals)
                for amounts, totals in zip(level.amounts.in_order(order), total.sums, strict=True)
            )
            terms = shortcut(order) if shortcut else cuts.terms(left_sums)
            score = score_cuts(sides, terms)  # (columns × cuts,)
            rank = rows.rank[block].ravel()
            np.putmask(score[:-1], rank[:-1] == rank[1:], -np.inf)  # no cut parts equal values
            starts = np.arange(0, order.size, n_cuts)[:, None] + level.starts  # (columns, nodes)
            yield Candidates(score, starts, rows.feature[block], questions, block.start * n_cuts)

    def _questions(self, level: Level, rows: SortedRows, cut: Indexes) -> Questions:
        column, place = np.divmod(cut, len(level.sample.node))
        node = level.sample.node[place]
        first, feature = level.starts[node], rows.feature[column, node]
        places = np.array([first, place, place + 1, first + level.summary.size[node] - 1])
        values = self._X[level.sample.rows[rows.order[column, places]], feature]
        return questions_between(feature, values)
