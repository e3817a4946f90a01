"""Choose how far to prune by cross-validation."""

import copy
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Generic, TypeVar

import numpy as np

from cartlab.arrays import Array, Floats, Indexes, distinct
from cartlab.data.seeded import Seeded
from cartlab.data.table import Table
from cartlab.tree.base import DecisionTree
from cartlab.tree.core.growth import grow_each
from cartlab.tree.core.limits import TIE, Limits
from cartlab.tree.core.nodes import Tree
from cartlab.tree.inputs import read_columns
from cartlab.tree.labels import number_classes
from cartlab.tree.options import is_whole, read_limits, refuse
from cartlab.tree.pruning import weakest_links
from cartlab.tree.training import Training

Model = TypeVar("Model", bound=DecisionTree)
Fold = tuple[Indexes, Indexes]
"""The rows to grow a tree on, and the rows to try it on."""


@dataclass(frozen=True)
class SizeChoice(Generic[Model]):
    """The cross-validated error of each tree on the pruning path, from the whole tree to its root.

    Attributes:
        whole: The unpruned tree, fitted on all the rows.
        alphas: A value of `ccp_alpha` that gives each tree.
        n_leaves: Each tree's size.
        fold_errors: The error rate or mean squared error, a row per fold and a column per tree.
        depth_errors: The same averaged over the folds, for unpruned trees cut at depth 0, 1, ….
    """

    whole: Model
    alphas: Floats
    n_leaves: Indexes
    fold_errors: Floats
    depth_errors: Floats = field(default_factory=lambda: np.empty(0))

    @property
    def errors(self) -> Floats:
        """Each tree's error, averaged over the folds."""
        errors: Floats = self.fold_errors.mean(axis=0)
        return errors

    @property
    def standard_errors(self) -> Floats:
        """The standard error of each average."""
        spread: Floats = self.fold_errors.std(axis=0, ddof=1) / np.sqrt(len(self.fold_errors))
        return spread

    @property
    def best(self) -> int:
        """The position of the tree with the lowest error; of equals, the smallest."""
        return self._smallest_within(0.0)

    @property
    def chosen(self) -> int:
        """The position of the smallest tree within one standard error of the best."""
        return self._smallest_within(self.standard_errors[self.best])

    @property
    def model(self) -> Model:
        """That tree."""
        return self.whole.prune_to_alpha(self.alphas[self.chosen])

    def _smallest_within(self, margin: float) -> int:
        return int((self.errors <= (self.errors.min() + margin) * (1 + TIE)).nonzero()[0][-1])


def choose_size(
    model: Model,
    X: Any,
    y: Any,
    *,
    folds: int | Iterable[Fold] = 5,
    seed: int = 1,
    progress: Callable[[float], object] = lambda share: None,
) -> SizeChoice[Model]:
    """Cross-validate cost-complexity pruning, and apply the one-standard-error rule.

    Args:
        model: Supplies the options. It is not changed.
        X: The features.
        y: The target.
        folds: How many parts the rows are dealt into. Classes are dealt evenly. Or, as
            scikit-learn's splitters give them, pairs of the rows to grow on and the rows to try.
        seed: Picks the deal.
        progress: Is called with the share of the work that is done.

    Examples:
        >>> from cartlab import DecisionTreeClassifier, load_penguins
        >>> X, y = load_penguins().split_off("species")
        >>> choice = choose_size(DecisionTreeClassifier(), X, y)
        >>> choice.model.get_n_leaves() < choice.whole.get_n_leaves()
        True
    """
    template = model.unfitted(ccp_alpha=0.0)
    data, table = template.read_training(X, y), read_columns(X)[0]
    truth = template.read_y(y, len(table))
    if not isinstance(folds, Iterable):
        dealt = assign_folds(truth, folds, seed=seed, stratify=model.kind == "classifier")
        folds = [parted(dealt == k) for k in range(folds)]
    every = np.arange(len(table))
    if len(pairs := [(every[grown_on], every[held_out]) for grown_on, held_out in folds]) < 2:
        refuse("folds", len(pairs), "two or more pairs of rows")
    trees = _grown_on(template, data, [every, *(grown_on for grown_on, _ in pairs)])
    whole = next(trees)
    alphas, n_leaves = sizes_on_path(whole.tree_)
    by_alpha, by_depth = [], []
    for done, (_, held_out) in enumerate(pairs, 1):
        progress(done / (len(pairs) + 1))
        tree, errors, weight = _held_out_errors(next(trees), data, table, truth, held_out)
        by_alpha.append(_along_path(tree, errors, weight, alphas))
        by_depth.append(errors_by_depth(tree, errors, whole.get_depth()) / weight)
    return SizeChoice(whole, alphas, n_leaves, np.array(by_alpha), np.mean(by_depth, axis=0))


def assign_folds(y: Array, folds: int, *, seed: int = 1, stratify: bool = True) -> Indexes:
    """Shuffle the rows and deal them into folds, class by class unless `stratify` is false."""
    if not (is_whole(folds) and 2 <= folds <= len(y)):
        refuse("folds", folds, f"a whole number from 2 to the number of rows, {len(y)}")
    order = Seeded(seed).permutation(len(y))
    if stratify:
        order = order[number_classes(y)[1][order].argsort(kind="stable")]
    return order.argsort() % folds


def parted(held_out: Array) -> Fold:
    """The rows outside a mask, and those in it."""
    return (~held_out).nonzero()[0], held_out.nonzero()[0]


def sizes_on_path(tree: Tree) -> tuple[Floats, Indexes]:
    """A typical alpha for each tree on the pruning path, and its number of leaves.

    Each tree is best over a range of alphas, and the geometric middle stands for the range. The
    root's range has no end; infinity would stand for it, but twice its start can be saved.
    """
    links = weakest_links(tree)
    starts = distinct(links)
    alphas = np.append(np.sqrt(starts[:-1]) * np.sqrt(starts[1:]), 2 * starts[-1])
    return alphas, _over_leaves(tree, links, alphas, np.ones(len(tree))).astype(np.intp)


def fold_errors(model: DecisionTree, X: Any, y: Array, held_out: Array, alphas: Floats) -> Floats:
    """Grow on the other rows; return the mean error on the `held_out` mask at each alpha."""
    template, (grown_on, tried_on) = model.unfitted(ccp_alpha=0.0), parted(held_out)
    data = template.read_training(X, y)
    (grown,) = _grown_on(template, data, [grown_on])
    return _along_path(*_held_out_errors(grown, data, read_columns(X)[0], y, tried_on), alphas)


def errors_by_depth(tree: Tree, errors: Floats, deepest: int) -> Floats:
    """Add up an error per node over the leaves of the tree cut at depth 0, 1 and so on."""
    at_depth, of_leaves = (
        np.bincount(tree.depth, part, deepest + 1) for part in (errors, errors * tree.is_leaf)
    )
    totals: Floats = at_depth + of_leaves.cumsum() - of_leaves
    return totals[: deepest + 1]


def _grown_on(template: Model, data: Training, samples: list[Indexes]) -> Iterator[Model]:
    """A tree for each sample of the rows. Small ones grow together, to share each level's cost."""
    n_features, weight = data.features.X.shape[1], data.target.weight

    def limits_for(rows: Indexes) -> Limits:
        total = len(rows) if weight is None else weight[rows].sum()
        return read_limits(vars(template), (len(rows), n_features), float(total))

    samples = [rows if weight is None else rows[weight[rows] > 0] for rows in samples]
    for limits, alike in groupby(samples, limits_for):
        for tree in grow_each(data.features, map(data.root, alike), limits):
            yield copy.copy(template).adopt_grown(tree, data)


def _held_out_errors(
    grown: DecisionTree, data: Training, X: Table | Array, y: Array, rows: Indexes
) -> tuple[Tree, Floats, float]:
    """A tree, each node's error as a leaf on these rows, and their weight."""
    weight = np.ones(len(rows)) if data.target.weight is None else data.target.weight[rows]
    return grown.tree_, grown.errors_by_node(X[rows], y[rows], weight), float(weight.sum())


def _along_path(tree: Tree, errors: Floats, weight: float, alphas: Floats) -> Floats:
    alphas = np.append(alphas[:-1], np.inf)  # the last tree is the root, in every fold
    return _over_leaves(tree, weakest_links(tree), alphas, errors) / weight


def _over_leaves(tree: Tree, links: Floats, alphas: Floats, per_node: Floats) -> Floats:
    """Add up `per_node` over the leaves that are left at each alpha."""
    inner = ~tree.is_leaf
    of_children = np.bincount(tree.parent[1:], per_node[1:], len(tree))
    free = int(alphas[0] == 0)  # a price of zero cuts nothing
    step = np.maximum((alphas * (1 + TIE)).searchsorted(links[inner]), free)
    change = np.bincount(step, (per_node - of_children)[inner], len(alphas) + 1)
    totals: Floats = per_node[tree.is_leaf].sum() + change.cumsum()[: len(alphas)]
    return np.maximum(totals, 0.0)
