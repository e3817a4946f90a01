"""One column's cells. Unless they are plain numbers, work is done once for each different cell."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from cartlab.arrays import Array
from cartlab.data.reading.dates import Dates
from cartlab.data.reading.numerals import is_gap_among_numbers
from cartlab.data.reading.sheet import Sheet


class Cells:
    """A column of a sheet.

    Attributes:
        missing: The words that were declared to stand for a missing value, if any were.
    """

    def __init__(self, sheet: Sheet, name: str, missing: Sequence[str] | None) -> None:
        self.sheet, self.name, self.all = sheet, name, sheet.columns[name]
        self.missing = None if missing is None else tuple(str(word).strip() for word in missing)

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each cell comes up."""
        return Counter(self.all)

    @cached_property
    def known(self) -> list[str]:
        """The different cells, but for those that would be gaps among numbers or dates."""
        declared = {word.casefold() for word in self.missing or ()}
        return [
            cell
            for cell in self.counts
            if not (is_gap_among_numbers(cell) or cell.strip().casefold() in declared)
        ]

    @cached_property
    def dates(self) -> Dates:
        """The cells, tried as dates."""
        return Dates(self.known)

    def n_rows(self, cells: Iterable[str]) -> int:
        """How many rows have one of these cells."""
        return sum(map(self.counts.__getitem__, cells))

    def place(self, cell: str) -> str:
        """Where a cell first comes up, for a message."""
        return f"Line {self.sheet.line_numbers[self.all.index(cell)]}, column {self.name!r}"

    def values(self, meaning: Mapping[str, Any], dtype: Any) -> Array:
        """What each row's cell means. One with no meaning is missing."""
        return np.array(list(map(meaning.get, self.all)), dtype)

    def choice_of(self, kind: str) -> dict[str, dict[str, str]]:
        """The options that give this column a kind."""
        return {"kinds": {self.name: kind}}
