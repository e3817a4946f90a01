"""One level of a growing tree: the nodes that are about to be split, and their rows."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from cartlab.arrays import Array, Floats, Indexes, Wholes
from cartlab.tree.core.draws import Draw
from cartlab.tree.core.impurity import Criterion, score_splits

TIE = 1e-10
"""Gains closer than this share of the parent's impurity count as equal."""


class Tally(NamedTuple):
    """What some groups of rows add up to."""

    size: Array  # (groups,) rows
    weight: Array  # (groups,)
    sums: Array  # (sums, groups)


@dataclass(slots=True)
class Level:
    """Every row adds its `amount` to one of its node's sums: the one numbered `label`.

    Amounts and weights are whole numbers (see `to_wholes`), so adding them up is exact. The order
    of addition cannot change a result, and every machine grows the same tree.
    """

    criterion: Criterion
    rows: Indexes  # (rows,) ascending
    node: Indexes  # (rows,) the node that each row is in
    label: Array | None  # (rows,) None when there is a single sum
    amount: Array | None  # (rows,) None when every amount is 1
    row_weight: Wholes | None  # (rows,) None when every weight is 1
    size: Indexes  # (nodes,)
    weight: Floats  # (nodes,)
    sums: Floats  # (sums, nodes)
    unit: Floats | float  # (nodes,) turns a rise in purity into weight times gain
    tolerance: Floats  # (nodes,) purities this close are tied
    lightest: Floats | None = None  # (nodes,) the least weight that a child may have
    draw: Draw | None = None

    def only(self, nodes: Indexes) -> "Level":
        """The level with just these nodes."""
        kept, node = keep_rows(np.arange(len(self.rows)), self.node, nodes, len(self.size))
        by_row = ("rows", "label", "amount", "row_weight")
        by_node = ("size", "weight", "sums", "unit", "tolerance", "lightest")
        parts: dict[str, Any] = {
            name: values[..., places]
            for names, places in ((by_row, kept), (by_node, nodes))
            for name in names
            if isinstance(values := getattr(self, name), np.ndarray)
        }
        return replace(self, node=node, draw=self.draw and self.draw.take(nodes), **parts)

    def tally(self, group: Indexes, n_groups: int) -> Tally:
        """Add up the rows by `group` (rows,)."""
        if self.label is None:
            size = np.bincount(group, minlength=n_groups)
            weighted = self.row_weight is not None
            weight = np.bincount(group, self.row_weight, n_groups) if weighted else size
            return Tally(size, weight, np.bincount(group, self.amount, n_groups)[None])
        cell = np.multiply(self.label, n_groups, dtype=np.intp)
        cell += group
        sums = np.bincount(cell, self.amount, len(self.sums) * n_groups).reshape(-1, n_groups)
        weight = sums.sum(axis=0)
        size = weight if self.amount is None else np.bincount(group, minlength=n_groups)
        return Tally(size, weight, sums)

    def score(
        self, sides: tuple[Floats, Floats], left_weight: Floats, right_weight: Floats, node: Indexes
    ) -> Floats:
        """Score two-way splits of `node`."""
        score = score_splits(self.criterion, sides, left_weight, right_weight)
        if self.lightest is not None:
            too_light = np.minimum(left_weight, right_weight) < self.lightest[node]
            np.copyto(score, -np.inf, where=too_light)
        return score

    def improvement(self, score: Floats) -> Floats:
        """Weight times gain, for one split score per node."""
        return (score - self.criterion.purity(self.sums, self.weight)) * self.unit


def to_wholes(values: Floats, node: Indexes, n_nodes: int) -> tuple[Wholes, Floats]:
    """Scale and round `values` to whole numbers; also return what 1 stands for in each node.

    Each node gets the finest power of two that keeps its total under 2⁵², where floats are exact.
    """
    _, exponent = np.frexp(np.bincount(node, np.abs(values), n_nodes))
    exponent -= 52
    return np.rint(np.ldexp(values, -exponent.take(node))).astype(np.int64), np.ldexp(1.0, exponent)


def running_sums(values: Array, starts: Indexes, totals: Array) -> Wholes:
    """Cumulative sums along the last axis that start afresh with each node. Overwrites `values`.

    The nodes begin at `starts` and add up to `totals`. Taking each total off the next node's
    first value lets a single pass serve the whole level.
    """
    sums = values.astype(np.int64, copy=False)
    if len(starts) > 1:
        firsts = starts[1:]
        sums[..., firsts] = sums.take(firsts, -1) - totals[:-1].astype(np.int64)
    return np.add.accumulate(sums, axis=-1, out=sums)


def keep_rows(rows: Indexes, node: Indexes, kept: Indexes, n_nodes: int) -> tuple[Indexes, Indexes]:
    """The rows in the `kept` nodes, and the place of each row's node among the kept."""
    place = np.empty(n_nodes, np.intp)
    place.fill(-1)
    place[kept] = np.arange(len(kept))
    new_node = place[node]
    if len(kept) == n_nodes:
        return rows, new_node
    staying = (new_node >= 0).nonzero()[0]
    return rows[staying], new_node[staying]
