"""Thresholds on numbers: put each node's rows in order, and try a cut after every row."""

from collections.abc import Iterator
from functools import partial
from itertools import repeat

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
        rows, total, weight = self._sorter.sort(level), level.total, level.amounts.weight
        cuts, shortcut = Cuts(level, level.sample.node), many_classes.shortcut_for(level)
        left_size = places_within(level.summary.size) + 1
        if weight is None:
            sides = cuts.sides(left_size, left_size)
        questions, n_rows = partial(self._questions, level, rows), len(left_size)
        for block in blocks(*rows.order.shape):
            order, rank = rows.order[block].astype(np.intp, copy=False), rows.rank[block].ravel()
            if weight is not None:
                sides = cuts.sides(
                    left_size, running_sums(weight.take(order), level.starts, total.weight)
                )
            left_sums = map(
                running_sums, level.amounts.in_order(order), repeat(level.starts), total.sums
            )
            score = score_cuts(sides, shortcut(order) if shortcut else cuts.terms(left_sums))
            np.putmask(score[:-1], rank[:-1] == rank[1:], -np.inf)  # no cut parts equal values
            starts = np.arange(0, order.size, n_rows)[:, None] + level.starts
            yield Candidates(score, starts, rows.feature[block], questions, block.start * n_rows)

    def _questions(self, level: Level, rows: SortedRows, cut: Indexes) -> Questions:
        column, place = np.divmod(cut, len(level.sample.node))
        node = level.sample.node[place]
        first, feature = level.starts[node], rows.feature[column, node]
        places = np.array([first, place, place + 1, first + level.summary.size[node] - 1])
        values = self._X[level.sample.rows[rows.order[column, places]], feature]
        return questions_between(feature, values)
