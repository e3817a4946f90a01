"""Send rows down to their leaves, in one tree or in many that are stored end to end."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cartlab.arrays import Array, Bools, Indexes
from cartlab.tree.core.questions import Questions

CHUNK = 8192
"""How many rows walk a tree together: few enough to stay in the processor's cache."""


@dataclass(slots=True)
class Routes:
    """All that prediction needs to know of some nodes."""

    questions: Questions
    first_child: Indexes  # a leaf is its own first child
    is_inner: Bools
    depth: int  # of the deepest leaf
    only_thresholds: bool

    @staticmethod
    def of(questions: Questions, first_child: Indexes, depth: int) -> "Routes":
        is_inner = questions.n_branches > 0
        return Routes(questions, first_child, is_inner, depth, questions.only_thresholds())

    def from_root(self, X: Array, *, has_gaps: bool) -> Indexes:
        """The leaf that each row of `X` ends in, starting from node 0."""
        plain = self.only_thresholds and not has_gaps
        if plain and len(X) == 1:
            return np.array([self._walk_one(X[0].tolist())])
        leaves = np.zeros(len(X), np.intp)
        for start in range(0, len(X), CHUNK):
            rows, node = X[start : start + CHUNK], leaves[start : start + CHUNK]
            levels = self.depth
            if plain and levels:  # every row is asked the same, so nothing needs looking up
                value = rows[:, self.questions.feature.item(0)]
                np.add(self.questions.answer(_ROOT, value, plain=True), 1, node)
                levels -= 1
            self._walk(rows, np.arange(0, rows.size, X.shape[1]), node, levels, plain)
        return leaves

    def from_roots(self, X: Array, roots: Indexes, *, has_gaps: bool) -> Indexes:
        """The leaves (roots, rows) that the rows of `X` end in, starting from each root."""
        node = roots.repeat(len(X))
        first_cell = np.arange(0, X.size, X.shape[1])[None].repeat(len(roots), 0).ravel()
        self._walk(X, first_cell, node, self.depth, self.only_thresholds and not has_gaps)
        return node.reshape(len(roots), len(X))

    def _walk_one(self, row: Sequence[float]) -> int:
        """For a single row, plain Python beats the set-up cost of array operations."""
        feature, threshold = self.questions.feature.item, self.questions.threshold.item
        first_child, node = self.first_child.item, 0
        while (child := first_child(node)) != node:
            node = child + (row[feature(node)] > threshold(node))
        return node

    def _walk(self, X: Array, first_cell: Indexes, at: Indexes, levels: int, plain: bool) -> None:
        """Move `at` down one level at a time, now and then setting finished rows aside."""
        cells, node = X.ravel(), at
        walking: Indexes | slice = slice(None)
        for level in range(1, levels + 1):
            cell = self.questions.feature.take(node, mode="clip")  # none is, but it skips a check
            cell += first_cell
            branch = self.questions.answer(node, cells.take(cell, mode="clip"), plain=plain)
            node = self.first_child.take(node, mode="clip")
            node += branch
            if level % 4 == 0 and level < levels:
                at[walking] = node
                kept = self.is_inner.take(node).nonzero()[0]
                walking = kept if isinstance(walking, slice) else walking[kept]
                first_cell, node = first_cell[kept], node[kept]
                if not len(node):
                    return
        at[walking] = node


_ROOT = np.zeros(1, np.intp)
