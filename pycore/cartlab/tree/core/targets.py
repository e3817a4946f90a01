"""The two things a tree can predict, classes and numbers, as the engine sees them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cartlab.arrays import Array, Floats, Indexes, Wholes
from cartlab.tree.core.impurity import GINI, Criterion
from cartlab.tree.core.level import TIE, Level, to_wholes


class Summary(NamedTuple):
    """What a tree remembers about the training rows in some nodes."""

    size: Indexes  # (nodes,)
    weight: Floats  # (nodes,)
    value: Floats  # (classes, nodes) the weight of each class, or (1, nodes) the mean
    impurity: Floats  # (nodes,)

    def take(self, nodes: Indexes) -> "Summary":
        size, weight, value, impurity = self
        return Summary(size[nodes], weight[nodes], value.take(nodes, 1), impurity[nodes])


@dataclass
class Classes:
    """A class for each row, numbered from 0."""

    y: Array
    weight: Array | None
    n_classes: int
    criterion: Criterion

    def summarise(self, rows: Indexes, node: Indexes, n_nodes: int) -> Summary:
        """Count the classes in each node."""
        cell = self.y[rows].astype(np.intp)
        cell *= n_nodes
        cell += node
        row_weight = None if self.weight is None else self.weight[rows]
        counts = np.bincount(cell, row_weight, self.n_classes * n_nodes).reshape(-1, n_nodes)
        value = counts.astype(np.float64, copy=False)
        size = np.bincount(node, None, n_nodes)
        weight = size.astype(np.float64) if row_weight is None else value.sum(axis=0)
        return Summary(size, weight, value, self.criterion.impurity(value / weight))

    def level(self, rows: Indexes, node: Indexes, summary: Summary) -> Level:
        """Prepare the nodes in `summary` for the split search."""
        size, weight, sums, impurity = summary
        label = self.y[rows]
        row_weight = None
        unit: Floats | float = 1.0
        if self.weight is not None:
            row_weight, unit = _whole_weights(self.weight.take(rows), node, len(size))
        if row_weight is not None and isinstance(unit, np.ndarray):  # the weights were scaled
            _, weight, sums, _ = Classes(
                label, row_weight.astype(np.float64), self.n_classes, self.criterion
            ).summarise(np.arange(len(rows)), node, len(size))
        cost = impurity * weight
        if self.criterion is GINI and self.n_classes == 2:
            # With two classes Gini is twice the variance of the 0/1 label, so one sum will do.
            amount = label if row_weight is None else label * row_weight
            return Level(
                GINI, rows, node, None, amount, row_weight,
                size, weight, sums[1:], unit * 2, cost * (TIE / 2),
            )  # fmt: skip
        return Level(
            self.criterion, rows, node, label, row_weight, row_weight,
            size, weight, sums, unit, cost * TIE,
        )  # fmt: skip


@dataclass
class Numbers:
    """A number for each row, scored by squared error."""

    y: Floats
    weight: Array | None

    def summarise(self, rows: Indexes, node: Indexes, n_nodes: int) -> Summary:
        """Find the mean and variance in each node."""
        row_weight = None if self.weight is None else self.weight.take(rows)
        size = np.bincount(node, minlength=n_nodes)
        total = size if row_weight is None else np.bincount(node, row_weight, n_nodes)
        weight = total.astype(np.float64, copy=False)
        origin, mean, y = means_from_within(self.y.take(rows), node, weight, row_weight)
        y -= mean.take(node)
        variance = np.bincount(node, _weigh(y * y, row_weight), n_nodes) / weight
        return Summary(size, weight, (origin + mean)[None], variance)

    def level(self, rows: Indexes, node: Indexes, summary: Summary) -> Level:
        """Prepare the nodes in `summary` for the split search."""
        size, weight, mean, variance = summary
        residual = self.y.take(rows) - mean[0].take(node)
        row_weight = None
        weight_unit: Floats | float = 1.0
        if self.weight is not None:
            row_weight, weight_unit = _whole_weights(self.weight.take(rows), node, len(size))
            weight = np.bincount(node, row_weight, len(size)).astype(np.float64)
            residual *= row_weight
        amount, amount_unit = to_wholes(residual, node, len(size))
        sums = np.bincount(node, amount, len(size))[None].astype(np.float64, copy=False)
        tolerance = TIE * (np.sqrt(variance) / amount_unit) ** 2 * weight
        unit = amount_unit * weight_unit * amount_unit
        return Level(
            GINI, rows, node, None, amount, row_weight, size, weight, sums, unit, tolerance
        )


Target = Classes | Numbers


def means_from_within(
    y: Floats, node: Indexes, weight: Array, row_weight: Floats | None = None
) -> tuple[Floats, Floats, Floats]:
    """One of each node's own values; then the node's mean and every `y`, measured from that.

    This keeps the digits of 1e9 + 1, and gives equal values a variance of exactly zero.
    """
    origin = np.empty(len(weight))
    origin[node] = y
    offset = origin.take(node)
    np.subtract(y, offset, offset)
    return origin, np.bincount(node, _weigh(offset, row_weight), len(weight)) / weight, offset


def _weigh(values: Floats, weight: Floats | None) -> Floats:
    return values if weight is None else values * weight


def _whole_weights(weight: Array, node: Indexes, n_nodes: int) -> tuple[Wholes, Floats | float]:
    if weight.dtype == np.int64:  # counts, from a bootstrap sample
        return weight, 1.0
    wholes, unit = to_wholes(weight, node, n_nodes)
    return np.maximum(wholes, 1), unit  # no row may round away to nothing
