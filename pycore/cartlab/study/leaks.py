"""Find columns that give the target away."""

import numpy as np

from cartlab.arrays import Array, Floats, Indexes
from cartlab.data.seeded import Seeded
from cartlab.data.table import Column, Table
from cartlab.study.profile import Profile, unevenness
from cartlab.study.split import Split
from cartlab.tree.base import DecisionTree
from cartlab.tree.core.nodes import Tree

_FEWEST_ROWS, _MOST_ROWS, _DEPTH = 20, 4_000, 7
_ERROR_LEFT = 0.025
"""A column is suspect if, by itself, it leaves less than this share of the baseline's error."""


def giveaways(model: DecisionTree, X: Table, y: Array, split: Split) -> list[str]:
    """Grow a tree on each column alone, and try it on other rows."""
    if len(y) < _FEWEST_ROWS:
        return []
    is_class = model.kind == "classifier"
    rows = Seeded(1).permutation(len(y))[:_MOST_ROWS]
    is_tried = split.dealt(y, 3, 1, stratify=is_class)[rows] == 0
    grown_on, tried_on = rows[~is_tried], rows[is_tried]
    classes = set(y[grown_on].tolist()) if is_class else set()
    if is_class:  # no column could tell a class that the tree has not met
        tried_on = tried_on[np.array([label in classes for label in y[tried_on].tolist()], bool)]
    if not (len(grown_on) and len(tried_on)):
        return []
    # Each question may part just one class from the rest.
    alone = model.unfitted(max_depth=max(_DEPTH, len(classes)), categorical_split="multiway")
    found = []
    for column in X.columns:
        if not _sorts_the_target(Column(column.name, column.values[rows]), y[rows], is_class):
            continue
        tree = alone.fit(Table([column])[grown_on], y[grown_on]).tree_
        tried = tried_on
        if is_class and column.kind == "numeric":
            tried = _off_the_lines(column.values, grown_on, tried_on, tree)
        errors = alone.errors_by_node(Table([column])[tried], y[tried])
        if errors[tree.is_leaf].sum() < _ERROR_LEFT * errors[0]:
            found.append(column.name)
    return found


def _sorts_the_target(column: Column, y: Array, is_class: bool) -> bool:
    """A quick test that every giveaway passes, and few other columns do."""
    return unevenness(y[Profile(column).codes.argsort(kind="stable")], is_class=is_class) < 0.75


def _off_the_lines(values: Floats, grown_on: Indexes, tried_on: Indexes, tree: Tree) -> Indexes:
    """Without the few rows that fall between the two neighbours of a threshold."""
    met, tried = np.sort(values[grown_on]), values[tried_on]
    lines = met.searchsorted(tree.questions.threshold[~tree.is_leaf], "right")
    below = met.searchsorted(tried)
    is_on_a_line = np.bincount(lines, minlength=len(met) + 1).astype(bool)[below] & (
        below == met.searchsorted(tried, "right")
    )
    return tried_on[~is_on_a_line] if 5 * is_on_a_line.sum() < len(tried) else tried_on
