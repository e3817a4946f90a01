"""The feature matrix, and the choice of a way to search each of its columns."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from cartlab.arrays import Array, Bools, Indexes
from cartlab.tree.core.categories import CategoryColumn
from cartlab.tree.core.count import WIDTHS, CountedColumns, few_valued
from cartlab.tree.core.drawn import DrawnColumns
from cartlab.tree.core.scan import MOST_GROUPED, Ranks, SortedColumns
from cartlab.tree.core.search import Columns, Lanes

_FEW_ROWS = 1000
"""Up to this many, scoring every feature takes fewer calls than picking out the drawn ones."""


@dataclass(slots=True)
class Features:
    """Rows of numbers. A category is a code from 0 up, and a missing value is NaN."""

    X: Array  # (rows, features), stored row by row
    categorical: Bools  # (features,)
    gappy: Bools  # (features,) whether any value is missing
    _ranks: Ranks | None = None

    @property
    def ranks(self) -> Ranks:
        """Worked out once, however many samples are taken."""
        self._ranks = self._ranks or Ranks.within(self.X)
        return self._ranks

    def take(self, rows: Indexes) -> "Features":
        """Just these rows. A row may come more than once, for different roots."""
        ranks = self.ranks._replace(of=self.ranks.of.take(rows, axis=0))
        return Features(self.X.take(rows, axis=0), self.categorical, self.gappy, ranks)

    def values(self, rows: Indexes, feature: Indexes) -> Array:
        """One feature's value for each of `rows`."""
        found: Array = self.X.ravel()[rows * self.X.shape[1] + feature]
        return found

    def prepare(
        self,
        rows: Indexes,
        root: Indexes | None = None,
        *,
        multiway: bool,
        n_drawn: int | None = None,
    ) -> list[Columns]:
        """Sort or encode every column, ready to split the roots."""
        numeric = (~self.categorical).nonzero()[0]
        columns: list[Columns] = []
        if found := few_valued(self.X, numeric):
            numeric = np.setdiff1d(numeric, list(found))
            for narrow, wide in pairwise((1, *WIDTHS)):  # a constant column cannot split anything
                if alike := [f for f, (values, _) in found.items() if narrow < len(values) <= wide]:
                    lanes = Lanes.of(np.array(alike), self.gappy)
                    columns.append(CountedColumns.encode(self.X, lanes, found))
        if len(numeric):
            columns.append(self._scanned(numeric, rows, root, n_drawn))
        for feature in self.categorical.nonzero()[0].tolist():
            columns.append(CategoryColumn.encode(self.X, feature, multiway=multiway))
        return columns

    def _scanned(
        self, numeric: Indexes, rows: Indexes, root: Indexes | None, n_drawn: int | None
    ) -> Columns:
        if n_drawn and 2 * n_drawn <= len(numeric) and _FEW_ROWS < len(self.X) <= MOST_GROUPED:
            is_own = np.isin(np.arange(self.X.shape[1]), numeric)
            return DrawnColumns(self.X, self.ranks, is_own, bool(self.gappy[numeric].any()))
        lanes = Lanes.of(numeric, self.gappy)
        if root is None or not root.item(-1):
            return SortedColumns.sort(self.X, lanes, rows)
        return SortedColumns.group(self.X, self.ranks, lanes, rows, root, lanes.feature[:, None])
