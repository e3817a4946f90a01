"""Ask many trees at once. For a few rows, a pass per tree would be nearly all overhead."""

from collections.abc import Iterator, Sequence
from operator import is_

import numpy as np

from cartlab.arrays import Array, Floats, Indexes
from cartlab.tree.base import DecisionTree
from cartlab.tree.core.questions import Questions
from cartlab.tree.core.walk import Routes

_WALKS_AT_ONCE = 1 << 14
FEW_ROWS = _WALKS_AT_ONCE // 8
"""Up to this many, trees are worth joining."""


class Joined:
    """Some trees' nodes, end to end. A known `max_depth` saves measuring them."""

    def __init__(self, members: Sequence[DecisionTree], max_depth: int = 0) -> None:
        self._trees = trees = [member.tree_ for member in members]
        sizes = np.array([len(tree) for tree in trees], np.intp)
        self._roots: Indexes = sizes.cumsum() - sizes
        self._routes = Routes.of(
            Questions.join([tree.questions for tree in trees]),
            np.concatenate([tree.first_child for tree in trees]) + self._roots.repeat(sizes),
            max_depth or max(len(tree.levels) for tree in trees) - 1,
        )
        self._outputs = np.concatenate([member._outputs for member in members])

    def holds(self, members: Sequence[DecisionTree]) -> bool:
        """Whether these are still the trees that were joined."""
        trees = [member.tree_ for member in members]
        return len(trees) == len(self._trees) and all(map(is_, trees, self._trees))

    def outputs(self, matrix: Array, has_gaps: bool) -> Iterator[Floats]:
        """Each tree's output for each row (trees, rows, values), some trees at a time."""
        at_once = _WALKS_AT_ONCE // max(1, len(matrix)) or 1
        for first in range(0, len(self._roots), at_once):
            roots = self._roots[first : first + at_once]
            yield self._outputs.take(self._routes.from_roots(matrix, roots, has_gaps=has_gaps), 0)


def outputs_of(member: DecisionTree, matrix: Array, has_gaps: bool) -> Floats:
    """One tree's output for each row (rows, values): its leaf's probabilities, or its mean."""
    return member._outputs.take(member.tree_.leaves_of(matrix, has_gaps=has_gaps), axis=0)
