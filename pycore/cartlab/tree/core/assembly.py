"""Join the levels that growth made into a tree."""

from typing import NamedTuple

import numpy as np

from cartlab.arrays import Array, Floats, Indexes
from cartlab.tree.core.nodes import Tree
from cartlab.tree.core.questions import Questions, move_to_midpoints
from cartlab.tree.core.search import Splits
from cartlab.tree.core.targets import Summary


class Grown(NamedTuple):
    """One finished level."""

    summary: Summary
    parents: Indexes  # the nodes that were split, in the order of their children
    splits: Splits


def assemble(grown: list[Grown], last: Summary) -> Tree:
    """Join the levels, move thresholds to their midpoints and find each node's largest child."""
    summaries = [level.summary for level in grown] + [last]
    size, weight, value, impurity = (
        np.concatenate(part, axis=-1) for part in zip(*summaries, strict=True)
    )
    questions, first_child = Questions.none(len(size)), np.arange(len(size))
    if grown:
        parents, asked, next_value = _join(grown)
        move_to_midpoints(asked, next_value)
        first = len(summaries[0].size) + asked.n_branches.cumsum() - asked.n_branches
        by_hand = Splits(
            asked, next_value
        ).by_hand  # these send the unforeseen to their last branch
        np.putmask(asked.other_branch, ~by_hand, _largest_child(size, first, asked.n_branches))
        questions.put(parents, asked)
        first_child[parents] = first
    return Tree(questions, first_child, size, weight, np.ascontiguousarray(value.T), impurity)


def separate(joined: Tree, n_roots: int) -> list[Tree]:
    """Part the trees that were grown together. Their roots are the first nodes."""
    if n_roots == 1:
        return [joined]
    owner = np.concatenate([np.arange(n_roots), joined.parent[1:]])  # at first, the parent
    while (owner >= n_roots).any():
        owner = owner[owner]
    order, n_nodes = owner.argsort(kind="stable"), np.bincount(owner)
    starts = n_nodes.cumsum() - n_nodes
    number = np.empty(len(order), np.intp)
    number[order] = np.arange(len(order)) - starts.repeat(n_nodes)
    members = joined.questions.members
    asked = [array[order] for array in joined.questions.arrays()]
    stats = number[joined.first_child], joined.size, joined.weight, joined.value, joined.impurity
    stats_in_order: list[Array] = [array[order] for array in stats]
    trees = []
    for root, (start, n) in enumerate(zip(starts.tolist(), n_nodes.tolist(), strict=True)):
        questions = Questions(*(array[start : start + n] for array in asked))  # type: ignore[arg-type]
        if len(members.node):
            own = members.where(owner[members.node] == root)
            questions.members = own._replace(node=number[own.node])
        trees.append(Tree(questions, *(array[start : start + n] for array in stats_in_order)))
    return trees


def _join(grown: list[Grown]) -> tuple[Indexes, Questions, Floats]:
    parents, n_nodes = [], 0
    for summary, nodes, _ in grown:
        parents.append(nodes + n_nodes)
        n_nodes += len(summary.size)
    joined = Questions.join([level.splits.questions for level in grown])
    return np.concatenate(parents), joined, np.concatenate([g.splits.next_value for g in grown])


def _largest_child(size: Indexes, first: Indexes, n_branches: Indexes) -> Array:
    """The branch with the most rows; of equals, the last."""
    n_roots = first.item(0)
    branch = np.arange(n_roots, len(size)) - first.repeat(n_branches)
    ranked = np.maximum.reduceat(size[n_roots:].astype(np.int64) << 32 | branch, first - n_roots)
    return (ranked & 0xFFFFFFFF).astype(np.intp)
