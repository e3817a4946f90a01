"""Trees, and tops of trees, that a person wrote."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cartlab.arrays import Floats, Indexes
from cartlab.tree.ask import Ask, flatten, to_questions
from cartlab.tree.core.nodes import Tree
from cartlab.tree.core.questions import Questions
from cartlab.tree.core.start import Start
from cartlab.tree.schema import Schema
from cartlab.tree.wording import PLAIN


def read_start(root: Ask, schema: Schema) -> Start:
    """The hand-chosen questions for `fit` to begin with."""
    if not isinstance(root, Ask):
        raise TypeError(f"start must be an Ask, not {root!r}.")
    nodes = flatten(root)
    if given := [node for node in nodes if node is not None and not isinstance(node, Ask)]:
        raise ValueError(f"fit learns the predictions, so start cannot hold {given[0]!r}.")
    questions = to_questions(nodes, schema)
    first_child = first_children(questions)

    def empty_branch(child: int) -> Exception:
        parent = int(np.arange(len(nodes)).repeat(questions.n_branches)[child - 1])
        condition = PLAIN.condition(nodes[parent], child - int(first_child[parent]))
        return ValueError(f"A branch of start is empty: no row there has {condition}.")

    return Start(questions, first_child, empty_branch)


def schema_of(nodes: Sequence[Any], features: Sequence[str] | None) -> Schema:
    """The columns that the questions imply."""
    asks = [node for node in nodes if isinstance(node, Ask)]
    if features is None:
        if positions := [ask.feature for ask in asks if not isinstance(ask.feature, str)]:
            raise ValueError(f"To ask about feature number {positions[0]}, pass `features` too.")
        features = list(dict.fromkeys(str(ask.feature) for ask in asks))
    blank = Schema(tuple(features), (None,) * len(features), named=True)
    categories: list[set[str]] = [set() for _ in features]
    for ask in asks:
        categories[blank.index(ask.feature)].update(ask.category_branches)
    return Schema(blank.names, tuple(tuple(sorted(c)) or None for c in categories), named=True)


def leaves_of(nodes: Sequence[Any]) -> list[Any]:
    """The predictions among the nodes of a finished hand-written tree."""
    for node in nodes:
        if isinstance(node, Ask) and any(branch is None for branch in node.branches):
            raise ValueError(f"The question about {node.feature!r} has an answer with no sequel.")
    return [node for node in nodes if not isinstance(node, Ask)]


def written_tree(nodes: Sequence[Any], schema: Schema, leaf_values: Floats) -> Tree:
    """A tree that has seen no rows. Each node's value is the average of the leaves under it."""
    questions = to_questions(nodes, schema)
    nothing = np.zeros(len(nodes))
    value = np.zeros((len(nodes), leaf_values.shape[1]))
    size = np.zeros(len(nodes), np.intp)
    tree = Tree(questions, first_children(questions), size, nothing, value, nothing)
    tree.value[tree.is_leaf] = leaf_values
    tree.weight = tree.totals_below(tree.is_leaf.astype(np.float64))
    tree.value = tree.totals_below(tree.value) / tree.weight[:, None]
    return tree


def first_children(questions: Questions) -> Indexes:
    """Each node's first child, when children are numbered in the order of their parents."""
    n_branches = questions.n_branches
    first = 1 + n_branches.cumsum() - n_branches
    return np.where(n_branches > 0, first, np.arange(len(first)))
