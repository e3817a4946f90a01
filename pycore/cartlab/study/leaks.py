"""Find columns that give the target away."""

import numpy as np

from cartlab.arrays import Array
from cartlab.data.seeded import Seeded
from cartlab.data.table import Table
from cartlab.tree.base import DecisionTree

_FEWEST_ROWS, _MOST_ROWS = 20, 4_000
_ERROR_LEFT = 0.025
"""A column is suspect if, by itself, it leaves less than this share of the baseline's error."""


def giveaways(model: DecisionTree, X: Table, y: Array) -> list[str]:
    """Grow a tree on each column alone, and try it on other rows."""
    if len(y) < _FEWEST_ROWS:
        return []
    rows = Seeded(1).permutation(len(y))[:_MOST_ROWS]
    grown_on, tried_on = np.split(rows, [len(rows) * 2 // 3])
    found = []
    for column in X.columns:
        alone = Table([column])
        tree = model.unfitted(max_depth=7).fit(alone[grown_on], y[grown_on])
        errors = tree.errors_by_node(alone[tried_on], y[tried_on])
        on_the_line = model.kind == "classifier" and errors[0] >= _FEWEST_ROWS  # one row may be
        if errors[tree.tree_.is_leaf].sum() - on_the_line < _ERROR_LEFT * errors[0]:
            found.append(column.name)
    return found
