"""The table of features, and which search each of them gets."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cartlab.arrays import Array, Bools, Indexes, keep_freed_memory
from cartlab.tree.core.categories import Categories
from cartlab.tree.core.histogram import FEWEST_ROWS, MOST_CLASSES, Histogram, few_values
from cartlab.tree.core.scan import Scan
from cartlab.tree.core.search import Search
from cartlab.tree.core.sorting import Presorted
from cartlab.tree.core.thresholds import columns_to_search


@dataclass
class Features:
    """Rows of numbers. A category is a code from 0 up, and a missing value is NaN."""

    X: Array  # (rows, features)
    is_categorical: Bools  # (features,)
    has_missing: Bools  # (features,)
    n_classes: int = 0  # of the target that they are for

    def values(self, rows: Indexes, feature: Indexes) -> Array:
        """One feature's value for each of `rows`."""
        return np.asarray(self.X.take(rows * self.X.shape[1] + feature))

    def searches(self, *, every_subset: bool = False) -> list[Search]:
        """The searches for one growth. The features are sorted or binned only once."""
        presorted, histogram, categories = self._prepared
        numeric: list[Search | None] = [Scan(self.X, presorted) if presorted else None, histogram]
        return [
            *filter(None, numeric),
            *(replace(own, tries_all=every_subset) for own in categories),
        ]

    @cached_property
    def _prepared(self) -> tuple[Presorted | None, Histogram | None, list[Categories]]:
        keep_freed_memory()
        is_category = self.is_categorical
        categories = [Categories.of(self.X, own) for own in is_category.nonzero()[0].tolist()]
        feature, columns = columns_to_search(self.X, (~is_category).nonzero()[0], self.has_missing)
        histogram = None
        may_bin = len(self.X) >= FEWEST_ROWS and self.n_classes <= MOST_CLASSES
        if may_bin and len((found := few_values(columns))[0]):
            binned, values = found
            is_kept = (values[:, 1:] < np.inf).any(axis=1) | self.has_missing[feature[binned]]
            is_kept[0] = True  # a constant column splits nothing, but some column must be tried
            histogram = Histogram(
                feature[binned[is_kept]], columns[binned[is_kept]], values[is_kept]
            )
            feature, columns = np.delete(feature, binned), np.delete(columns, binned, axis=0)
        return Presorted(feature, columns) if len(feature) else None, histogram, categories
