"""Numbers as people write them: 1234.5, 1.234,5, $1,234.50, (12), 12 % or 12 kg."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from math import isfinite
from operator import length_hint
from typing import Literal, NamedTuple

import numpy as np

from cartlab.arrays import Floats

Mark = Literal[".", ","]

MISSING = frozenset({"", "na", "n/a", "nan", "?", "#n/a"})
NO_NUMBER = frozenset({"null", "-", "--", "–", "—", "."})
"""These are missing values among numbers, but can be categories."""

_MOST_SPELLINGS = 12


class Numeral(NamedTuple):
    """A cell's value with a decimal point, and with a decimal comma; `None` where it has none."""

    by_point: float | None
    by_comma: float | None
    unit: str = ""

    def by(self, mark: Mark) -> float | None:
        return self.by_point if mark == "." else self.by_comma


def is_blank(cell: str) -> bool:
    """Whether a cell is one of the ways to write a missing value."""
    return cell.strip().lower() in MISSING


def looks_numeric(cell: str) -> bool:
    """Whether a cell is a number, with at most a sign for its unit."""
    return (found := numeral(cell)) is not None and not found.unit.isalpha()


def plain_numbers(cells: Sequence[str]) -> Floats | None:
    """The values, if Python can read every cell that is not blank: the quick, usual case."""
    blanks = {"": "nan"}
    while len(blanks) < _MOST_SPELLINGS:
        unread = iter(cells)
        try:
            values = np.fromiter(map(float, map(blanks.get, unread, cells)), np.float64, len(cells))
        except ValueError:
            if not is_blank(culprit := cells[-1 - length_hint(unread)]):
                break
            blanks[culprit] = "nan"
        else:
            return None if np.isinf(values).any() or "_" in "".join(cells) else values
    return None


def numeral(cell: str) -> Numeral | None:
    """Both readings of a cell, or `None` if it is not a number either way."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-").strip()
    if len(text) > 60 or not (parts := _patterns()[0].fullmatch(text)):
        return None
    opens, before, digits, after, closes = parts.groups("")
    if bool(opens) != bool(closes):
        return None
    sign = -1 if opens or "-" in before or after == "-" else 1
    unit = (before + after).translate({ord(c): None for c in "+- "})
    point, comma = (_value(digits, mark, sign) for mark in (".", ","))
    if unit in ("$", "£") and point is not None:
        comma = point if comma == point else None
    return None if point is None and comma is None else Numeral(point, comma, unit)


def marks_that_fit(numerals: Iterable[Numeral]) -> set[Mark]:
    """The decimal marks with which every one of them can be read."""
    listed = list(numerals)
    marks: tuple[Mark, Mark] = (".", ",")
    return {mark for mark in marks if all(one.by(mark) is not None for one in listed)}


def _value(digits: str, mark: str, sign: int) -> float | None:
    if not _patterns()[1 + (mark == ",")].fullmatch(digits):
        return None
    groups = {ord(c): None for c in " '’.," if c != mark}
    value = sign * float(digits.translate(groups).replace(",", "."))
    return value if isfinite(value) else None


@cache
def _patterns() -> list[re.Pattern[str]]:
    """A whole cell; and its digits with a decimal point, and with a decimal comma."""
    money = r"(?:[$€£¥₹]|R\$|USD|EUR|GBP|CHF)"
    digits = r"[.,]?\d(?:[\d.,'’ ]*\d)?\.?(?:[eE][-+]?\d+)?"
    cell = rf"(\()?([-+]?(?:{money} ?[-+]?)?)({digits})( ?(?:{money}|%|[^\W\d_]{{1,8}})|-)?(\))?"
    written = [
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}'’ ]\d{{2}})*(?:[{group}'’ ]\d{{3}})+)"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
        for mark, group in (".,", ",.")
    ]
    return [re.compile(pattern) for pattern in (cell, *written)]
