"""The two things a tree can predict, classes and numbers, as the engine sees them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cartlab.arrays import Array, Floats, Indexes
from cartlab.tree.core.impurity import GINI, SQUARED_ERROR, Criterion
from cartlab.tree.core.tally import Amounts, quantise

Unit = Floats | float


class Summary(NamedTuple):
    """What a tree remembers about the training rows in some nodes."""

    size: Indexes  # (nodes,)
    weight: Array  # (nodes,)
    value: Array  # (classes, nodes) the weight of each class, or (1, nodes) the mean
    impurity: Floats  # (nodes,)

    def take(self, nodes: Indexes) -> "Summary":
        size, weight, value, impurity = self
        return Summary(size[nodes], weight[nodes], value.take(nodes, axis=1), impurity[nodes])


@dataclass
class Classes:
    """A class for each row, numbered from 0."""

    y: Array
    weight: Array | None
    n_classes: int
    criterion: Criterion

    def take(self, rows: Indexes) -> "Classes":
        return Classes(self.y.take(rows), _take(self.weight, rows), self.n_classes, self.criterion)

    def summarise(self, node: Indexes, n_nodes: int) -> Summary:
        """Count the classes in each node."""
        size, weight, counts = Amounts(self.weight, None, self.y, self.n_classes).tally(
            node, n_nodes
        )
        return Summary(size, weight, counts, self.criterion.impurity(counts / weight))

    def amounts(self, node: Indexes, summary: Summary) -> tuple[Amounts, Unit]:
        """What the search adds up; and what a purity of 1 then stands for in each node."""
        weight, unit = _whole_weights(self.weight, node, len(summary.size))
        if self.criterion is GINI and self.n_classes == 2:
            # With two classes Gini is twice the variance of the 0/1 label, so one sum will do.
            return Amounts(weight, _weigh(self.y, weight), self.y, 2), 2 * unit
        return Amounts(weight, None, self.y, self.n_classes), unit


@dataclass
class Numbers:
    """A number for each row, scored by squared error."""

    y: Floats
    weight: Array | None
    criterion: Criterion = SQUARED_ERROR

    def take(self, rows: Indexes) -> "Numbers":
        return Numbers(self.y.take(rows), _take(self.weight, rows))

    def summarise(self, node: Indexes, n_nodes: int) -> Summary:
        """Find the mean and variance in each node."""
        # Measuring from one of the node's own values keeps the digits of 1e9 + 1, and gives equal
        # values a variance of exactly zero.
        origin = np.zeros(n_nodes)
        origin[node] = self.y
        y = self.y - origin.take(node)
        size, weight, sums = Amounts(self.weight, _weigh(y, self.weight)).tally(node, n_nodes)
        mean = sums[0] / weight
        y -= mean.take(node)
        variance = np.bincount(node, _weigh(y * y, self.weight), n_nodes) / weight
        return Summary(size, weight, (origin + mean)[None], variance)

    def amounts(self, node: Indexes, summary: Summary) -> tuple[Amounts, Unit]:
        """What the search adds up; and what a purity of 1 then stands for in each node."""
        weight, weight_unit = _whole_weights(self.weight, node, len(summary.size))
        residual = _weigh(self.y - summary.value[0].take(node), weight)
        amount, unit = quantise(residual, node, len(summary.size))
        return Amounts(weight, amount), unit * weight_unit * unit


Target = Classes | Numbers


def _take(weight: Array | None, rows: Indexes) -> Array | None:
    return None if weight is None else weight.take(rows)


def _weigh(values: Array, weight: Array | None) -> Array:
    return values if weight is None else values * weight


def _whole_weights(weight: Array | None, node: Indexes, n: int) -> tuple[Array | None, Unit]:
    if weight is None or weight.dtype.kind == "i":  # the counts of a bootstrap sample
        return weight, 1.0
    whole, unit = quantise(weight, node, n)
    return np.maximum(whole, 1), unit  # no row may round away to nothing
