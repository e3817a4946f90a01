"""The question that each node asks, and the branch that an answer leads down."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cartlab.arrays import Array, Bools, Floats, Indexes

UNSEEN = -1
"""As a missing branch: no training row in the node lacked the value."""


class Members(NamedTuple):
    """Which branch each category takes: one entry per node and category, sorted by both."""

    node: Indexes
    category: Indexes
    branch: Indexes

    def where(self, keep: Bools | Indexes) -> "Members":
        return Members(self.node[keep], self.category[keep], self.branch[keep])

    @staticmethod
    def join(parts: "list[Members]") -> "Members":
        parts = [part for part in parts if len(part.node)]
        if not parts:
            return NO_MEMBERS
        joined = Members(*(np.concatenate(column) for column in zip(*parts, strict=True)))
        return joined.where(np.lexsort((joined.category, joined.node)))


_NOTHING = np.empty(0, np.intp)
NO_MEMBERS = Members(_NOTHING, _NOTHING, _NOTHING)
_PLAIN_BRANCHES = np.array([[2], [UNSEEN], [0]], np.intp)
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # all that are exact


@dataclass(slots=True)
class Questions:
    """One question per node, as parallel arrays. Branch 0 is "yes" and branch 1 is "no".

    | threshold | above | the question                                     |
    |-----------|-------|--------------------------------------------------|
    | a number  | False | is the value at most the threshold?              |
    | a number  | True  | is the value above the threshold?                |
    | infinity  | True  | is the value missing?                            |
    | NaN       | False | is it one of the `members` of branch 0?          |
    | NaN       | True  | which category is it? Each has a branch of its own |
    """

    feature: Indexes
    threshold: Floats
    above: Bools
    n_branches: Indexes  # 0 for a leaf
    missing_branch: Indexes  # or UNSEEN
    other_branch: Indexes  # for anything not seen in training: the largest child
    members: Members = NO_MEMBERS

    @staticmethod
    def none(n_nodes: int) -> "Questions":
        """Leaves. No value is above their threshold, so a row that reaches one stays there."""
        leaves = Questions.at_most(np.zeros(n_nodes, np.intp), np.full(n_nodes, np.inf))
        leaves.n_branches.fill(0)
        return leaves

    @staticmethod
    def at_most(feature: Indexes, threshold: Floats) -> "Questions":
        """Plain yes-or-no questions."""
        branches = _PLAIN_BRANCHES.repeat(len(feature), axis=1)
        above = np.zeros(len(feature), bool)
        return Questions(feature, threshold, above, branches[0], branches[1], branches[2])

    @staticmethod
    def join(parts: "list[Questions]") -> "Questions":
        """The questions of several sets of nodes, end to end."""
        arrays = zip(*(part.arrays() for part in parts), strict=True)
        joined = Questions(*map(np.concatenate, arrays))  # type: ignore[arg-type]
        members, n_before = [], 0
        for part in parts:
            if len(part.members.node):
                members.append(part.members._replace(node=part.members.node + n_before))
            n_before += len(part.feature)
        joined.members = Members.join(members)
        return joined

    def arrays(self) -> tuple[Array, ...]:
        """Everything that has one entry per node."""
        return (
            self.feature, self.threshold, self.above,
            self.n_branches, self.missing_branch, self.other_branch,
        )  # fmt: skip

    def put(self, nodes: Indexes, questions: "Questions") -> None:
        """Give `nodes` these questions in place of the ones they had."""
        for mine, theirs in zip(self.arrays(), questions.arrays(), strict=True):
            mine[nodes] = theirs
        if len(self.members.node) or len(questions.members.node):
            replaced = np.zeros(len(self.feature), bool)
            replaced[nodes] = True
            kept = self.members.where(~replaced[self.members.node])
            added = questions.members._replace(node=nodes[questions.members.node])
            self.members = Members.join([kept, added])

    def take(self, nodes: Indexes) -> "Questions":
        """The questions of `nodes`, which must ascend."""
        taken = Questions(*(array.take(nodes) for array in self.arrays()))  # type: ignore[arg-type]
        if len(self.members.node):
            kept = self.members.where(np.isin(self.members.node, nodes))
            taken.members = kept._replace(node=nodes.searchsorted(kept.node))
        return taken

    def only_thresholds(self) -> bool:
        """Whether every question is of the plain "at most" kind."""
        return not (len(self.members.node) or self.above.any() or np.isnan(self.threshold).any())

    def answer(self, node: Indexes, value: Array, *, plain: bool = False) -> Array:
        """The branch that each `value` takes at its `node`.

        `plain` promises `only_thresholds()` and no missing values: one comparison then decides.
        """
        threshold = self.threshold.take(node, mode="clip")
        exceeds: Bools = value > threshold
        if plain:
            return exceeds
        branch = (exceeds ^ self.above.take(node)).astype(np.intp)
        missing = np.isnan(value)
        if len(self.members.node):
            named = (np.isnan(threshold) & ~missing).nonzero()[0]
            branch[named] = self._branch_of_category(node.take(named), value.take(named))
        lacking = missing.nonzero()[0]
        at = node.take(lacking)
        seen = self.missing_branch.take(at)
        branch[lacking] = np.where(seen == UNSEEN, self.other_branch.take(at), seen)
        return branch

    def _branch_of_category(self, node: Indexes, category: Array) -> Indexes:
        listed = (self.members.node.astype(np.int64) << 32) + self.members.category
        wanted = (node.astype(np.int64) << 32) + category.astype(np.int64)
        at = listed.searchsorted(wanted).clip(max=len(listed) - 1)
        return np.where(listed[at] == wanted, self.members.branch[at], self.other_branch[node])


def move_to_midpoints(questions: Questions, next_value: Floats) -> None:
    """Move thresholds halfway to the next value, in twelve digits where that still parts them."""
    cuts = (np.isfinite(questions.threshold) & np.isfinite(next_value)).nonzero()[0]
    low, high = questions.threshold[cuts], next_value[cuts]
    middle = low / 2 + high / 2  # low + high could overflow
    short = _twelve_digits(middle)
    middle = np.where((low <= middle) & (middle < high), middle, low)
    questions.threshold[cuts] = np.where((low <= short) & (short < high), short, middle)


def _twelve_digits(values: Floats) -> Floats:
    decimals = 11 - np.floor(np.log10(np.abs(values) + (values == 0))).astype(np.intp)
    scale = _POWERS_OF_TEN.take(decimals, mode="clip")
    short: Floats = np.rint(values * scale) / scale
    for extreme in ((decimals < 0) | (decimals >= len(_POWERS_OF_TEN))).nonzero()[0]:
        short[extreme] = float(f"{values[extreme]:.12g}")
    return short
