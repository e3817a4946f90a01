"""What the choice of features and of test rows needs to know of a column, worked out once."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property

import numpy as np

from cartlab.arrays import Array, Indexes, distinct
from cartlab.data.cell_format import CellFormat, DateOrder
from cartlab.data.moments import moment_number
from cartlab.data.reading.dates import Dates
from cartlab.data.table import Column


class Profile:
    """One column."""

    def __init__(self, column: Column) -> None:
        self.column, self.name, self.is_numeric = column, column.name, column.kind == "numeric"

    @cached_property
    def known(self) -> Array:
        """The values, without the gaps."""
        known: Array = self.column.values[~self.column.is_missing]
        return known

    @cached_property
    def distinct(self) -> Array:
        """The different values: numbers in order, and categories as they first come."""
        if self.is_numeric:
            return distinct(self.known)
        return np.array(list(dict.fromkeys(self.known.tolist())), object)

    @property
    def n_values(self) -> int:
        """How many different values there are."""
        return len(self.distinct)

    @cached_property
    def codes(self) -> Indexes:
        """Each row's place among `distinct`. Gaps come after them all."""
        values = self.column.values
        if self.is_numeric:
            return self.distinct.searchsorted(values)
        code = {value: place for place, value in enumerate([*self.distinct.tolist(), None])}
        return np.fromiter(map(code.__getitem__, values.tolist()), np.intp, len(values))

    @cached_property
    def is_whole(self) -> bool:
        """Whether it holds whole numbers."""
        return self.is_numeric and not (self.distinct % 1).any()

    @cached_property
    def words(self) -> list[str]:
        """Those of its name: `patientId` and `Patient ID` both give patient and id."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name)
        return re.findall(r"[^\W_]+|#", spaced.casefold())

    def is_named(self, pattern: str) -> bool:
        """Whether its `words`, with spaces between them, match a regular expression."""
        return re.fullmatch(pattern, " ".join(self.words)) is not None

    @cached_property
    def dates(self) -> Dates:
        """Its categories, tried as dates."""
        return Dates([] if self.is_numeric else self.distinct.tolist())

    def dates_as_numbers(self, order: DateOrder | None = None) -> Column:
        """The column of dates, in a form that a tree can split."""
        orders = [order] if order else self.dates.orders
        if not (orders and self.dates.agree(orders)):
            raise self.dates.doubt(lambda _: f"Column {self.name!r}")
        texts, precision = self.dates.written(orders[0])
        numbers = [moment_number(texts[v]) if v in texts else np.nan for v in self.distinct]
        form = replace(self.column.format or CellFormat(), dates=precision)
        return Column(self.name, np.array([*numbers, np.nan])[self.codes], form)


def unevenness(y: Array, *, is_class: bool) -> float:
    """How much neighbours differ: near 0 if like follows like, and near 1 in a random order."""
    if not is_class:
        return float(np.square(np.diff(y)).mean() / (2 * y.var() or 1))
    shares = np.array(list(Counter(y.tolist()).values())) / len(y)
    return float((y[1:] != y[:-1]).mean() / (1 - np.square(shares).sum() or 1))
