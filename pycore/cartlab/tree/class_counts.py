"""Judge a split from nothing but its class counts."""

import math
from typing import Any, NamedTuple

import numpy as np

from cartlab.arrays import Floats
from cartlab.tree.core.impurity import CRITERIA
from cartlab.tree.core.nodes import ROUNDING
from cartlab.tree.options import one_of, refuse


def impurity(counts: Any, criterion: str = "gini") -> float:
    """The impurity of a group with these class counts. An empty group has none.

    Examples:
        >>> impurity([5, 5]), impurity([5, 5], "entropy"), impurity([3, 1], "error")
        (0.5, 1.0, 0.25)
    """
    measure = CRITERIA[one_of("criterion", criterion, CRITERIA)]
    group = _read(counts, 1, "a list of counts")
    return float(measure.impurity(group[:, None] / group.sum())[0]) if group.any() else 0.0


def split_gain(counts: Any, criterion: str = "gini") -> float:
    """The gain of a split, from a row of class counts for each branch.

    Examples:
        >>> round(split_gain([[40, 0], [40, 20]]), 6), split_gain([[40, 0], [40, 20]], "error")
        (0.053333, 0.0)
    """
    table = _read_table(counts)
    before = impurity(table.sum(axis=0), criterion)
    after = sum(row.sum() / table.sum() * impurity(row, criterion) for row in table)
    return float(before - after) if before - after > ROUNDING * before else 0.0


class ChiSquared(NamedTuple):
    """Pearson's test of whether branch and class are related.

    Attributes:
        statistic: How far the counts are from those expected if they are not.
        degrees_of_freedom: (branches - 1) times (classes - 1).
        p_value: About how often chance alone would give a statistic this large.
    """

    statistic: float
    degrees_of_freedom: int
    p_value: float


def chi_squared(counts: Any) -> ChiSquared:
    """Test a split, from a row of class counts for each branch. No continuity correction is made.

    Examples:
        >>> test = chi_squared([[6, 14], [14, 16]])
        >>> round(test.statistic, 3), round(test.p_value, 3)
        (1.389, 0.239)
    """
    table = _read_table(counts)
    table = table[:, table.any(axis=0)]
    freedom = max(len(table) - 1, 0) * max(table.shape[1] - 1, 0)
    if not freedom:
        return ChiSquared(0.0, 0, 1.0)
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    statistic = float(((table - expected) ** 2 / expected).sum())
    return ChiSquared(statistic, freedom, _upper_tail(statistic / 2, freedom))


def _upper_tail(x: float, freedom: int) -> float:
    """Q(freedom / 2, x), by Q(a + 1, x) = Q(a, x) + xᵃ e⁻ˣ / Γ(a + 1) from a = 0 or ½."""
    if x == 0:
        return 1.0
    tail = math.erfc(math.sqrt(x)) if freedom % 2 else 0.0
    shapes = (twice / 2 for twice in range(freedom % 2, freedom, 2))
    return min(1.0, tail + sum(math.exp(a * math.log(x) - x - math.lgamma(a + 1)) for a in shapes))


def _read_table(counts: Any) -> Floats:
    table = _read(counts, 2, "a list of counts for each branch")
    occupied: Floats = table[table.any(axis=1)]
    return occupied


def _read(counts: Any, n_dimensions: int, shape: str) -> Floats:
    array = np.asarray(counts, np.float64)
    if array.ndim != n_dimensions or not (np.isfinite(array) & (array >= 0)).all():
        refuse("counts", counts, f"{shape}, none of them negative")
    return array
