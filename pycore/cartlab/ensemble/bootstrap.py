"""Draw samples of the training rows, with replacement."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cartlab.arrays import Floats, Indexes
from cartlab.data.seeded import Seeded
from cartlab.tree.options import is_whole, share, whole_from
from cartlab.tree.training import Training

_MOST_COPIES = 4


@dataclass
class Bootstrap:
    """The rows are lined up by their values, so a sample does not depend on how they were sorted.

    A row's weight is its chance of being drawn.
    """

    order: Indexes
    cumulative_weight: Floats | None  # in that order
    size: int

    @staticmethod
    def of(data: Training, max_samples: Any) -> "Bootstrap":
        """Samples as large as the table, unless `max_samples` gives a count or a share."""
        order = np.lexsort([data.target.y, *data.features.X.T])
        weight, size = data.target.weight, len(order)
        if weight is not None:
            are_copies = not (weight % 1).any() and weight.sum() <= _MOST_COPIES * len(weight)
            size = int(weight.sum()) if are_copies else len(data.rows)
        if is_whole(max_samples):
            size = whole_from("max_samples", max_samples, 1)
        elif max_samples is not None:
            size = max(1, round(share("max_samples", max_samples) * size))
        return Bootstrap(order, None if weight is None else weight[order].cumsum(), size)

    def sample(self, seed: int) -> Indexes:
        """The rows of one sample, with repeats."""
        random = Seeded(~seed)  # the seed itself draws the features
        if self.cumulative_weight is None:
            return self.order[random.integers(len(self.order), self.size)]
        places = random.uniform(self.size) * self.cumulative_weight[-1]
        drawn: Indexes = self.order[self.cumulative_weight.searchsorted(places, "right")]
        return drawn
