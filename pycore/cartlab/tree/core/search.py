"""Pick each node's best split from the candidates that the columns offer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from cartlab.arrays import Array, Bools, Floats, Indexes
from cartlab.tree.core.level import Level
from cartlab.tree.core.questions import Questions

BLOCK = 1 << 15
"""About how many candidates are scored at a time: few enough to stay in the processor's cache."""


class Splits(NamedTuple):
    """Chosen splits. Until the tree is finished, a threshold is the last value on the left."""

    questions: Questions
    next_value: Floats  # the first value on the right; infinity for a question chosen by hand

    @property
    def by_hand(self) -> Bools:
        return np.isinf(self.next_value)


@dataclass(slots=True)
class Candidates:
    """Scored splits, in the order in which ties are settled.

    A *lane* is one feature with its rows in one order. It has a run of positions for each node.
    """

    score: Floats  # (lanes, positions), -inf where a split is not allowed
    feature: Indexes  # (lanes,), or (lanes, nodes) where each node drew its own
    node: Indexes  # (positions,) ascending, with every node of the level present
    starts: Indexes  # (nodes,) the first position of each node
    describe: Callable[[Indexes, Indexes], Splits]  # the splits at these lanes and positions


class Columns(Protocol):
    """Some of the features, kept in whatever form makes their splits quickest to score."""

    def candidates(self, level: Level, min_leaf: int) -> Iterator[Candidates]:
        """Score every split of every node of the level."""

    def follow(self, level: Level, branch: Array) -> "Columns":
        """Move down to `level`, given which branch each of its nodes is (nodes,), ascending."""


class Lanes(NamedTuple):
    """The orders in which numeric features are read.

    A feature with gaps gets two lanes, one with the missing values last and one with them first.
    Cutting both at every place tries every threshold with the missing rows on either side.
    """

    feature: Indexes
    has_gaps: bool
    missing_first: Bools

    @staticmethod
    def of(features: Indexes, gappy: Bools) -> "Lanes":
        feature = features.repeat(1 + gappy[features])
        missing_first = np.zeros(len(feature), bool)
        missing_first[1:] = feature[1:] == feature[:-1]
        return Lanes(feature, len(feature) > len(features), missing_first)

    def cuts(self, lane: Indexes, feature: Indexes, low: Array, high: Array) -> Splits:
        """The splits of `lane` between the values `low` and `high`."""
        asked = Questions.at_most(feature, low.astype(np.float64, copy=False))
        if self.has_gaps:
            asked.above = np.isnan(low) | np.isnan(high)  # the cut parts missing from known
            asked.threshold[asked.above] = np.inf
            asked.missing_branch[:] = ~(self.missing_first[lane] | asked.above)
        return Splits(asked, high.astype(np.float64, copy=False))


def blocks(n_lanes: int, lane_length: int) -> list[slice]:
    """Cut the lanes into groups of about `BLOCK` positions."""
    step = BLOCK // lane_length or 1
    if 0 < n_lanes <= step:
        return [slice(0, n_lanes)]
    return [slice(first, first + step) for first in range(0, n_lanes, step)]


def best_splits(level: Level, offers: Iterable[Candidates]) -> tuple[Splits, Floats]:
    """Each node's best split and its score, which is -inf if it has none.

    Ties go to the first feature, then to the lowest threshold. If the level has a draw, "first"
    means first drawn, and a spare is considered only where nothing before it can split the node.
    """
    best: Splits | None = None
    for offer in offers:
        place = turn = None
        if level.draw:
            place = level.draw.place_of(offer.feature)
            turn = _keep_earliest_turn(offer, np.maximum(place - (level.draw.n_drawn - 1), 0))
        score, lane, position = _first_best(offer, level.tolerance, place)
        rank = offer.feature[lane] if place is None else place[lane, np.arange(len(lane))]
        if best is None:
            best, best_score, best_rank, best_turn = (
                offer.describe(lane, position),
                score,
                rank,
                turn,
            )
            continue
        wins = score > best_score + np.where(rank < best_rank, -level.tolerance, level.tolerance)
        if turn is not None and best_turn is not None:
            wins = np.where(turn == best_turn, wins, turn < best_turn)
            best_turn = np.minimum(best_turn, turn)
        won = wins.nonzero()[0]
        if len(won):
            splits = offer.describe(lane[won], position[won])
            best.questions.put(won, splits.questions)
            best.next_value[won] = splits.next_value
            best_score[won], best_rank[won] = score[won], rank[won]
    if best is None:
        n_nodes = len(level.size)
        return Splits(Questions.none(n_nodes), np.zeros(n_nodes)), np.full(n_nodes, -np.inf)
    return best, best_score


def _first_best(
    offer: Candidates, tolerance: Floats, place: Indexes | None
) -> tuple[Floats, Indexes, Indexes]:
    """Each node's top score, with the lane and position of the first candidate tied with it."""
    n_lanes, n_positions = offer.score.shape
    over_lanes = offer.score[0] if n_lanes == 1 else np.maximum.reduce(offer.score)
    top = np.maximum.reduceat(over_lanes, offer.starts)
    tied = (offer.score >= (top - tolerance)[offer.node]).ravel().nonzero()[0]
    node = offer.node[tied % n_positions]
    if place is not None and n_lanes > 1:
        tied_place, earliest = place[tied // n_positions, node], place.max(axis=0)
        np.minimum.at(earliest, node, tied_place)
        tied, node = (part[tied_place == earliest[node]] for part in (tied, node))
    first = np.empty(len(top), np.intp)
    first.fill(offer.score.size)
    np.minimum.at(first, node, tied)
    lane, position = np.divmod(first, n_positions)
    return top, lane, position


def _keep_earliest_turn(offer: Candidates, turn: Indexes) -> Floats:
    """Strike out all but the earliest features that can split each node; return their turn.

    `turn` (lanes, nodes) is 0 for the drawn features, then 1, 2, … for the spares.
    """
    can_split = np.maximum.reduceat(offer.score, offer.starts, axis=1) > -np.inf
    earliest: Floats = np.where(can_split, turn, np.inf).min(axis=0)
    if (is_late := turn > earliest).any():
        np.putmask(offer.score, is_late.take(offer.node, axis=1), -np.inf)
    return earliest
