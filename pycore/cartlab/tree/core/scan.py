"""Thresholds on columns with many values: sort once, then scan the rows of a level in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from cartlab.arrays import Array, Floats, Indexes, Wholes, sort_rows
from cartlab.tree.core.impurity import terms_of_sides
from cartlab.tree.core.level import Level, running_sums
from cartlab.tree.core.many_classes import Steps
from cartlab.tree.core.search import Candidates, Lanes, Splits, blocks

RANK = np.int64(32)
ROW = np.int64(0xFFFFFFFF)
"""An entry is `rank << RANK | row`. Equal values share a rank, so it tells where a cut can go."""

MOST_GROUPED = (1 << 21) - 2
"""Up to this many rows, a node, a rank and a row fit in 63 bits together."""

_HIGH_HALF = int(np.little_endian)


class Ranks(NamedTuple):
    """Each value's place among the different values of its column, from 1 up."""

    of: Array  # (rows, features)
    missing: int  # the rank of a missing value, after all the others
    has_ties: bool

    @staticmethod
    def within(X: Array) -> "Ranks":
        ranks = np.empty(X.shape, np.min_scalar_type(len(X) + 1))
        for block in blocks(*X.shape[::-1]):
            order, values = sort_rows(np.ascontiguousarray(X.T[block]))
            counted = _rank_sorted(values, np.empty(values.shape, np.int64)) + 1
            np.put_along_axis(
                ranks.T[block], order, np.where(values == values, counted, len(X) + 1), 1
            )
        return Ranks(ranks, len(X) + 1, bool((ranks.max(axis=0) != len(X)).any()))


@dataclass(slots=True)
class SortedColumns:
    """For each lane, the level's rows grouped by node and, within a node, in order of value."""

    X: Array
    lanes: Lanes
    entries: Wholes  # (lanes, rows)
    has_ties: bool = True
    drawn: Indexes | None = None  # (lanes, nodes) the features, if each node drew its own

    @staticmethod
    def sort(X: Array, lanes: Lanes, rows: Indexes) -> "SortedColumns":
        """Sort the rows of the root. No later level sorts again."""
        entries = np.empty((len(lanes.feature), len(rows)), np.int64)
        for block in blocks(*entries.shape):
            values = X.T[lanes.feature[block]]
            if len(rows) < len(X):
                values = values.take(rows, axis=1)
            order, values = sort_rows(values)
            ranks = _rank_sorted(values, entries[block])
            ranks <<= RANK
            ranks |= rows.take(order) if len(rows) < len(X) else order
        has_ties = bool((entries[:, -1] >> RANK < len(rows) - 1).any())
        for lane in lanes.missing_first.nonzero()[0]:
            n_missing = np.count_nonzero(np.isnan(X[rows, lanes.feature[lane]]))
            entries[lane] = np.roll(entries[lane], n_missing)
        return SortedColumns(X, lanes, entries, has_ties)

    @staticmethod
    def group(
        X: Array, ranks: Ranks, lanes: Lanes, rows: Indexes, node: Indexes, feature: Indexes
    ) -> "SortedColumns":
        """Sort rows that are in several nodes, by their `feature` (lanes, rows or 1)."""
        row_bits, rank_bits = (np.int64(n.bit_length()) for n in (len(X), ranks.missing))
        rank = ranks.of.ravel().take(feature + rows * X.shape[1], mode="clip")
        if lanes.has_gaps:
            rank[lanes.missing_first] %= ranks.missing
        entries = np.left_shift(rank, row_bits, dtype=np.int64)
        entries |= np.left_shift(node, row_bits + rank_bits, dtype=np.int64) | rows
        entries.sort(axis=1)
        ranked = (entries >> row_bits) << RANK if ranks.has_ties else 0
        entries &= (1 << row_bits) - 1
        entries |= ranked
        return SortedColumns(X, lanes, entries, ranks.has_ties)

    def candidates(self, level: Level, min_leaf: int) -> Iterator[Candidates]:
        """Score a cut after every row. The left side's sums are running sums along the lane."""
        size = level.size
        node = np.arange(len(size)).repeat(size)
        ends = np.add.accumulate(size)
        starts = ends - size
        left_size = (np.arange(1, len(node) + 1) - starts.repeat(size)).astype(np.float64)
        right_size = size.astype(np.float64).repeat(size) - left_size
        too_small = np.minimum(left_size, right_size) < float(min_leaf)
        parent_sums = [level.sums[0].repeat(size)] if len(level.sums) == 1 else None
        label, amount = self._by_row(level, level.label), self._by_row(level, level.amount)
        row_weight, steps = self._by_row(level, level.row_weight), Steps.of(level)
        for block in blocks(*self.entries.shape):
            entries = self.entries[block]
            rows = _rows(entries)
            left_weight, right_weight = left_size, right_size
            if row_weight is not None:
                left_weight = running_sums(_look_up(row_weight, rows), starts, level.weight).astype(
                    np.float64
                )
                right_weight = level.weight.repeat(size) - left_weight
            if steps is not None and label is not None:
                sides = steps.terms(label.take(rows), starts, size)
            else:
                left_sums = _left_sums(level, label, amount, rows, starts)
                sides = terms_of_sides(level.criterion, left_sums, parent_sums or _spread(level))
            score = level.score(sides, left_weight, right_weight, node)
            barred = too_small[None].repeat(len(entries), 0).ravel()
            if self.has_ties:  # no cut can part equal values
                ranks = entries.ravel().view(np.int32)[_HIGH_HALF::2]
                barred[:-1] |= ranks[:-1] == ranks[1:]
            np.putmask(score, barred, -np.inf)
            describe = partial(self._describe, block.start, rows, node)
            feature = (self.lanes.feature if self.drawn is None else self.drawn)[block]
            yield Candidates(score, feature, node, starts, describe)

    def follow(self, level: Level, branch: Array) -> "SortedColumns":
        """Deal each lane's rows out by branch. They stay in order, so nothing needs sorting."""
        n_branches = branch.item(-1) + 1
        side = np.zeros(len(self.X), np.min_scalar_type(n_branches))  # 0: now in a leaf
        side[level.rows] = (branch + 1).astype(side.dtype)[level.node]
        # The shorter lanes overwrite the old ones from the front, behind the block being read.
        n_lanes, n_rows = len(self.entries), len(level.rows)
        dealt = self.entries.ravel()[: n_lanes * n_rows].reshape(n_lanes, n_rows)
        for block in blocks(*self.entries.shape):
            entries = self.entries[block]
            sides = _look_up(side, _rows(entries).ravel())
            hands = [
                entries.take((sides == b).nonzero()[0], mode="clip").reshape(len(entries), -1)
                for b in range(1, n_branches + 1)
            ]
            np.concatenate(hands, 1, dealt[block])
        self.entries = dealt
        return self

    def _by_row(self, level: Level, values: Array | None) -> Array | None:
        if values is None or len(values) == len(self.X):
            return values
        by_row = np.empty(len(self.X), values.dtype)
        by_row[level.rows] = values
        return by_row

    def _describe(
        self, first_lane: int, rows: Indexes, node: Indexes, lane: Indexes, position: Indexes
    ) -> Splits:
        following = position + (1 - rows.shape[1])  # counted from the end, so never out of range
        low, high = rows[lane, position], rows[lane, following]
        lane = lane + first_lane if first_lane else lane
        feature = (
            self.lanes.feature[lane] if self.drawn is None else self.drawn[lane, node[position]]
        )
        return self.lanes.cuts(lane, feature, self.X[low, feature], self.X[high, feature])


def _rank_sorted(values: Array, ranks: Wholes) -> Wholes:
    """Fill `ranks` for sorted lanes, from 0. All missing values share one."""
    ranks[:, 0] = 0
    ranks[:, 1:] = (values[:, 1:] != values[:, :-1]) & ~np.isnan(values[:, :-1])
    return np.add.accumulate(ranks, axis=1, out=ranks)


def _rows(entries: Wholes) -> Indexes:
    return (entries & ROW).astype(np.intp, copy=False)


def _look_up(by_row: Array, rows: Indexes) -> Array:
    """Nothing is ever clipped, but in that mode NumPy copes better with a table past the cache."""
    return by_row.take(rows, mode="clip")


def _left_sums(
    level: Level, label: Array | None, amount: Array | None, rows: Indexes, starts: Indexes
) -> Iterator[Wholes]:
    """The first sum to the left of every cut, then the second sum, and so on."""
    amounts = None if amount is None else _look_up(amount, rows)
    labels = None if label is None else label.take(rows)
    for k in range(len(level.sums)):
        if labels is not None:
            own = labels == k if amounts is None else (labels == k) * amounts
            yield running_sums(own, starts, level.sums[k])
        elif amounts is not None:
            yield running_sums(amounts, starts, level.sums[k])


def _spread(level: Level) -> Iterator[Floats]:
    """Each sum of each node, once for every cut in the node."""
    return (sums.repeat(level.size) for sums in level.sums)
