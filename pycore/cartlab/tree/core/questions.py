"""The question that each node asks, and the branch that an answer leads down."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cartlab.arrays import Array, Bools, Floats, Indexes, places_within

UNSEEN = -1
"""As a missing branch: no training row in the node lacked the value."""

LARGEST = -1
"""As the other branch, while a tree is growing: whichever child turns out to be the largest."""


LEAF, AT_MOST, ABOVE, IS_MISSING, ONE_OF, EACH = range(6)
"""The kinds of question, named as in `Ask`. The last two look a category up among the members."""


class Members(NamedTuple):
    """Which branch each category takes: one entry per node and category, sorted by both."""

    node: Indexes
    category: Indexes
    branch: Indexes

    def where(self, keep: Bools | Indexes) -> "Members":
        return Members(self.node[keep], self.category[keep], self.branch[keep])


NO_MEMBERS = Members(*np.empty((3, 0), np.intp))


@dataclass
class Questions:
    """One question per node, as parallel arrays. Branch 0 is "yes" and branch 1 is "no"."""

    kind: Array
    feature: Indexes
    threshold: Floats  # infinity if there is none, so that a row that reaches a leaf stays there
    n_branches: Indexes
    missing_branch: Indexes  # or UNSEEN
    other_branch: Indexes  # for anything not seen in training
    next_value: Floats  # above the threshold, or infinity; `move_to_midpoints` needs it
    members: Members = NO_MEMBERS

    @staticmethod
    def leaves(n: int) -> "Questions":
        feature, n_branches, other_branch = np.zeros((3, n), np.intp)
        kind, threshold = np.full(n, LEAF, np.int8), np.full(n, np.inf)
        branches = n_branches, np.full(n, UNSEEN), other_branch
        return Questions(kind, feature, threshold, *branches, np.full(n, np.inf))

    @staticmethod
    def join(parts: "Sequence[Questions]") -> "Questions":
        """The questions of several sets of nodes, end to end."""
        if len(parts) < 2:
            return parts[0] if parts else Questions.leaves(0)
        members, n_before = [NO_MEMBERS], 0
        for part in parts:
            if len(part.members.node):
                members.append(part.members._replace(node=part.members.node + n_before))
            n_before += len(part.kind)
        arrays = zip(*(part.arrays for part in parts), strict=True)
        joined = Members(*map(np.concatenate, zip(*members, strict=True)))
        return Questions(*map(np.concatenate, arrays), members=joined)  # type: ignore[arg-type, misc]

    @property
    def arrays(self) -> tuple[Array, ...]:
        """Everything that has one entry per node."""
        asked = self.kind, self.feature, self.threshold
        return *asked, self.n_branches, self.missing_branch, self.other_branch, self.next_value

    def take(self, nodes: Indexes) -> "Questions":
        """The questions of these nodes."""
        members = self.members
        if len(members.node):
            first, end = (members.node.searchsorted(nodes, side) for side in ("left", "right"))
            members = members.where(first.repeat(end - first) + places_within(end - first))
            members = members._replace(node=np.arange(len(nodes)).repeat(end - first))
        return Questions(*(array.take(nodes) for array in self.arrays), members=members)  # type: ignore[arg-type, misc]

    def replaced(self, nodes: Indexes, new: "Questions") -> "Questions":
        """A copy in which these nodes have new questions."""
        source = np.arange(len(self.kind))
        source[nodes] = len(source) + np.arange(len(nodes))
        return Questions.join([self, new]).take(source)

    def placed(self, nodes: Indexes, n_nodes: int) -> "Questions":
        """These questions given to `nodes`, among leaves."""
        if len(nodes) == n_nodes:
            return self.take(nodes.argsort())
        return Questions.leaves(n_nodes).replaced(nodes, self)

    def branch(self, node: Indexes, value: Array) -> Array:
        """The branch that each `value` takes at its `node`."""
        branch: Array = value > self.threshold.take(node)
        is_missing = np.isnan(value)
        if self._are_all_at_most and not np.count_nonzero(is_missing):
            return branch
        kind = self.kind.take(node)
        branch = np.asarray((branch ^ (kind == ABOVE)) | (kind == IS_MISSING), np.intp)
        if len(named := ((kind >= ONE_OF) & ~is_missing).nonzero()[0]):
            branch[named] = self._branch_of_category(node.take(named), value.take(named))
        at = node.take(lacking := is_missing.nonzero()[0])
        seen = self.missing_branch.take(at)
        branch[lacking] = np.where(seen == UNSEEN, self.other_branch.take(at), seen)
        return branch

    @cached_property
    def _are_all_at_most(self) -> bool:
        return not np.count_nonzero(self.kind > AT_MOST)

    def _branch_of_category(self, node: Indexes, category: Array) -> Indexes:
        listed, wanted = _pairs(self.members.node, self.members.category), _pairs(node, category)
        at = listed.searchsorted(wanted).clip(max=len(listed) - 1)
        return np.where(listed[at] == wanted, self.members.branch[at], self.other_branch[node])


def _pairs(node: Indexes, category: Array) -> Array:
    """One number for each pair, which sorts as the pairs do."""
    pairs: Array = node.astype(np.int64) * 2**32 + category.astype(np.int64)
    return pairs
