"""The stopping rules. A new one is a field here, and a line in one of the three methods."""

from dataclasses import dataclass

import numpy as np

from cartlab.arrays import Array, Bools, Floats, Indexes
from cartlab.tree.core.targets import Summary

TIE = 1e-10
"""Amounts that differ by less than this share count as equal."""


@dataclass(frozen=True)
class Limits:
    """An estimator's options, checked and turned into plain numbers by `tree.options`."""

    max_depth: float = np.inf
    min_split: int = 2
    min_leaf: int = 1
    min_weight: float = 0.0
    min_improvement: float = 0.0  # gain times the node's weight
    max_leaves: int | None = None  # a rule about the whole tree, kept by `best_first`
    max_features: int | None = None  # see `feature_sampling`
    multiway: bool = False

    def may_split(self, nodes: Summary, depth: int) -> Bools:
        """Before the search: which nodes are mixed, large enough and shallow enough."""
        is_large = nodes.size >= max(self.min_split, 2 * self.min_leaf)
        return (nodes.impurity > 0) & is_large & (depth < self.max_depth)

    def is_too_small(self, size: Array, weight: Array, node: Indexes, unit: Floats) -> Bools:
        """In the search: which children may not be made. In `node`, a weight of 1 is `unit`."""
        too_small: Bools = size < self.min_leaf
        if self.min_weight:
            return too_small | (weight * unit[node] < self.min_weight * (1 - TIE))
        return too_small

    def is_worth_making(self, improvement: Floats) -> Bools:
        """After the search: which nodes' best splits gain enough."""
        # With no limit, even a split that gains nothing is made: the next one may gain.
        return (
            improvement >= self.min_improvement if self.min_improvement else improvement > -np.inf
        )
