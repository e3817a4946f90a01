"""The rules that stop a tree from growing."""

import heapq
from dataclasses import dataclass

import numpy as np

from cartlab.arrays import Array, Bools, Floats, Indexes
from cartlab.tree.core.draws import Draws
from cartlab.tree.core.level import TIE, Level
from cartlab.tree.core.nodes import Tree
from cartlab.tree.core.targets import Summary, Target


@dataclass(slots=True)
class Limits:
    """An estimator's options, checked and turned into plain numbers."""

    max_depth: float = np.inf
    min_split: int = 2
    min_leaf: int = 1
    min_weight: float = 0.0
    min_improvement: float = 0.0  # gain times the node's weight
    max_leaves: int | None = None
    max_features: int | None = None
    seeds: Array | None = None  # (trees,) for drawing features
    multiway: bool = False

    def may_split(self, summary: Summary, depth: int) -> Bools:
        """Which nodes are mixed, large enough and shallow enough."""
        if depth >= self.max_depth:
            return np.zeros(len(summary.size), bool)
        return (summary.impurity > 0) & (summary.size >= max(self.min_split, 2 * self.min_leaf))

    def level(self, target: Target, rows: Indexes, node: Indexes, summary: Summary) -> Level:
        """Prepare some nodes for the split search, with the least weight in each one's units."""
        level = target.level(rows, node, summary)
        if self.min_weight:
            level.lightest = level.weight * (self.min_weight * (1 - TIE) / summary.weight)
        return level

    def draws(self, n_features: int) -> Draws | None:
        """The features' draw for the roots, if there is one."""
        if self.max_features is None or self.seeds is None:
            return None
        return Draws(self.seeds, n_features, self.max_features)


class LeafBudget:
    """Best-first growth: always split the leaf that improves the tree most, up to a limit.

    Levels are still grown whole, and `spend` then picks from them. A split can be picked only
    after those above it, so its *reach* is the smallest improvement on its path. Once enough
    splits reach further than a node does, nothing under that node needs growing.
    """

    def __init__(self, max_leaves: int) -> None:
        self.max_leaves = max_leaves
        self.reach: Floats = np.array([np.inf])  # (nodes of the current level,)
        self.top: Floats = np.empty(0)  # the furthest reaches so far, ascending
        self.improvements: list[Floats] = []

    def may_split(self) -> Bools:
        """Which nodes of the current level could still be picked."""
        is_full = len(self.top) >= self.max_leaves - 1
        too_deep = len(self.improvements) >= self.max_leaves - 1
        return (self.reach >= (self.top[0] if is_full else -np.inf)) & (not too_deep)

    def record(self, parents: Indexes, improvement: Floats, n_branches: Indexes) -> None:
        """Note one level's splits."""
        self.improvements.append(np.zeros(len(self.reach)))
        self.improvements[-1][parents] = improvement
        reach = np.minimum(self.reach[parents], improvement)
        if (n_branches == 2).all():  # a wider split may not fit, so it cannot be counted on
            self.top = np.sort(np.concatenate([self.top, reach]))[1 - self.max_leaves :]
        else:
            self.top = np.full(self.max_leaves, -np.inf)
        self.reach = reach.repeat(n_branches)

    def spend(self, tree: Tree) -> Tree:
        """Keep the splits that best-first growth would have made."""
        improvement = np.concatenate([*self.improvements, np.zeros(len(self.reach))])
        unsplit = np.ones(len(tree), bool)
        n_leaves, waiting = 1, [(0.0, 0)]
        while waiting:
            children = tree.children(node := heapq.heappop(waiting)[1])
            if children and n_leaves + len(children) - 1 <= self.max_leaves:
                unsplit[node] = False
                n_leaves += len(children) - 1
                for child in children:
                    heapq.heappush(waiting, (-improvement[child], child))
        return tree.cut(unsplit)
