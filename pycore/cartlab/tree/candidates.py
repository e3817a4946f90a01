"""Look at all the splits that a node had to choose from."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from cartlab.arrays import Floats, Indexes
from cartlab.tree.ask import Ask, to_ask
from cartlab.tree.base import DecisionTree
from cartlab.tree.core.level import Level
from cartlab.tree.core.limits import TIE
from cartlab.tree.core.questions import Questions
from cartlab.tree.core.sample import Sample
from cartlab.tree.core.search import best_of_each_run
from cartlab.tree.core.thresholds import move_to_midpoints
from cartlab.tree.training import Training


class Candidate(NamedTuple):
    """One possible split.

    Attributes:
        question: What it asks.
        gain: How far it lowers the node's impurity.
        impurity: The weighted impurity of its children.
        rank: 1 for the best. Tied splits share a rank.
    """

    question: Ask
    gain: float
    impurity: float
    rank: int


def candidate_splits(
    model: DecisionTree, X: Any, y: Any, *, node: int = 0, per_feature: bool = False
) -> list[Candidate]:
    """Every split of a node with its gain, best first. CART takes the first.

    A feature with more than ten categories lists only the subsets that growth would try.

    Args:
        model: Supplies the criterion and other options. For the root it need not be fitted.
        X: The training features.
        y: The training target.
        node: A node of the fitted model. Only the rows that reach it count.
        per_feature: List only each feature's best split.

    Examples:
        >>> from cartlab import DecisionTreeClassifier, load_mowers
        >>> X, y = load_mowers().split_off("ownership")
        >>> splits = candidate_splits(DecisionTreeClassifier(), X, y)
        >>> len(splits), splits[0].question.feature, splits[0].question.at_most, splits[0].gain
        (38, 'income', 59.7, 0.140625)
    """
    data = model.read_training(X, y)
    rows = (
        np.intersect1d(data.rows, rows_in(model, X, node), assume_unique=True)
        if node
        else data.rows
    )
    if not len(rows):
        return []
    sample = Sample.of([data.root(rows)])
    level = Level(sample, sample.summarise(), data.limits)
    before, weight = level.summary.impurity.item(), level.summary.weight.item()
    found: dict[str, tuple[float, int, Ask]] = {}
    for questions, weighted_gains in _splits(data, level, per_feature):
        for i, gain in enumerate((weighted_gains / weight).tolist()):
            ask = to_ask(questions, i, data.schema)
            gain = gain if gain > TIE * before else 0.0
            found.setdefault(repr(ask), (gain, questions.feature.item(i), ask))
    ranked = _rank(list(found.values()), before)
    if per_feature:
        best = {split.question.feature: split.question for split in reversed(ranked)}.values()
        ranked = _rank([found[repr(ask)] for ask in best], before)
    return ranked


def rows_in(model: DecisionTree, X: Any, node: int) -> Indexes:
    """The positions of the rows of `X` that pass through a node."""
    leaves = model.apply(X)
    return model.tree_.under(*model.check_nodes([node]))[leaves].nonzero()[0]


def _splits(data: Training, level: Level, only_best: bool) -> Iterator[tuple[Questions, Floats]]:
    for search in data.features.searches(every_subset=True):
        for candidates in search.candidates(level):
            is_wanted = candidates.score > -np.inf
            if only_best:
                is_wanted &= best_of_each_run(level, candidates)[1]
            if len(wanted := is_wanted.nonzero()[0]):
                move_to_midpoints(
                    questions := candidates.questions(wanted + candidates.first_number)
                )
                yield questions, level.weighted_gain(candidates.score[wanted])


def _rank(splits: list[tuple[float, int, Ask]], before: float) -> list[Candidate]:
    """Sort by gain. Ties keep the order of growth: by feature, then as they were found."""
    ranks, top = {}, np.inf
    for place, i in enumerate(sorted(range(len(splits)), key=lambda i: -splits[i][0]), 1):
        if splits[i][0] < top - TIE * before:
            rank, top = place, splits[i][0]
        ranks[i] = rank
    order = sorted(ranks, key=lambda i: (ranks[i], splits[i][1], i))
    return [
        Candidate(splits[i][2], splits[i][0], max(before - splits[i][0], 0.0), ranks[i])
        for i in order
    ]
