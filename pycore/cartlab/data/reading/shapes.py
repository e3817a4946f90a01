"""What a cell, or the top of a column, looks like before anything is decided."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from cartlab.data.reading.dates import date_readings
from cartlab.data.reading.numerals import is_gap_among_numbers, numeral

Line = tuple[int, list[str]]
"""A row's number in the file, and its cells."""

SAMPLE = 200
WORD, DATE, NUMBER = "word", "date", "number"


def shape_of(cell: str) -> str:
    """`NUMBER`, `DATE` or `WORD`; nothing for a missing value. A unit in letters is added."""
    if is_gap_among_numbers(cell):
        return ""
    if found := numeral(cell):
        return f"{NUMBER} {found.unit}" if found.unit.isalpha() else NUMBER
    return DATE if date_readings(cell) else WORD


def is_value(cell: str) -> bool:
    """Whether a cell is a number, a date or a missing value."""
    return shape_of(cell) != WORD


@dataclass
class Sample:
    """Some cells of one column, without those that are missing."""

    cells: list[str]

    @staticmethod
    def of(cells: Sequence[str]) -> "Sample":
        """From the first of these."""
        return Sample([c.strip().casefold() for c in cells[:SAMPLE] if not is_gap_among_numbers(c)])

    @cached_property
    def shape(self) -> str:
        """That of most of the different cells."""
        shapes = Counter(map(shape_of, list(dict.fromkeys(self.cells))[:12]))
        return max(shapes, key=lambda shape: (shapes[shape], shape != WORD), default=WORD)

    @property
    def is_numeric(self) -> bool:
        """Whether most are numbers."""
        return self.shape.startswith(NUMBER)

    @cached_property
    def has_few_values(self) -> bool:
        """Whether the cells repeat so often that a new one would be a surprise."""
        return 0 < 3 * len(set(self.cells)) <= len(self.cells)

    def holds(self, cell: str) -> bool:
        """Whether this cell is among them, whatever its letter case."""
        return cell.strip().casefold() in self.cells

    def fits(self, cell: str) -> bool:
        """Whether this cell is a number among numbers, or a date among dates."""
        return self.shape != WORD and shape_of(cell.casefold()) in (self.shape, self._bare_shape)

    @property
    def _bare_shape(self) -> str:
        return NUMBER if self.is_numeric else DATE


def beside_samples(cells: Sequence[str], others: Sequence[Line]) -> list[tuple[str, Sample]]:
    """Each cell of one row, with a sample of its column in some other rows."""
    columns = zip_longest(cells, *(row for _, row in others[:SAMPLE]), fillvalue="")
    return [(own.strip(), Sample.of(rest)) for own, *rest in columns]
