"""Feature sampling: each node draws a few features to choose its question from."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cartlab.arrays import Array, Indexes
from cartlab.data.seeded import random_bits


class Draw(NamedTuple):
    """Every feature, shuffled for each node of a level. The first `n_drawn` are the drawn ones.

    The others are spares, for a node that none of those can split. Ties go by the shuffle too, so
    that a forest has no liking for its first columns.
    """

    order: Indexes  # (nodes, features)
    place: Indexes  # (features, nodes) where each feature is in that order
    n_drawn: int

    def place_of(self, feature: Indexes) -> Indexes:
        """The place (lanes, nodes) of a feature per lane, or of one per lane and node."""
        if feature.ndim == 1:
            return self.place[feature]
        return self.place[feature, np.arange(len(self.order))]

    def take(self, nodes: Indexes) -> "Draw":
        return Draw(self.order[nodes], self.place[:, nodes], self.n_drawn)


@dataclass(slots=True)
class Draws:
    """A seed for each node of a level. It depends only on the tree's seed and the path to the node,
    so a tree is the same whichever others are grown beside it."""

    seeds: Array  # (nodes,)
    n_features: int
    n_drawn: int

    def at(self, nodes: Indexes) -> Draw:
        """The draw for these nodes."""
        features = np.arange(self.n_features, dtype=np.uint64)
        low_bits = np.uint64((1 << self.n_features.bit_length()) - 1)
        keys = random_bits(self.seeds[nodes, None], features) >> np.uint64(32)
        keys = (keys & ~low_bits | features).astype(np.uint32)
        keys.sort(axis=1)
        order = (keys & np.uint32(low_bits)).astype(np.intp)
        place = np.empty((self.n_features, len(nodes)), np.intp)
        place[order, np.arange(len(nodes))[:, None]] = np.arange(self.n_features)
        return Draw(order, place, self.n_drawn)

    def descend(self, parent: Indexes, branch: Indexes) -> None:
        """Move to the next level, given each of its nodes' parent and branch."""
        self.seeds = random_bits(self.seeds[parent], (branch + self.n_features).astype(np.uint64))
