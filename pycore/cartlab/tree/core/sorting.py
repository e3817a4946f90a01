"""Put each node's rows in order of value, for the scan."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cartlab.arrays import BLOCK, Array, Indexes, blocks, take_by_line
from cartlab.tree.core.level import Level


class SortedRows(NamedTuple):
    """For each column, a level's rows: one node after another, and each in order of value."""

    feature: Indexes  # (columns, nodes)
    order: Array  # (columns, rows) places in the level's sample
    rank: Array  # (columns, rows) the same for equal values, and higher for higher ones


class Presorted:
    """Some features of a table, sorted once for all the trees that grow on it."""

    def __init__(self, feature: Indexes, values: Array) -> None:
        self.feature = feature
        # Half-size places save memory on a large table, but NumPy has to widen them for each use.
        self.order: Array = np.empty(values.shape, np.int32 if values.size > 4 * BLOCK else np.intp)
        self.rank = np.zeros(values.shape, np.min_scalar_type(values.shape[1]))
        for block in blocks(*values.shape):
            self.order[block] = order = values[block].argsort(axis=1)
            ordered = take_by_line(values[block], order)
            self.rank[block, 1:] = (ordered[:, 1:] != ordered[:, :-1]).cumsum(axis=1)

    @cached_property
    def rank_by_row(self) -> Array:
        by_row = np.empty_like(self.rank)
        np.put_along_axis(by_row, self.order, self.rank, axis=1)
        return by_row


class Sorter:
    """Follows one growth down its levels. Where it can, it reuses the order of the level above."""

    def __init__(self, columns: Presorted) -> None:
        self._columns = columns
        self._above: tuple[Indexes, Array, Array] | None = None  # its ids, order and rank

    def sort(self, level: Level) -> SortedRows:
        columns, sample = self._columns, level.sample
        if level.drawn and (few := level.drawn.few_of(columns.feature)) is not None:
            return SortedRows(columns.feature[few], *_sort_afresh(columns, few, level))
        every = np.arange(len(columns.feature))[:, None].repeat(level.n_nodes, axis=1)
        if self._above:
            order, rank = _partition(*self._above, level)
        elif level.n_nodes == 1 and np.array_equal(sample.rows, np.arange(len(columns.order[0]))):
            order, rank = columns.order, columns.rank
        else:
            order, rank = _sort_afresh(columns, every, level)
        self._above = sample.ids, order, rank
        return SortedRows(columns.feature[every], order, rank)


def _partition(ids: Indexes, order: Array, rank: Array, level: Level) -> tuple[Array, Array]:
    """Part the rows of the level above among the children. They stay in order."""
    sample, n_rows = level.sample, len(level.sample.ids)
    # Rows that are now in leaves keep this place, which is past the end.
    place = np.full(ids.max() + 1, n_rows, order.dtype)
    place[sample.ids] = np.arange(n_rows)
    place = place.take(ids)
    # While the parents ascend, the rows are already in the order of their new nodes.
    restarts = level.starts[1:][sample.parent[1:] <= sample.parent[:-1]].tolist()
    new_order, new_rank = (np.empty((len(order), n_rows), old.dtype) for old in (order, rank))
    for block in blocks(*order.shape):
        moved = place.take(order[block]).ravel()
        for first, end in pairwise([0, *restarts, n_rows]):
            own = ((first <= moved) & (moved < end)).nonzero()[0].reshape(-1, end - first)
            # Nothing is clipped, but only in that mode does NumPy write straight to `out`.
            moved.take(own, out=new_order[block, first:end], mode="clip")
            rank[block].take(own, out=new_rank[block, first:end], mode="clip")
    return new_order, new_rank


def _sort_afresh(columns: Presorted, column: Indexes, level: Level) -> tuple[Array, Array]:
    """Sort each node's rows by its own columns (columns, nodes)."""
    by_row, sample = columns.rank_by_row, level.sample
    first_cell = (column * by_row.shape[1]).repeat(level.summary.size, axis=1)
    rank = by_row.take(first_cell + sample.rows)
    order = (rank + sample.node.astype(np.int64) * by_row.shape[1]).argsort(axis=1)
    return order, take_by_line(rank, order)
