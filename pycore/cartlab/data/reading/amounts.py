"""Whether a column holds numbers, and what its cells show of the decimal mark."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import length_hint
from typing import Literal, NamedTuple

import numpy as np

from cartlab.arrays import Floats
from cartlab.data.cell_format import Mark
from cartlab.data.reading.cells import Cells
from cartlab.data.reading.numerals import (
    POWERS,
    Numeral,
    Stored,
    is_gap_among_numbers,
    numeral,
    unit_key,
)

Verdict = Literal["numbers", "codes", "mixed", "words"]
"""Codes are digits that a number would not keep, as in 01067. Mixed is as in 1, 2 and "5+"."""

_MANY, _MOST_SPELLINGS_OF_A_GAP = 10, 12
_QUALIFIED = r"(?i)\D*$|\W|(about|approx|around|ca|over|under|less|more)\b"


class Plain(NamedTuple):
    """A column in which Python can read every number, once any comma is made a point."""

    values: Floats
    mark: Mark | None  # the one that the cells have


class Amounts:
    """A column's cells, tried as numbers. Nothing here stops, since any column may be evidence."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

    @cached_property
    def plain(self) -> Plain | None:
        """The quick, usual case."""
        cells, joined = self.cells.all, self._joined
        if self.cells.missing or "_" in joined or ("," in joined and "." in joined):
            return None
        mark: Mark | None = "," if "," in joined else "." if "." in joined else None
        if mark == ",":
            cells = joined[1:].replace(",", ".").split("\n")
        values = _floats(cells) if len(cells) == len(self.cells.all) else None
        return None if values is None else Plain(values, mark)

    @cached_property
    def numerals(self) -> dict[str, Numeral]:
        """The cells that are numbers. Beside 15k, the M of 1.2M is a million."""
        found = {cell: one for cell in self.cells.known if (one := numeral(cell))}
        if any(one.is_multiplied for one in found.values()):
            more = {cell: one for cell, one in found.items() if one.unit in POWERS}
            found |= {cell: one.times_ten_to(POWERS[one.unit]) for cell, one in more.items()}
        return found

    @cached_property
    def strays(self) -> list[str]:
        """The cells that are neither numbers nor gaps."""
        return [] if self.plain else [c for c in self.cells.known if c not in self.numerals]

    @cached_property
    def verdict(self) -> Verdict:
        """What the column is, to judge by its cells. Numbers may still have strays among them."""
        if self.plain:
            return "codes" if self.code else "numbers"
        first = self.cells.known[:50]
        if 2 * sum(numeral(cell) is None for cell in first) > len(first) or not first:
            return "words"
        units = {one.unit for one in self.numerals.values()} - {""}
        is_lettered = all(len(unit) == 1 and unit.isupper() for unit in units)  # as seats are
        if len(set(map(unit_key, units))) > 1 and (is_lettered or not self._is_measured):
            return "mixed"
        if self.strays and not (self._is_measured and self._strays_could_be_gaps):
            return "mixed"
        if any(unit.isupper() for unit in units) and not self._is_measured and " " not in first[0]:
            return "mixed"  # such as 2WD and 4WD
        return "codes" if self.code and not units else "numbers"

    @cached_property
    def code(self) -> str:
        """A cell whose leading zero or last digits would be lost, in a column of whole numbers."""
        if "." in self._joined or "," in self._joined:
            return ""
        is_long = not self.plain or (np.abs(self.plain.values) >= 2**53).any()
        found = re.search(r"\n0\d\d+", self._joined) or (
            is_long and re.search(r"\n\d{16,}", self._joined)
        )
        return found[0][1:] if found else ""

    @cached_property
    def proof(self) -> dict[Mark, str]:
        """For each decimal mark that some cell must have, such a cell."""
        if not self.plain:
            return {one.proves: c for c, one in reversed(self.numerals.items()) if one.proves}
        if not (mark := self.plain.mark):
            return {}
        grouped = re.compile(rf"\s*[-+]?[1-9]\d?\d?[{mark}]\d\d\d\s*")
        typed = (cell for cell in self._marked if not grouped.fullmatch(cell))
        return {mark: cell} if (cell := next(typed, "")) else {}

    @cached_property
    def doubt(self) -> str:
        """A cell such as 1,234, if no other in the column shows which mark is meant."""
        if self.proof:
            return ""
        if self.plain:
            return next(self._marked, "") if self.plain.mark else ""
        return next((cell for cell, one in self.numerals.items() if one.is_in_doubt), "")

    @property
    def runs_into_thousands(self) -> bool:
        """Whether the cells are like 950 and 1,200, which nobody would write for 950 and 1.2."""
        if self.plain and not (np.abs(self.plain.values) >= 100).any():
            return False
        whole = [one.by_point or 0 for one in self.numerals.values() if not one.is_in_doubt]
        doubts = (cell for cell, one in self.numerals.items() if one.is_in_doubt)
        has_zeros = any(re.search(r"[.,]\d\d0", cell) for cell in doubts)
        return has_zeros and 100 <= max(map(abs, whole), default=0) < 1000

    @property
    def _marked(self) -> Iterator[str]:
        """The cells of a plain column that were typed with its mark."""
        mark = self.plain.mark if self.plain else None
        return (
            cell
            for cell in self.cells.all
            if mark and mark in cell and type(cell) is not Stored and not is_gap_among_numbers(cell)
        )

    @cached_property
    def _joined(self) -> str:
        return "\n" + "\n".join(self.cells.all)

    @cached_property
    def _is_measured(self) -> bool:
        """Whether the numbers are too varied to be a few grades."""
        n_different = len(self.numerals)
        repeat_little = n_different >= 5 and 2 * n_different >= self.cells.n_rows(self.numerals)
        return n_different >= _MANY or repeat_little

    @property
    def _strays_could_be_gaps(self) -> bool:
        """They are rare, or like "not given" and "<5". Ticket numbers with letters are neither."""
        are_rare = _MANY * self.cells.n_rows(self.strays) <= len(self.cells.all)
        n_qualified = sum(bool(re.match(_QUALIFIED, cell.strip())) for cell in self.strays)
        return are_rare or len(self.strays) <= 5 or 2 * n_qualified > len(self.strays)


def _floats(cells: Sequence[str]) -> Floats | None:
    """The values, if Python can read every cell that is not a gap."""
    gaps = {"": "nan"}
    while len(gaps) < _MOST_SPELLINGS_OF_A_GAP:
        unread = iter(cells)
        try:
            values = np.fromiter(map(float, map(gaps.get, unread, cells)), np.float64, len(cells))
        except ValueError:
            if not is_gap_among_numbers(culprit := cells[-1 - length_hint(unread)]):
                break
            gaps[culprit] = "nan"
        else:
            is_only_signs = np.isnan(values).all() and any(c.strip() == "-" for c in gaps)
            return None if np.isinf(values).any() or is_only_signs else values
    return None
