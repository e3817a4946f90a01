"""Questions chosen by hand for the top of a tree, which growth must follow."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from cartlab.arrays import Bools, Floats, Indexes
from cartlab.tree.core.features import Features
from cartlab.tree.core.questions import UNSEEN, Questions
from cartlab.tree.core.sample import Sample


@dataclass
class Start:
    """The questions, numbered as the nodes of a `Tree` are, and how far growth has got in them."""

    questions: Questions
    first_child: Indexes
    empty_branch: Callable[[int], Exception]  # the error for a node that no row reaches
    place: Indexes = field(default_factory=lambda: np.zeros(1, np.intp))  # (nodes,) or -1

    def must_split(self) -> Bools:
        """Which nodes of the current level have a question waiting."""
        return self._asks(self.place)

    def overrule(
        self,
        nodes: Indexes,
        found: Questions,
        weighted_gain: Floats,
        sample: Sample,
        table: Features,
    ) -> Questions:
        """Put the chosen questions in place of those found, and mark them as worth any price."""
        own = self._asks(self.place[nodes]).nonzero()[0]
        weighted_gain[own] = np.inf
        questions = found.replaced(own, self.questions.take(self.place[nodes[own]]))
        is_missing = np.isnan(table.values(sample.rows, questions.feature.take(sample.node)))
        untold = (np.bincount(sample.node, is_missing) > 0) & (questions.missing_branch == UNSEEN)
        questions.missing_branch[untold] = questions.other_branch[untold]
        return questions

    def descend(self, parent: Indexes, branch: Indexes, sample: Sample) -> None:
        """Move to the next level, given each of its nodes' parent and branch."""
        place = self.place[parent]
        self.place = np.where(self._asks(place), self.first_child[place] + branch, -1)
        if not (size := np.bincount(sample.node, minlength=sample.n_nodes)).all():
            raise self.empty_branch(int(self.place[size.argmin()]))

    def _asks(self, place: Indexes) -> Bools:
        asks: Bools = (place >= 0) & (self.questions.n_branches[place] > 0)
        return asks
