"""A short cut for the scan, whose work would otherwise grow with the number of classes.

When a row crosses from the right side to the left, only its own class's term changes, by a step
that depends on how many of that class have crossed before it. List a level's rows class by class,
and those steps are the same for every feature. A scan just puts them in its own order and adds
them up.
"""

from collections.abc import Callable

import numpy as np

from cartlab.arrays import Floats, Indexes, places_within
from cartlab.tree.core.level import Level
from cartlab.tree.core.tally import running_sums

MANY = 4


def shortcut_for(level: Level) -> Callable[[Indexes], tuple[Floats, Floats]] | None:
    """If it applies: a function from the sorted rows to what `Cuts.terms` would give."""
    _, _, label, n_classes = level.amounts
    adds_up = level.amounts.are_counts and level.criterion.combine is np.add
    if label is None or n_classes < MANY or not adds_up:
        return None
    size, counts = level.summary.size, level.total.sums.astype(np.intp)  # (classes, nodes)
    term = level.criterion.term(np.arange(size.max() + 1.0))  # by count
    unit = 2.0 ** (int(np.frexp(term[-1])[1]) - 62)
    term = np.rint(term / unit).astype(np.int64)
    step, totals = np.diff(term), term[counts].sum(axis=0)
    n_crossed = places_within(counts.ravel())  # (rows,) by class, then node
    n_still_right = counts.repeat(counts.ravel()) - 1 - n_crossed
    left_gains, right_loses = step.take(n_crossed), -step.take(n_still_right)

    def terms(order: Indexes) -> tuple[Floats, Floats]:
        left, right = np.empty((2, *order.shape), np.int64)
        for column, by_class in enumerate(label.take(order).argsort(axis=1, kind="stable")):
            left[column][by_class], right[column][by_class] = left_gains, right_loses
        right[:, level.starts] += totals  # it begins with the whole node, and ends with nothing
        return running_sums(left, level.starts, totals) * unit, right.cumsum(
            axis=1, out=right
        ) * unit

    return terms
