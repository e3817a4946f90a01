"""How a column was written in its file. A model keeps this, to read a second file the same way."""

from dataclasses import dataclass, field
from typing import Literal

Mark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]
Precision = Literal["month", "day", "second", "time"]
"""Whether a column holds months, days, days with a time, or times alone."""


@dataclass(frozen=True)
class CellFormat:
    """The defaults mean that the file showed nothing of the kind.

    Attributes:
        separator: Between the cells of the file; nothing for a workbook or a single column.
        encoding: The file's, unless that was Unicode.
        decimal: The decimal mark.
        unit: What was taken off the numbers, such as `kg` or `%`.
        fractions: Whether a number without `%` is a fraction, so that 0.15 is 15%.
        dates: Set if the numbers stand for dates or times.
        date_order: The order of day, month and year.
        missing: The words that were declared to stand for a missing value.
        ignore_case: Whether categories that differ in letter case are one.
        place: In a file with no header, the column's place, counted from 1.
        width: The number of columns in such a file.
        assumed: A cell whose meaning rests on custom and not on proof. It is not saved.
    """

    separator: str = ""
    encoding: str = ""
    decimal: Mark | None = None
    unit: str = ""
    fractions: bool = False
    dates: Precision | None = None
    date_order: DateOrder | None = None
    missing: tuple[str, ...] | None = None
    ignore_case: bool | None = None
    place: int = 0
    width: int = 0
    assumed: str = field(default="", compare=False)
