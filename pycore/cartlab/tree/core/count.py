"""Thresholds on columns with few values: count the rows at each value, then scan the counts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from cartlab.arrays import Array, Bools, Floats, Indexes, distinct
from cartlab.tree.core.impurity import terms_of_sides
from cartlab.tree.core.level import Level
from cartlab.tree.core.scan import RANK, SortedColumns
from cartlab.tree.core.search import Candidates, Columns, Lanes, Splits, blocks

WIDTHS = (4, 16, 64)
"""Columns are counted together with others that have about as many values."""

SAMPLE = 1000
"""How many rows are looked at to guess whether a column has few values."""


class Coded(NamedTuple):
    """A column as a short list of values, and each row's place in that list."""

    values: Array  # ascending, missing last
    codes: Array


def few_valued(X: Array, features: Indexes) -> dict[int, Coded]:
    """Those of the features that have few enough values to count."""
    if len(X) < 2 * SAMPLE:
        return {}
    sample = np.sort(X[:: len(X) // SAMPLE].T[features])
    n_values = 1 + (sample[:, 1:] > sample[:, :-1]).sum(axis=1)
    found = {}
    for feature in features[n_values <= WIDTHS[-1]].tolist():
        column = X[:, feature].copy()
        if len(values := distinct(column)) <= WIDTHS[-1]:
            codes = np.full(len(X), len(values) - 1, np.uint8)
            for value in values[:-1]:
                codes -= (column <= value).view(np.uint8)
            found[feature] = Coded(values, codes)
    return found


@dataclass(slots=True)
class CountedColumns:
    """For each lane, every row's value as its place in a short list of values."""

    X: Array
    lanes: Lanes
    values: Floats  # (lanes, width)
    codes: Array  # (lanes, rows of X)

    @staticmethod
    def encode(X: Array, lanes: Lanes, found: dict[int, Coded]) -> "CountedColumns":
        """Stack the columns that `few_valued` found."""
        width = max(len(found[feature].values) for feature in lanes.feature.tolist())
        values = np.zeros((len(lanes.feature), width))
        codes = np.zeros((len(lanes.feature), len(X)), np.uint8)
        for lane, feature in enumerate(lanes.feature.tolist()):
            listed, codes[lane] = found[feature]
            if lanes.missing_first[lane]:
                listed, codes[lane] = np.roll(listed, 1), (codes[lane] + 1) % len(listed)
            values[lane, : len(listed)] = listed
        return CountedColumns(X, lanes, values, codes)

    def candidates(self, level: Level, min_leaf: int) -> Iterator[Candidates]:
        """Score a cut after every value that occurs in a node."""
        n_nodes, width = len(level.size), self.values.shape[1]
        n_cells = n_nodes * width
        first_cell = level.node * width
        node = np.arange(n_nodes).repeat(width)
        for block in blocks(len(self.codes), n_cells * len(level.sums)):
            tallies = [
                level.tally(first_cell + codes, n_cells) for codes in self._here(level, block)
            ]
            size, weight, sums = (np.array(part, np.int64) for part in zip(*tallies, strict=True))
            left_size = _running(size, width)
            left_sums = _running(sums, width).swapaxes(0, 1)
            sides = terms_of_sides(level.criterion, left_sums, level.sums.repeat(width, axis=1))
            left_weight = _running(weight, width) * 1.0
            score = level.score(sides, left_weight, level.weight.repeat(width) - left_weight, node)
            too_small = (left_size < min_leaf) | (left_size > (level.size - min_leaf).repeat(width))
            np.putmask(score, too_small | (size == 0), -np.inf)
            describe = partial(self._describe, block.start, size.reshape(-1, n_nodes, width) > 0)
            starts = np.arange(0, n_cells, width)
            yield Candidates(score, self.lanes.feature[block], node, starts, describe)

    def follow(self, level: Level, branch: Array) -> Columns:
        """Go on counting until the table of counts outgrows the rows; then sort what is left."""
        width = self.values.shape[1]
        if len(level.size) * width * len(level.sums) <= len(level.rows):
            return self
        entries = np.empty((len(self.codes), len(level.rows)), np.int64)
        small = np.min_scalar_type(len(level.size) * width)  # NumPy sorts 16 bits in linear time
        first_cell = (level.node * width).astype(small)
        for lane, codes in zip(entries, self.codes, strict=True):
            cell = first_cell + codes.take(level.rows)
            lane[:] = (cell.astype(np.int64) << RANK | level.rows).take(cell.argsort(kind="stable"))
        return SortedColumns(self.X, self.lanes, entries)

    def _here(self, level: Level, block: slice) -> Array:
        codes = self.codes[block]
        return codes if len(level.rows) == len(self.X) else codes.take(level.rows, axis=1)

    def _describe(self, first_lane: int, occurs: Bools, lane: Indexes, position: Indexes) -> Splits:
        width = self.values.shape[1]
        node, code = np.divmod(position, width)
        next_code = (occurs[lane, node] & (np.arange(width) > code[:, None])).argmax(axis=1)
        lane = lane + first_lane
        low, high = self.values[lane, code], self.values[lane, next_code]
        return self.lanes.cuts(lane, self.lanes.feature[lane], low, high)


def _running(table: Array, width: int) -> Array:
    """Cumulative sums over each node's `width` values."""
    return table.reshape(-1, width).cumsum(axis=1).reshape(table.shape)
