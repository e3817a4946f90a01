"""A column has one unit: that of its first file, if this is a second."""

from collections import Counter
from typing import Any

from cartlab.data.cell_format import CellFormat
from cartlab.data.reading.amounts import Amounts
from cartlab.data.reading.notes import Ambiguous, Notes, quoted
from cartlab.data.reading.numerals import Numeral, is_money, unit_key
from cartlab.data.reading.options import Options


class Units:
    """The units of one column's cells.

    Attributes:
        unit: The one that its values are in.
        fractions: Whether a number with no unit is a fraction, so that 0.15 is 15%.
    """

    def __init__(self, amounts: Amounts, options: Options, before: CellFormat | None) -> None:
        self._amounts, self._cells, self._before = amounts, amounts.cells, before
        name = amounts.cells.name
        self._is_ignored = name in options.ignore_units
        self._is_forced = options.kinds.get(name) == "numeric" and not before
        self.fractions = name in options.fractions or bool(before and before.fractions)
        numerals = () if amounts.plain else amounts.numerals.values()
        counts = Counter(one.unit for one in numerals if one.unit)
        self._stated = amounts.cells.sheet.units.get(name, "")  # in a row of units
        self._own = max(counts, key=counts.__getitem__, default=self._stated)
        self.unit = before.unit if before else self._own

    @property
    def matter(self) -> bool:
        """Whether the column's own unit is not the one that its values must be in."""
        return self._own != self.unit

    def applied(self, notes: Notes) -> dict[str, Numeral]:
        """The numbers, in the column's unit."""
        name, found = self._cells.name, self._amounts.numerals
        numerals = {cell: new for cell, one in found.items() if (new := self._converted(cell, one))}
        if self._is_ignored and self._own:
            notes.add_for(name, "the units were ignored")
        elif self.fractions:
            notes.add_for(name, "0.15 and 15% were read as the same")
        elif self._own and not self._stated:
            notes.add_for(name, f"the unit {self._own!r} was taken off the numbers")
        elif self.unit and not self._own:
            notes.add_for(name, f"the numbers were taken to be in {self.unit!r}, as before")
        return numerals

    def _converted(self, cell: str, one: Numeral) -> Numeral | None:
        """`None` for a number in another unit, if such cells are to count as missing."""
        its = one.unit or self._stated
        is_zero = not (one.by_point or one.by_comma)
        if self._is_ignored or unit_key(its) == unit_key(self.unit) or (is_zero and not its):
            return one
        if {its, self.unit} == {"%", ""}:
            if self.fractions:
                return one.times_ten_to(-2 if its else 2)
            raise self._doubt(cell, its, {"read 0.15 as 15%": {"fractions": [self._cells.name]}})
        if not its and (is_money(self.unit) or not self._own or self._is_forced):
            return one
        if self._is_forced:
            return None
        raise self._doubt(cell, its, {})

    def _doubt(self, cell: str, its: str, choices: dict[str, Any]) -> Ambiguous:
        name = self._cells.name
        has = f"is in {its!r}" if its else "has no unit"
        others = f"other cells are in {self.unit!r}"
        if self._before:
            others = f"the model's table had {repr(self.unit) if self.unit else 'no unit'}"
        choices["take the numbers as they stand"] = {"ignore_units": [name]}
        if not self._before:
            choices["treat the column as categories"] = self._cells.choice_of("categorical")
        return Ambiguous(f"{self._cells.place(cell)}: {quoted(cell)} {has}, but {others}.", choices)
