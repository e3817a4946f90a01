"""Decide what each column of a sheet holds, and turn its cells into values."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from cartlab.data.dates import iso_dates
from cartlab.data.faults import Ambiguous, quoted
from cartlab.data.numerals import (
    NO_NUMBER,
    Mark,
    Numeral,
    is_blank,
    marks_that_fit,
    numeral,
    plain_numbers,
)
from cartlab.data.sheet import Sheet
from cartlab.data.table import Column, Kind, Table

_MANY = 10


def table_of(
    sheet: Sheet,
    kinds: Mapping[str, Kind],
    decimal: Mark | None,
    progress: Callable[[float], object] = float,
) -> Table:
    """Type every column. Those that prove the decimal mark settle it for the rest."""
    for name, kind in kinds.items():
        if name not in sheet.columns or kind not in ("numeric", "categorical"):
            raise ValueError(
                f"kinds must map a column to 'numeric' or 'categorical', not {name!r} to {kind!r}."
            )
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    notes, columns, pending = list(sheet.notes), {}, []
    marks: set[Mark] = set()
    for place, name in enumerate(sheet.columns):
        progress(place / len(sheet.columns))
        cells = _Cells(sheet, name, kinds.get(name), decimal)
        marks |= cells.proven_marks
        if cells.is_in_doubt:
            pending.append(cells)
        else:
            columns[name] = cells.column(None, notes)
    for cells in pending:
        columns[cells.name] = cells.column(cells.settle(marks), notes)
    return Table([columns[name] for name in sheet.columns], notes)


class _Cells:
    """One column. Unless it is plain numbers, the work is done once for each different cell."""

    def __init__(self, sheet: Sheet, name: str, kind: Kind | None, decimal: Mark | None) -> None:
        self.sheet, self.name, self.kind, self.decimal = sheet, name, kind, decimal
        self.cells: Sequence[str] = sheet.columns[name]
        self.plain = None if kind == "categorical" else plain_numbers(self.cells)
        self.has_points = self.plain is not None and "." in "".join(self.cells)
        if self.has_points and (sheet.separator in (";", "\t") or decimal == ","):
            readings = (numeral(cell) for cell in self.cells if "." in cell)
            if all(one and one.by_comma is not None for one in readings):
                self.plain, self.has_points = None, False  # 1.234 may be over a thousand

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.cells)

    @cached_property
    def known(self) -> list[str]:
        """The different cells that are not blank."""
        return [cell for cell in self.counts if not is_blank(cell)]

    @cached_property
    def numerals(self) -> dict[str, Numeral]:
        """The cells that are numbers; none, if the column is categories."""
        if self.plain is not None or self.kind == "categorical":
            return {}
        cells = [cell for cell in self.known if cell.strip().lower() not in NO_NUMBER]
        if self.kind is None and 2 * sum(numeral(c) is None for c in cells[:50]) > len(cells[:50]):
            return {}
        found = {cell: one for cell in cells if (one := numeral(cell))}
        units = Counter(one.unit for one in found.values())
        unit = max(units, key=lambda unit: (units[unit], not unit), default="")
        if unit.isalpha() and not unit.isupper() and len(found) < _MANY and self.kind is None:
            return {}  # such as "3 years" and "5 years"
        found = {cell: one for cell, one in found.items() if one.unit in (unit, "")}
        strays = [cell for cell in cells if cell not in found]
        if not strays or self.kind == "numeric":
            return found
        if len(found) >= _MANY and _MANY * sum(map(self.counts.__getitem__, strays)) <= len(
            self.cells
        ):
            raise Ambiguous(
                f"{self._place(strays[0])}: {quoted(strays[0])} is not a number like the rest.",
                {
                    "treat such cells as missing": {"kinds": {self.name: "numeric"}},
                    "treat the column as categories": {"kinds": {self.name: "categorical"}},
                },
            )
        return {}

    @cached_property
    def marks(self) -> set[Mark]:
        """The decimal marks that this column could have."""
        marks = marks_that_fit(self.numerals.values())
        if not marks:
            odd, other = (
                next(cell for cell, one in self.numerals.items() if one.by(mark) is None)
                for mark in (".", ",")
            )
            raise Ambiguous(
                f"{self._place(odd)}: {quoted(odd)} has a decimal comma, "
                f"but {quoted(other)} has a point.",
                {"treat the column as categories": {"kinds": {self.name: "categorical"}}},
            )
        # Decimals are written to a fixed length, or without trailing zeros: so not 1,200 and 950.
        has_whole = any(one.by_point == one.by_comma for one in self.numerals.values())
        if len(marks) == 2 and has_whole and not self.decimal:
            for cell, one in self.numerals.items():
                if one.by_point != one.by_comma and re.search(r"[.,]\d\d0", cell):
                    return {"," if "." in cell else "."}
        return marks

    @property
    def proven_marks(self) -> set[Mark]:
        return {"."} if self.has_points else self.marks if len(self.marks) == 1 else set()

    @property
    def is_in_doubt(self) -> bool:
        return len(self.marks) == 2 and any(a != b for a, b, _ in self.numerals.values())

    def settle(self, proven: set[Mark]) -> Mark:
        """The mark for a column that fits both."""
        if self.decimal or len(proven) == 1:
            return self.decimal or next(iter(proven))
        cell = next(cell for cell, (a, b, _) in self.numerals.items() if a != b)
        if "." in cell and self.sheet.separator != ";":
            return "."
        sign = "point" if "." in cell else "comma"
        raise Ambiguous(
            f"{self._place(cell)}: the {sign} in {quoted(cell)} could mark decimals or thousands.",
            {
                "read it with a decimal point": {"decimal": "."},
                "read it with a decimal comma": {"decimal": ","},
            },
        )

    def column(self, mark: Mark | None, notes: list[str]) -> Column:
        """The values. Anything that was dropped from the cells is added to `notes`."""
        if self.plain is not None:
            return Column(self.name, self.plain)
        if self.numerals:
            number = {cell: one.by(mark or max(self.marks)) for cell, one in self.numerals.items()}
            if unit := max(one.unit for one in self.numerals.values()):
                notes.append(f"The unit {unit!r} was taken off the numbers in {self.name!r}.")
        elif self.kind == "numeric":
            number = self._dates_as_numbers()
        else:
            return self._categories()
        if len(number) < len(self.known):
            dropped = [cell for cell in self.known if cell not in number]
            count = sum(map(self.counts.__getitem__, dropped))
            notes.append(
                f"In {self.name!r}, cells that are not numbers count as missing: {count:,}, "
                f"such as {quoted(dropped[0])}."
            )
        return Column(self.name, np.array(list(map(number.get, self.cells)), np.float64))

    def _dates_as_numbers(self) -> dict[str, float | None]:
        """2024-03-31 becomes 20240331, which keeps the order and can still be read."""
        cells = [cell for cell in self.known if cell.strip().lower() not in NO_NUMBER]
        if cells and (dates := iso_dates([cell.strip() for cell in cells])):
            return {cell: float(dates[cell.strip()].replace("-", "")) for cell in cells}
        if cells:
            raise ValueError(
                f"{self._place(cells[0])}: {quoted(cells[0])} cannot be read as a number, and nor "
                "can the rest. Dates can, if they are written like 2024-03-31."
            )
        return {}

    def _categories(self) -> Column:
        """Cells that differ only in case or spacing are one category, in its commonest spelling."""
        by_count = sorted(self.known, key=self.counts.__getitem__, reverse=True)
        tidy = {cell: tidy_text(cell) for cell in by_count}
        spelling = {category_key(text): text for text in reversed(tidy.values())}
        dates = iso_dates(spelling.values()) or {}
        spelling = {key: dates.get(text, text) for key, text in spelling.items()}
        name = {cell: spelling[category_key(text)] for cell, text in tidy.items()}
        return Column(self.name, np.array(list(map(name.get, self.cells)), dtype=object))

    def _place(self, cell: str) -> str:
        return f"Line {self.sheet.line_numbers[self.cells.index(cell)]}, column {self.name!r}"


def category_key(text: str) -> str:
    """What two spellings of one category have in common."""
    key = text if text.isascii() else unicodedata.normalize("NFKC", text)
    return key.casefold().removesuffix(".")


def tidy_text(cell: str) -> str:
    """A category without stray spaces, with accents written one way, and with 3.0 as 3."""
    text = unicodedata.normalize("NFC", " ".join(cell.split()))
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text
