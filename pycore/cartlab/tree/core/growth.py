"""CART: split every node of a level on its best question, then do the same to the children."""

import numpy as np

from cartlab.arrays import Bools, Floats, Indexes
from cartlab.tree.core.assembly import Grown, assemble, separate
from cartlab.tree.core.features import Features
from cartlab.tree.core.level import Level, keep_rows
from cartlab.tree.core.limits import LeafBudget, Limits
from cartlab.tree.core.nodes import Tree
from cartlab.tree.core.questions import UNSEEN
from cartlab.tree.core.search import Columns, Splits, best_splits
from cartlab.tree.core.start import Start
from cartlab.tree.core.targets import Summary, Target

# Linux's allocator hands memory back eagerly until it has once freed a large block, and faulting
# scratch arrays in again can take a third of a fit. This block is freed without being touched.
np.empty(4_000_000)

_ANY = -np.finfo(np.float64).max

ROWS_AT_ONCE, CELLS_AT_ONCE = 1 << 16, 1 << 22
"""Trees are grown together, as many as fit in this much, to share the cost of each level."""


def grow(
    features: Features, target: Target, rows: Indexes, limits: Limits, start: Start | None = None
) -> Tree:
    """Grow a tree on `rows`."""
    return grow_many(features, target, rows, np.zeros(len(rows), np.intp), limits, start)[0]


def grow_many(
    features: Features,
    target: Target,
    rows: Indexes,
    root: Indexes,
    limits: Limits,
    start: Start | None = None,
) -> list[Tree]:
    """Grow several trees in one pass, as the nodes of one level. `root` says whose each row is.

    A limit on leaves, or a `start`, needs a single root.
    """
    budget = LeafBudget(limits.max_leaves) if limits.max_leaves else None
    n_roots = root.item(-1) + 1
    with np.errstate(divide="ignore", invalid="ignore"):  # empty sides are scored, then struck out
        joined = assemble(*_grow_levels(features, target, rows, root, limits, start, budget))
    return [budget.spend(joined)] if budget else separate(joined, n_roots)


def trees_at_once(n_rows: int, n_features: int, limits: Limits) -> int:
    """How many trees on a table of this size to give to `grow_many`."""
    fitting = min(ROWS_AT_ONCE, CELLS_AT_ONCE // n_features) // n_rows
    return 1 if limits.max_leaves else max(1, fitting)


def _grow_levels(
    features: Features,
    target: Target,
    rows: Indexes,
    node: Indexes,  # (rows,) which node of the level each row is in
    limits: Limits,
    start: Start | None,
    budget: LeafBudget | None,
) -> tuple[list[Grown], Summary]:
    """The levels that were split, and the last. At first, skip `start`, `budget` and `draws`."""
    columns = features.prepare(rows, node, multiway=limits.multiway, n_drawn=limits.max_features)
    draws = limits.draws(features.X.shape[1])
    plain = not (start or features.categorical.any() or features.gappy.any())
    branch = np.zeros(
        node.item(-1) + 1, np.intp
    )  # (nodes,) which branch of its parent each node is
    grown: list[Grown] = []
    while True:
        # Which nodes does no stopping rule close?
        summary = target.summarise(rows, node, len(branch))
        is_open = limits.may_split(summary, depth=len(grown))
        if budget:
            is_open &= budget.may_split()
        if start:
            is_open |= start.must_split(summary.size)
        parents = _in_order_of_branch(is_open, branch)
        if not len(parents):
            return grown, summary

        # Try every split of each, and take the best.
        rows, node = keep_rows(rows, node, parents, len(branch))
        level = limits.level(target, rows, node, summary.take(parents))
        level.draw = draws.at(parents) if draws else None
        if grown or len(parents) < len(branch):
            columns = [some.follow(level, branch[parents]) for some in columns]
        splits, improvement = _choose(level, columns, limits)
        if start:
            start.overrule(parents, splits, improvement)

        # Keep the splits that are worth making.
        worth_it = (improvement >= (limits.min_improvement or _ANY)).nonzero()[0]
        if not len(worth_it):
            return grown, summary
        if len(worth_it) < len(parents):
            rows, node = keep_rows(rows, node, worth_it, len(parents))
            parents, improvement = parents[worth_it], improvement[worth_it]
            splits = Splits(splits.questions.take(worth_it), splits.next_value[worth_it])
        grown.append(Grown(summary, parents, splits))

        # Send the rows down to the children, which are the next level.
        node, branch = _descend(splits, features, rows, node, plain)
        if budget:
            budget.record(parents, improvement, splits.questions.n_branches)
        for follower in (one for one in (start, draws) if one):
            follower.descend(parents.repeat(splits.questions.n_branches), branch)


def _in_order_of_branch(is_open: Bools, branch: Indexes) -> Indexes:
    """The open nodes: all the "yes" children, then all the "no", as `Columns.follow` expects."""
    nodes = is_open.nonzero()[0]
    return nodes[branch[nodes].argsort(kind="stable")]


def _choose(level: Level, columns: list[Columns], limits: Limits) -> tuple[Splits, Floats]:
    """Each node's best split, and its gain times the node's weight.

    If no limit depends on that number, any finite one will do: only -inf, for no split, matters.
    """
    offers = (offer for some in columns for offer in some.candidates(level, limits.min_leaf))
    splits, score = best_splits(level, offers)
    if limits.min_improvement or limits.max_leaves:
        return splits, level.improvement(score + level.tolerance)
    return splits, score


def _descend(
    splits: Splits, features: Features, rows: Indexes, node: Indexes, plain: bool
) -> tuple[Indexes, Indexes]:
    """Send the rows down. Return each row's child, and which branch each child is."""
    questions = splits.questions
    value = features.values(rows, questions.feature[node])
    n_branches = questions.n_branches
    ends = np.add.accumulate(n_branches)
    first_child = ends - n_branches
    child = first_child[node]
    child += questions.answer(node, value, plain=plain).astype(np.intp, copy=False)
    if not plain:
        seen = np.bincount(node, np.isnan(value), len(n_branches)) > 0
        by_default = seen & (questions.missing_branch == UNSEEN)
        questions.missing_branch[by_default] = questions.other_branch[by_default]
        questions.missing_branch[~seen & ~splits.by_hand] = UNSEEN
    return child, np.arange(ends[-1]) - first_child.repeat(n_branches)
